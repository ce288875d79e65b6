"""The system that Feil-Seifer and Kimia's survey proposes: three experts and a vote.

One judges the shape of each segment, one its timing, and one the signature as a whole, each
against limits learned from the signer's own references.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.trace import Trace, trace
from sigcapture.matching.published.pairwise import Measure, PairwiseMatcher
from sigcapture.matching.published.segments import Segmented, segment_costs, segmented
from sigcapture.matching.verdict import Reason
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

EXPERTS = ("shape", "timing", "whole")

# Few references say little about a signer's spread, so each limit leans on what is usual.
_USUAL_COUNT = 2
_USUAL_COSTS = np.array([[0.35], [0.35]])
_LIMIT = 1.5
_SPEED_EDGES = (0.25, 0.5, 1.0, 2.0)
_USUAL_DEVIATIONS = np.array([0.07, 0.03, 0.1, 0.1, 0.06, *[0.03] * len(_SPEED_EDGES)])


@dataclass(frozen=True, slots=True, eq=False)
class Examined:
    segments: Segmented
    whole: Floats


class Profile(NamedTuple):
    references: Sequence[Examined]
    limits: list[Floats]
    """For each reference, what each of its segments may cost."""
    mean: Floats
    deviation: Floats


class MultiExpertMatcher(PairwiseMatcher[Examined, Profile]):
    """Each expert gives log odds, and the score is their median.

    So it is past a threshold when two of the three are, and inconclusive without such a majority.
    """

    width = len(EXPERTS)

    def describe(self, signature: Signature) -> Examined:
        movement = trace(signature)
        segments = segmented(movement)
        return Examined(segments, _global_measures(movement, segments.speed))

    def measure(self, reference: Examined, questioned: Examined) -> Floats:
        return segment_costs(reference.segments, questioned.segments)

    def profile(self, references: Sequence[Examined], measure: Measure) -> Profile:
        limits = []
        for place, reference in enumerate(references):
            costs = [measure(reference, one) for n, one in enumerate(references) if n != place]
            total = sum(costs, _USUAL_COUNT * _USUAL_COSTS)
            limits.append(_LIMIT * total / (len(costs) + _USUAL_COUNT))
        whole = np.array([reference.whole for reference in references])
        squares = len(whole) * whole.var(axis=0) + _USUAL_COUNT * _USUAL_DEVIATIONS**2
        deviation = np.sqrt(squares / (len(whole) - 1 + _USUAL_COUNT))
        return Profile(references, limits, whole.mean(axis=0), deviation)

    def features(self, profile: Profile, questioned: Examined, measure: Measure) -> Floats:
        failed = np.zeros(2)
        for reference, limits in zip(profile.references, profile.limits, strict=True):
            # A segment fails by degrees, half at its limit, so that scores seldom tie.
            excess = (measure(reference, questioned) / limits) ** 4
            cuts = reference.segments.cuts
            failed += (excess / (1 + excess)) @ (cuts[1:] - cuts[:-1]) / cuts[-1]
        apart = np.log1p(np.abs(questioned.whole - profile.mean) / profile.deviation).mean()
        return np.append(failed / len(profile.references), apart)

    def likeness(self, features: Floats) -> Floats:
        return np.median(self._votes(features), axis=1)

    def reasons(self, features: Floats) -> tuple[Reason, ...]:
        shape, timing, whole = features.tolist()
        reasons = [
            Reason("expert_shape", {"share": 1 - shape}),
            Reason("expert_timing", {"share": 1 - timing}),
            Reason("expert_whole", {"deviations": float(np.expm1(whole))}),
        ]
        return tuple(reasons[expert] for expert in np.argsort(-np.abs(self._votes(features))))

    def _votes(self, features: Floats) -> Floats:
        slopes, offsets = np.array(self.model.parameters["experts"], float).T
        votes: Floats = features * slopes + offsets
        return votes


def _global_measures(movement: Trace, speed: Floats) -> Floats:
    """Duration, pen-down share, strokes, proportions, length for its size, and speeds."""
    size = np.hypot(movement.x.std(), movement.y.std()) or 1.0
    width, height = (axis.std() / size + 0.01 for axis in (movement.x, movement.y))
    length = np.hypot(np.diff(movement.x), np.diff(movement.y)).sum() / size
    return np.array(
        [
            np.log(len(movement)),
            movement.contact.mean(),
            np.log(movement.stroke.max() + 3),
            np.log(width / height),
            np.log1p(length),
            *((speed < edge).mean() for edge in _SPEED_EDGES),
        ]
    )
