"""Feedback on a try, set against how much the target's own signatures vary."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.matching import MATCHERS, load_matcher
from sigcapture.matching.finding import AsideKind, Found, Guide, Search
from sigcapture.matching.verifier import is_matchable
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Raw, Signature
from sigcapture.model.take import Level
from sigcapture.training.advice import Advice, Cause, worth_saying
from sigcapture.training.feedback import SHAPE, Feedback
from sigcapture.training.laying import Laying
from sigcapture.training.levels import shows_dynamics
from sigcapture.training.movement import MovementComparison
from sigcapture.training.shape import Outline, ShapeComparison, inked_cells
from sigcapture.training.strays import despite_strays

# These stand in for a signer's variation where there is one signature only.
_USUAL_SHAPE_DISTANCE, _USUAL_DEPARTURE = 0.05, 0.35
_PIXEL = 0.005
_PACE_WEIGHT = 0.3


@dataclass(frozen=True)
class _Reading:
    scores: list[float]
    """Higher is closer. Each has an equal part in the similarity."""
    differences: list[Advice]
    departures: Floats
    laying: Laying


class Coach(ABC):
    """Slow to make and quick to ask. The first reference is the one that the forger was shown."""

    measure: str
    _lone_departure: float
    _lead = 0.0
    """When the reference first touches, if the forger may know."""

    def __init__(self, others: Sequence[Found]) -> None:
        """Given the signer's other signatures."""
        own = [self._read(other) for other in others]
        self._own_differences = [reading.differences for reading in own]
        departures = [r.departures[s.signature.contact] for r, s in zip(own, others, strict=True)]
        self._usual_departure = (
            float(np.quantile(np.concatenate(departures), 0.75)) if own else None
        )
        scores = self._own_scores(own)
        self._top = np.median(scores, axis=0)
        self._bottom = np.minimum(self._unrelated_scores(), self._top - 1e-6)
        self._own_lowest = min(map(self._similarity, scores)) if own else None

    def feedback(self, attempt: Signature) -> Feedback:
        if not is_matchable(attempt):
            advice = (Advice(Cause.UNUSABLE),)
            return Feedback(attempt, 0, self._own_lowest, advice, np.ones(len(attempt)), None)
        found = self._find(attempt)
        reading = self._read_try(found)
        usual = max(self._usual_departure or self._lone_departure, self._lone_departure * 0.6)
        # Where all of it departs, the worse half is what is worth showing.
        middle, worst = np.quantile(reading.departures[found.signature.contact], [0.5, 0.9])
        low = max(usual, middle)
        high = max(low + usual / 2, 2 * usual, worst)
        departures = np.zeros(len(attempt))
        departures[found.rows] = ((reading.departures - low) / (high - low)).clip(0, 1)
        return Feedback(
            attempt,
            self._similarity(reading.scores),
            self._own_lowest,
            worth_saying(reading.differences, self._own_differences),
            departures,
            reading.laying.of(found.as_written, self._lead),
            found,
        )

    def _similarity(self, scores: list[float]) -> int:
        shares = (np.array(scores) - self._bottom) / (self._top - self._bottom)
        return round(100 * float(shares.clip(0, 1).mean()))

    def _read_try(self, attempt: Found) -> _Reading:
        return self._read(attempt)

    @abstractmethod
    def _find(self, attempt: Signature) -> Found: ...

    @abstractmethod
    def _read(self, attempt: Found) -> _Reading: ...

    @abstractmethod
    def _own_scores(self, own: list[_Reading]) -> list[list[float]]:
        """What the signer's own signatures score, or what stands in for them."""

    @abstractmethod
    def _unrelated_scores(self) -> list[float]:
        """Those of the same ink, written so that it is no imitation at all."""


class ShapeCoach(Coach):
    """Sees the references as pictures only, so it has nothing else to give away."""

    measure = SHAPE
    _lone_departure = 1.5 * _USUAL_SHAPE_DISTANCE

    def __init__(self, references: Sequence[Signature]) -> None:
        first, *others = map(self._find, references)
        self._outline = Outline(inked_cells(first.signature), first.signature.unit)
        super().__init__(others)

    def _find(self, attempt: Signature) -> Found:
        return Search(attempt).as_pictured if is_matchable(attempt) else Found.whole(attempt)

    def _read_try(self, attempt: Found) -> _Reading:
        return self._read(attempt, may_stray=True)

    def _read(self, attempt: Found, may_stray: bool = False) -> _Reading:
        ink = attempt.signature
        found = ShapeComparison(self._outline, Outline(inked_cells(ink), ink.unit))
        score = _shape_score(found.distance)
        if may_stray:
            found = despite_strays(self._outline, ink, found)
        return _Reading([score], found.differences(), found.departures(ink), found.laying)

    def _own_scores(self, own: list[_Reading]) -> list[list[float]]:
        return [reading.scores for reading in own] or [[_shape_score(_USUAL_SHAPE_DISTANCE)]]

    def _unrelated_scores(self) -> list[float]:
        upside_down = Outline(-self._outline.points, self._outline.unit)
        return [_shape_score(ShapeComparison(self._outline, upside_down).distance)]


class MovementCoach(Coach):
    _lone_departure = _USUAL_DEPARTURE

    def __init__(self, references: Sequence[Signature], matcher: str) -> None:
        self.measure = matcher
        self._guide = Guide(list(map(Search, references)))
        self._shown, *others = self._guide.references
        inked = self._shown.rows[self._shown.signature.contact]
        self._lead = float(check_timed(references[0])[inked[0]])
        self._stroke_numbers = (np.unique(references[0].stroke[inked]) + 1).tolist()
        self._matcher = load_matcher(matcher)
        self._described = [self._matcher.describe(one.signature) for one in self._guide.references]
        self._combined = self._matcher.combine(self._described)
        super().__init__(others)

    def _find(self, attempt: Signature) -> Found:
        return self._guide.pair(Search(attempt)).questioned

    def _read(self, attempt: Found) -> _Reading:
        """What the verifier forgives costs no similarity, but a forger may still hear of it."""
        theirs, yours = self._shown.signature, attempt.signature
        judged = written = MovementComparison(theirs, yours)
        if (theirs, yours) != (as_written := (self._shown.as_written, attempt.as_written)):
            written = MovementComparison(*as_written)
        departures = judged.departures()
        pace = abs(math.log(yours.duration / theirs.duration))
        misfit = float(departures[yours.contact].mean()) + _PACE_WEIGHT * pace
        scores = [self._score(yours), *self._closeness(misfit)]
        differences = [*written.differences(), *self._stray_strokes(attempt)]
        return _Reading(scores, list(map(self._as_shown, differences)), departures, written.laying)

    def _stray_strokes(self, attempt: Found) -> list[Advice]:
        beside = {
            AsideKind.STRAY_BEFORE: 1,
            AsideKind.STRAY_AFTER: self._shown.as_written.stroke_count,
        }
        kinds = {one.kind for one in attempt.set_aside}
        return [Advice(Cause.EXTRA_STROKE, part) for kind, part in beside.items() if kind in kinds]

    def _as_shown(self, advice: Advice) -> Advice:
        """The forger watches the whole recording, in which a stray tap has a number too."""
        if advice.part is None:
            return advice
        return advice._replace(part=self._stroke_numbers[advice.part - 1])

    def _closeness(self, misfit: float) -> list[float]:
        """A likelihood ratio levels off among clear forgeries, just where a beginner improves."""
        return [-misfit] if MATCHERS[self.measure].is_calibrated else []

    def _own_scores(self, own: list[_Reading]) -> list[list[float]]:
        """Each against the others, since it would match itself."""
        if not own:
            return [[self._matcher.model.accept, *self._closeness(_USUAL_DEPARTURE)]]
        matcher, every = self._matcher, self._described
        return [
            [
                matcher.judge(matcher.combine(every[:n] + every[n + 1 :]), every[n]).score,
                *one.scores[1:],
            ]
            for n, one in enumerate(own, start=1)
        ]

    def _unrelated_scores(self) -> list[float]:
        one = self._shown.signature
        t = check_timed(one)
        t, x, y, stroke = t[-1] - t[::-1], one.x[::-1], one.y[::-1], one.stroke[::-1]
        pressure = None if one.pressure is None else one.pressure[::-1]
        backwards = Signature(t, x, y, stroke >= 0, pressure, stroke=stroke, raw=Raw(t, x, y))
        return self._read(Found.whole(backwards)).scores

    def _score(self, signature: Signature) -> float:
        return self._matcher.judge(self._combined, self._matcher.describe(signature)).score


def coach_for(level: Level, references: Sequence[Signature], matcher: str = "default") -> Coach:
    """The true movement is judged only where it has been shown."""
    if shows_dynamics(level) and is_matchable(references[0]):
        return MovementCoach(list(filter(is_matchable, references)), matcher)
    return ShapeCoach(references)


def _shape_score(distance: float) -> float:
    return -math.log(distance + _PIXEL)
