"""Forgeries that software makes of each genuine test signature, scored against the references."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sigcapture.evaluation.metrics.bounds import exact_interval
from sigcapture.evaluation.metrics.figures import Decisions, decisions_of
from sigcapture.evaluation.metrics.rates import equal_error_rate
from sigcapture.evaluation.scoring.runner import score_trials
from sigcapture.evaluation.trials.plan import Trials, Truth
from sigcapture.matching.matcher import Matcher
from sigcapture.matching.verdict import REFUSED_SCORE
from sigcapture.matching.verifier import refusal
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study
from sigcapture.synthesis.attacks import forged


@dataclass(frozen=True, slots=True)
class AttackFigures:
    trials: int
    signatures: int
    decisions: Decisions
    accepted_interval: tuple[float, float]
    eer: float
    """Against the genuine trials."""


def attack_figures(
    study: Study,
    trials: Trials,
    attack: str,
    matchers: Mapping[str, Matcher[Any, Any]],
    scores: Mapping[str, Floats],
    progress: Progress = no_progress,
) -> dict[str, AttackFigures]:
    """By matcher. ``scores`` are those of ``trials``. The forgeries are never stored.

    Empty if no genuine trial could be enrolled.
    """
    is_genuine = trials.truth == Truth.GENUINE
    tried = ~np.isnan(next(iter(scores.values()))[is_genuine])
    if not tried.any():
        return {}
    own = trials.only(Truth.GENUINE)
    attacker = _Attacker(attack, list(matchers.values()))
    table = score_trials(study, own, [attacker], progress).scores[0].reshape(len(own), -1)
    table = np.broadcast_to(table, (len(own), len(matchers)))[tried]
    count, figures = own.signatures_in(tried), {}
    for (name, matcher), column in zip(matchers.items(), table.T, strict=True):
        made = decisions_of(column, matcher.model)
        eer = equal_error_rate(scores[name][is_genuine][tried], column)
        interval = exact_interval(made.accepted, count)
        figures[name] = AttackFigures(len(table), count, made, interval, eer)
    return figures


class _Target:
    """A take, which turns out to be either a reference or the source of a forgery."""

    def __init__(
        self, signature: Signature, attack: str, prepare: Callable[[Signature], list[Any]]
    ) -> None:
        self._signature, self._attack, self._prepare = signature, attack, prepare

    @cached_property
    def as_written(self) -> list[Any]:
        return self._prepare(self._signature)

    @cached_property
    def as_forged(self) -> list[Any]:
        """Empty where no forgery could be made, or ``verify`` would turn it away."""
        with suppress(InputError):
            if refusal(forgery := forged(self._signature, self._attack)) is None:
                return self._prepare(forgery)
        return []


@dataclass(frozen=True)
class _Attacker:
    attack: str
    matchers: Sequence[Matcher[Any, Any]]

    def prepare(self, signature: Signature) -> _Target:
        return _Target(signature, self.attack, lambda one: [m.prepare(one) for m in self.matchers])

    def scores(
        self, enrolments: Sequence[Sequence[_Target]], questioned: Sequence[_Target]
    ) -> Floats:
        table = np.full((len(enrolments), len(questioned), len(self.matchers)), REFUSED_SCORE)
        if made := [column for column, one in enumerate(questioned) if one.as_forged]:
            for n, matcher in enumerate(self.matchers):
                references = [[one.as_written[n] for one in some] for some in enrolments]
                forgeries = [questioned[column].as_forged[n] for column in made]
                table[:, made, n] = matcher.scores(references, forgeries)
        return table
