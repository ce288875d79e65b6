"""Trials from a list like SVC2021's (``ref query``) or DeepSignDB's (``ref... query label``)."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PureWindowsPath

import numpy as np

from sigcapture.evaluation.trials.holdings import holdings_of
from sigcapture.evaluation.trials.plan import Block, Trials, Truth, truth_of
from sigcapture.formats.delimited.text import split
from sigcapture.formats.source import on_disk
from sigcapture.formats.tables.cells import folded
from sigcapture.model.arrays import Rows
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.study.reader import Study

MAX_COMPARISONS = 2_000_000
_LONGEST_LINE = 10_000
_LABEL_WORDS = {"genuine": True, "impostor": False, "forgery": False}
_LABEL_NUMBER = re.compile(r"([01])(?:\.0*)?(?:e\+?0+)?")
_MARKS = re.compile('[\t;,"]')
# In the order of a line without a header.
_TITLES = [
    re.compile(rf"(?:{names})s?[ _-]?(?:file|name|signature)?[ _-]?[0-9]?")
    for names in ("ref|reference|enroll?ed|template", "query|questioned|probe|test", "label|truth")
]
_SEARCHED_LINES = 10
_AMBIGUOUS = -1


def read_comparisons(
    study: Study, path: Path, corpus: str | None = None, progress: Progress = no_progress
) -> Trials:
    """A name is that of the file that a take was imported from, or the take's id.

    A label overrules the study's own. Every line is scored or the list is refused, since scores
    go back in its order.
    """
    takes, rows = _names(study, corpus, progress)
    lines: list[tuple[tuple[int, ...], int]] = []
    wanted: dict[tuple[int, ...], dict[int, bool | None]] = {}
    unused: dict[str, None] = {}
    for number, written in _lines(path, unused):
        try:
            cells = [name for cell in written for name in _names_in(cell, rows)]
            label = _is_genuine(cells[-1]) if len(cells) > 2 else None
            cells = cells if label is None else cells[:-1]
            if len(cells) < 2:
                raise InputError(
                    "expected references, a questioned signature and perhaps 0 or 1, "
                    "with spaces, tabs or commas between them"
                )
            *references, questioned = (_row(rows, name) for name in cells)
            if wanted.setdefault(tuple(references), {}).setdefault(questioned, label) != label:
                raise InputError("an earlier line gives this comparison another label")
        except InputError as error:
            raise InputError(f"{path}: line {number}: {error}") from error
        lines.append((tuple(references), questioned))
    if not lines:
        raise InputError(f"{path}: the list is empty")
    blocks: list[Block] = []
    trial_of: dict[tuple[tuple[int, ...], int], int] = {}
    # Owner by owner, so that each signer's file is read once.
    for enrolment in sorted(wanted):
        owner, labels = takes["owner"][enrolment[0]].decode(), wanted[enrolment]
        truth = truth_of(owner, takes[list(labels)])
        for place, (row, is_genuine) in enumerate(labels.items()):
            trial_of[enrolment, row] = len(trial_of)
            if is_genuine is not None and is_genuine != (truth[place] == Truth.GENUINE):
                truth[place] = Truth.GENUINE if is_genuine else Truth.SKILLED
        blocks.append(Block(owner, np.array([enrolment]), np.array(list(labels)), truth))
    order = np.array([trial_of[line] for line in lines])
    return Trials(path.name, takes, blocks, (), order, list(unused))


def _names(study: Study, corpus: str | None, progress: Progress) -> tuple[Rows, dict[str, int]]:
    holdings = holdings_of(study, practice=True, corpus=corpus)
    if not holdings:
        raise InputError(f"{study.path}: the study has no signers")
    takes = holdings[0].takes
    rows: dict[str, int] = {}
    for done, holding in enumerate(holdings):
        progress(done, len(holdings))
        own = np.concatenate([holding.genuine, holding.forgeries])
        for row, take in zip(own.tolist(), study.load(takes[own]), strict=True):
            rows[takes["id"][row].decode()] = row
            if name := _key(str(take.provenance.get("file", ""))):
                rows[name] = _AMBIGUOUS if name in rows else row
    return takes, rows


def _lines(path: Path, unused: dict[str, None]) -> Iterator[tuple[int, list[str]]]:
    """The references, the questioned signature and any label. Other columns go into ``unused``."""
    source = on_disk(path)
    try:
        firsts = enumerate(islice(source.lines(), _SEARCHED_LINES), 1)
        rows = ((number, _cells(line)) for number, line in firsts)
        skipped, titles = next((row for row in rows if _columns(row[1])), (0, []))
        columns = _columns(titles)
        others = (title for at, title in enumerate(titles) if title and at not in columns)
        unused.update(dict.fromkeys(title[:40] for title in others))
        for number, line in islice(enumerate(source.lines(), 1), skipped, None):
            if number > MAX_COMPARISONS:
                raise LimitError(f"past the limit of {MAX_COMPARISONS:,} comparisons")
            if len(line) >= _LONGEST_LINE:
                raise LimitError(f"line {number}: too long for one comparison")
            if any(cells := _cells(line)) and not line.lstrip().startswith(("# ", "```", "sep=")):
                if columns and any(cells[len(titles) :]):
                    raise InputError(f"line {number}: more cells than the header has names")
                chosen = [cells[at] for at in columns if at < len(cells)] if columns else cells
                yield number, list(filter(None, chosen))
    except InputError as error:
        raise type(error)(f"{path}: {error}") from error


def _columns(titles: list[str]) -> list[int]:
    """Empty if these are no header. Without a column for labels, an unknown one may be it."""
    references, questioned, labels = (
        [at for at, title in enumerate(titles) if pattern.fullmatch(folded(title))]
        for pattern in _TITLES
    )
    if not references or len(questioned) != 1:
        return []
    known = references + questioned + labels
    if not labels and (others := [t for at, t in enumerate(titles) if t and at not in known]):
        raise InputError(f"name the column {others[0][:30]!r} label if it is that, or delete it")
    return known


def _cells(line: str) -> list[str]:
    """A name may have spaces in it if it is in quotes, or something else parts the cells."""
    if not _MARKS.search(line):
        return line.split()
    separator = next((each for each in "\t;," if each in line), " ")
    return [cell.strip() for cell in split(line, separator)]


def _is_genuine(cell: str) -> bool | None:
    """None if the cell is no label."""
    number = _LABEL_NUMBER.fullmatch(word := folded(cell))
    return number[1] == "0" if number else _LABEL_WORDS.get(word)


def _names_in(cell: str, rows: dict[str, int]) -> list[str]:
    """One line may have both tabs and spaces between its cells."""
    return [cell] if " " not in cell or _key(cell) in rows else cell.split()


def _row(rows: dict[str, int], name: str) -> int:
    row = rows.get(name.lower())
    row = rows.get(_key(name)) if row is None else row
    if row is None:
        raise InputError(f"the study has no signature from {name[:80]!r}, or it was discarded")
    if row == _AMBIGUOUS:
        raise InputError(f"several signatures are from {name[:80]!r}; name a corpus, or use ids")
    return row


def _key(name: str) -> str:
    """Without its folders, whichever way their slashes lean."""
    return unicodedata.normalize("NFC", PureWindowsPath(name).name.lower())
