"""One evaluation, from a study to its figures."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

import sigcapture
from sigcapture.evaluation.attacks import AttackFigures, attack_figures
from sigcapture.evaluation.detector import DetectorFigures, measure_detector
from sigcapture.evaluation.metrics.summary import Summary, sides_of, summarise
from sigcapture.evaluation.scoring.runner import score_trials
from sigcapture.evaluation.trials.comparison_lists import read_comparisons
from sigcapture.evaluation.trials.facts import Facts
from sigcapture.evaluation.trials.holdings import unsure_forgeries
from sigcapture.evaluation.trials.overlap import fitted_signers, marks_of
from sigcapture.evaluation.trials.plan import Trials, Truth
from sigcapture.evaluation.trials.protocols import IMPOSTORS, make_trials
from sigcapture.matching.matcher import Matcher
from sigcapture.matching.models import Model, ModelSource, load_model, shipped_model
from sigcapture.matching.table import READY, load_matcher
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.study.opening import open_study
from sigcapture.study.reader import Study
from sigcapture.synthesis.attacks import ATTACKS

# Each core's process holds the study's index.
_USUAL_MOST_CORES, _MOST_CORES = 4, 64


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    study: Study
    facts: Facts
    models: dict[str, Model]
    scores: dict[str, Floats]
    """By matcher, in the order of ``trials``. NaN where the references could not be enrolled."""
    results: dict[str, Summary]
    refused: dict[int, str]
    """Why a take could not be matched, by its row of ``trials.takes``."""
    seed: int
    corpus: str | None
    practice: bool
    """Whether practice takes counted as forgeries."""
    software_attacks: dict[str, dict[str, AttackFigures]] = field(default_factory=dict)
    """By attack, then by matcher."""
    detector: DetectorFigures | None = None

    @property
    def trials(self) -> Trials:
        return self.facts.trials

    @property
    def references(self) -> list[int]:
        """How many a trial has. Only a comparison list can mix numbers."""
        return sorted({block.enrolments.shape[1] for block in self.trials.blocks})

    @cached_property
    def own_models(self) -> dict[str, Model]:
        """Those that are not the ones that ship, by matcher."""
        return {
            name: model
            for name, model in self.models.items()
            if name not in READY or model != shipped_model(name)
        }

    @property
    def synthetic(self) -> int:
        """How many of the questioned signatures are."""
        return int(self.trials.takes["synthetic"][np.unique(self.trials.questioned)].sum())

    @cached_property
    def doubted(self) -> int:
        """How many takes of these trials await the operator's ruling on a doubt."""
        used = np.union1d(self.trials.questioned, np.concatenate(self.trials.enrolments))
        ids = [take.encode() for one in self.study.dossiers.values() for take in one.doubts]
        return int(np.isin(self.trials.takes["id"][used], ids).sum())

    @cached_property
    def forgeries_left_out(self) -> int:
        """How many of the study's may be no imitations, and await the operator's ruling."""
        return len(unsure_forgeries(self.study))

    @property
    def not_enrolled(self) -> int:
        """Trials that were not scored, since one of their references could not be matched."""
        return int(np.isnan(next(iter(self.scores.values()))).sum())

    def scores_of(self, matcher: str, kind: str) -> Floats:
        """``kind`` is "genuine", "skilled" or "random"."""
        scores = self.scores[matcher]
        return scores[sides_of(self.trials, scores)[kind]]

    def as_dict(self) -> dict[str, Any]:
        """Plain data, as ``sigcapture evaluate --json`` prints it."""
        takes, label = self.trials.takes, self.study.label
        return {
            "fitted_on_these_signers": [name for name, r in self.results.items() if r.fitted_on],
            "version": sigcapture.__version__,
            "study": self.study.name,
            "protocol": self.trials.protocol,
            "references": self.references,
            "corpus": self.corpus,
            "practice": self.practice,
            "own_models": list(self.own_models),
            "seed": self.seed,
            "signers": len(self.trials.signers),
            "trials": len(self.trials),
            "not_enrolled": self.not_enrolled,
            "synthetic": self.synthetic,
            "doubted": self.doubted,
            "forgeries_left_out": self.forgeries_left_out,
            "shortfalls": [
                {"signer": label(signer), "cause": cause, "left_out": left_out}
                for signer, cause, left_out in self.trials.shortfalls
            ],
            "refused": [
                {
                    "signer": label(takes["owner"][row].decode()),
                    "take": takes["id"][row].decode(),
                    "cause": cause,
                }
                for row, cause in sorted(self.refused.items())
            ],
            "damaged": [str(error) for error in self.study.damage],
            "matchers": {name: asdict(result) for name, result in self.results.items()},
            "software_attacks": {
                attack: {name: asdict(figures) for name, figures in by_matcher.items()}
                for attack, by_matcher in self.software_attacks.items()
            },
            "detector": asdict(self.detector) if self.detector else None,
        }

    def __repr__(self) -> str:
        return f"<Evaluation: {len(self.trials):,} trials of {', '.join(self.results)}>"


def evaluate(
    study: Study | str | PathLike[str],
    protocol: str = "svc2004",
    matchers: str | Sequence[str] = (),
    *,
    models: Sequence[ModelSource] | ModelSource = (),
    references: int | None = None,
    comparisons: str | PathLike[str] | None = None,
    corpus: str | None = None,
    practice: bool = False,
    impostors: int = IMPOSTORS,
    attacks: str | Sequence[str] = (),
    detector: bool = False,
    seed: int = 0,
    cores: int | None = None,
    progress: Progress = no_progress,
) -> Evaluation:
    """Measures matchers on a study, all on the same trials.

    Each of ``models`` stands in for the one that ships with its matcher. With neither matchers nor
    models, it measures the default. A list of ``comparisons`` takes the protocol's place.
    ``attacks`` adds forgeries that software makes, and ``detector`` the fluency detector's rates.
    ``progress`` is called with (done, total), and cancels by raising.
    """
    chosen = load_matchers(matchers, models)
    attacks = [attacks] if isinstance(attacks, str) else attacks
    if unknown := [name for name in attacks if name not in ATTACKS]:
        raise InputError(f"no attack is called {unknown[0]!r}; there are {', '.join(ATTACKS)}")
    cores = min(os.cpu_count() or 1, _USUAL_MOST_CORES) if cores is None else cores
    if seed < 0 or not 1 <= cores <= _MOST_CORES:
        raise InputError(f"the seed cannot be negative, and cores are from 1 to {_MOST_CORES}")
    study = study if isinstance(study, Study) else open_study(study, progress)
    if comparisons is None:
        trials = make_trials(
            study, protocol, references, practice=practice, corpus=corpus, impostors=impostors
        )
    elif protocol != "svc2004" or references is not None:
        raise InputError("a comparison list names its own trials; give no protocol or references")
    else:
        trials = read_comparisons(study, Path(comparisons), corpus, progress)
    # Whatever can still be refused comes before the matchers, whose work would be lost.
    if attacks and Truth.GENUINE not in trials.truth:
        raise InputError(f"{study.path}: an attack needs genuine trials to make its forgeries from")
    facts, marks = Facts(study, trials), marks_of(study, trials.signers, progress)
    detected = measure_detector(study, facts, marks, progress) if detector else None
    scored = score_trials(study, trials, list(chosen.values()), progress, cores)
    scores = dict(zip(chosen, scored.scores, strict=True))
    results: dict[str, Summary] = {}
    for name, matcher in chosen.items():
        progress(len(results), len(chosen))
        seen = [study.label(signer) for signer in fitted_signers(matcher.model, marks)]
        results[name] = summarise(facts, scores[name], matcher.model, seen, seed)
    used = {name: matcher.model for name, matcher in chosen.items()}
    attacked = {
        one: attack_figures(study, trials, one, chosen, scores, progress) for one in attacks
    }
    return Evaluation(
        study,
        facts,
        used,
        scores,
        results,
        scored.refused,
        seed,
        corpus,
        practice,
        attacked,
        detected,
    )


def load_matchers(
    names: str | Sequence[str], sources: Sequence[ModelSource] | ModelSource
) -> dict[str, Matcher[Any, Any]]:
    """Those named and those that the models are for, by name."""
    if isinstance(sources, str) or not isinstance(sources, Sequence):
        sources = [sources]
    models: dict[str, Model] = {}
    for source in filter(None, sources):
        model = source if isinstance(source, Model) else load_model(source)
        if models.setdefault(model.matcher, model) is not model:
            raise InputError(f"two models are for the {model.matcher} matcher; evaluate each alone")
    wanted = [*([names] if isinstance(names, str) else names), *models] or ["default"]
    return {name: load_matcher(name, models.get(name)) for name in wanted}
