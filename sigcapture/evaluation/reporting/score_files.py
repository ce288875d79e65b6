"""Scores in the layouts of bob and pyeer. All accept at or above a threshold, as ours do."""

import re
from collections.abc import Collection, Iterator, Sequence
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np

from sigcapture.evaluation.bench import Evaluation
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.model.arrays import Ints
from sigcapture.model.errors import InputError
from sigcapture.storage.outputs import check_output, write_output

LAYOUTS = {
    "bob": "bob.measure: label and score",
    "bob-4": "bob.bio, four columns",
    "bob-5": "bob.bio, five columns",
    "bob-csv": "bob.bio's CSV",
    "bob-vuln": "bob.bio's CSV for 'bob vuln' only: all trials in one file",
    "pyeer": "pyeer: a file for each kind of trial",
    "list": "One score a line, in the order of the comparison list",
}
_PARTS = {"pyeer": ("genuine", "skilled", "random"), "bob-vuln": ("",), "list": ("",)}
_CSV_LAYOUTS = "bob-csv", "bob-vuln"
_CSV_HEADER = "bio_ref_subject_id,bio_ref_template_id,probe_subject_id,probe_key,probe_attack_type"


def layout_for(path: Path, layout: str | None = None) -> str:
    if layout is None:
        return "bob-csv" if path.suffix.lower() == ".csv" else "bob"
    if layout not in LAYOUTS:
        raise InputError(f"no score layout is called {layout!r}; there are {', '.join(LAYOUTS)}")
    return layout


def suffix_for(layout: str) -> str:
    """bob tells its CSV files from its others by their names."""
    return ".csv" if layout in _CSV_LAYOUTS else ".txt"


def possible_files(path: Path, layout: str, matchers: Collection[str]) -> list[Path]:
    """All that ``write_scores`` may make, whatever the trials turn out to be."""
    return list(_named(path, matchers, _PARTS.get(layout, ("", "random"))))


def score_files(evaluation: Evaluation, path: Path, layout: str) -> dict[Path, tuple[str, Ints]]:
    """The files that ``write_scores`` makes, with the matcher and the trials of each.

    Random forgeries get a second file, since bob pools all the impostors of one. Only ``bob vuln``
    reads the kind of attack. With several matchers, each has files of its own.
    """
    trials = evaluation.trials
    genuine, skilled, random = (trials.truth == truth for truth in Truth)
    if layout == "list":
        if trials.listed_order is None:
            raise InputError("the list layout is for an evaluation of a comparison list")
        parts = {"": trials.listed_order}
    elif layout == "pyeer":
        # pyeer knows no failure to acquire.
        tried = ~np.isnan(next(iter(evaluation.scores.values())))
        kinds = zip(_PARTS[layout], (genuine, skilled, random), strict=True)
        parts = {name: np.flatnonzero(kind & tried) for name, kind in kinds if kind.any()}
    elif layout != "bob-vuln" and skilled.any() and random.any():
        parts = {"": np.flatnonzero(~random), "random": np.flatnonzero(~skilled)}
    else:
        parts = {"": np.arange(len(trials))}
    named = _named(path, evaluation.scores, parts)
    return {file: (matcher, parts[part]) for file, (matcher, part) in named.items()}


def write_scores(
    evaluation: Evaluation, path: Path | str, layout: str | None = None, overwrite: bool = False
) -> list[Path]:
    layout = layout_for(Path(path), layout)
    files = score_files(evaluation, Path(path), layout)
    for file in files:
        check_output(file, overwrite)
    for file, (matcher, rows) in files.items():
        # Not by join, which would first keep every line as an object of its own.
        text = BytesIO()
        text.writelines(f"{line}\n".encode() for line in _lines(evaluation, matcher, rows, layout))
        write_output(file, text.getvalue())
    return list(files)


def _named(
    path: Path, matchers: Collection[str], parts: Collection[str]
) -> dict[Path, tuple[str, str]]:
    files = {}
    for matcher, part in product(matchers, parts):
        names = path.stem, matcher if len(matchers) > 1 else "", part
        files[path.with_name("-".join(filter(None, names)) + path.suffix)] = matcher, part
    return files


def _lines(evaluation: Evaluation, matcher: str, rows: Ints, layout: str) -> Iterator[str]:
    trials, facts = evaluation.trials, evaluation.facts
    scores, truths = map(float, evaluation.scores[matcher][rows]), trials.truth[rows].tolist()
    if layout in ("pyeer", "list"):
        yield from map(repr, scores)
        return
    if layout == "bob":
        labels = (1 if truth == Truth.GENUINE else -1 for truth in truths)
        yield from (f"{label} {score!r}" for label, score in zip(labels, scores, strict=True))
        return
    if layout in _CSV_LAYOUTS:
        yield f"{_CSV_HEADER},score"
    names = _names(evaluation, [*trials.signers, *facts.authors])
    ids, levels = (trials.takes[name].astype(str).tolist() for name in ("id", "level"))
    columns = trials.signer, trials.enrolment, facts.author, trials.questioned
    for score, truth, signer, enrolment, author, take in zip(
        scores, truths, *(column[rows] for column in columns), strict=True
    ):
        claimed, real = names[trials.signers[signer]], names[facts.authors[author]]
        if truth == Truth.GENUINE:
            real = claimed
        elif real in ("", claimed):
            # bob takes equal ids for a genuine trial.
            real = f"forger-of-{claimed}"
        if layout in _CSV_LAYOUTS:
            attack = (levels[take] or "skilled") if truth == Truth.SKILLED else ""
            yield f"{claimed},{enrolment},{real},{ids[take]},{attack},{score!r}"
        else:
            model = f" {enrolment}" if layout == "bob-5" else ""
            yield f"{claimed}{model} {real} {ids[take]} {score!r}"


def _names(evaluation: Evaluation, signers: Sequence[str]) -> dict[str, str]:
    """Labels that hold no separator and start no formula; ids, if that would confuse two."""
    names = {id_: re.sub(r"^\W+|[^\w-]+", "_", evaluation.study.label(id_)) for id_ in signers}
    return names if len(set(names.values())) == len(names) else {id_: id_ for id_ in signers}
