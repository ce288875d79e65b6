"""One matcher against one kind of impostor, laid out so that any threshold is answered at once."""

from typing import NamedTuple

import numpy as np

from sigcapture.evaluation.bench import Evaluation
from sigcapture.evaluation.metrics.rates import Point, error_curve
from sigcapture.evaluation.metrics.summary import sides_of
from sigcapture.evaluation.reporting import charts
from sigcapture.model.arrays import Bools, Floats, Ints


class Errors(NamedTuple):
    """Trials, the worst first. A signature that meets several enrolments is listed once."""

    false_accepts: Ints
    false_rejects: Ints


class Outlook:
    def __init__(self, evaluation: Evaluation, matcher: str, attack: str) -> None:
        trials, scores = evaluation.trials, evaluation.scores[matcher]
        sides = sides_of(trials, scores)
        genuine, impostor = scores[sides["genuine"]], scores[sides[attack]]
        self.figures = evaluation.results[matcher].attacks[attack]
        self.curve = error_curve(genuine, impostor)
        self.det = charts.det_points(self.curve, self.figures)
        self.histogram = charts.histogram(genuine, impostor)
        claims = trials.claims()
        self._impostors = _lowest_first(-scores, sides[attack], claims)
        self._genuine = _lowest_first(scores, sides["genuine"], claims)
        self._highs, self._lows = -scores[self._impostors], scores[self._genuine]

    @property
    def has_curve(self) -> bool:
        """Whether there were errors enough for a DET curve of more than a point."""
        return any(len(set(axis.tolist())) > 1 for axis in self.det)

    def rates_at(self, threshold: float) -> Point:
        thresholds, accepts, rejects = self.curve
        place = np.searchsorted(thresholds, threshold)
        return Point(threshold, float(accepts[place]), float(rejects[place]))

    def errors_at(self, threshold: float) -> Errors:
        accepted = np.searchsorted(self._highs, -threshold, side="right")
        rejected = np.searchsorted(self._lows, threshold)
        return Errors(self._impostors[:accepted], self._genuine[:rejected])


def _lowest_first(scores: Floats, kept: Bools, claims: Ints) -> Ints:
    trials = np.flatnonzero(kept)
    trials = trials[scores[trials].argsort(kind="stable")]
    return trials[np.sort(np.unique(claims[trials], return_index=True)[1])]
