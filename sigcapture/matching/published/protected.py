"""A matcher whose template cannot be drawn: it holds how fast and how hard, but never where.

After Tolosana and others (2015). Curvature is left out too, even without its sign, since speed and
curvature together give the shape back. This hides the look of a signature; it is no encryption.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.series import slope, standardised
from sigcapture.kinematics.trace import trace
from sigcapture.matching import dtw
from sigcapture.matching.dtw import Series
from sigcapture.matching.published.pairwise import Measure, PairwiseMatcher
from sigcapture.matching.verdict import Reason
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

_PENALTY = 0.3
_USUAL_SPREAD = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class Rhythm:
    plain: Series
    with_pressure: Series | None


class Profile(NamedTuple):
    references: Sequence[Rhythm]
    spread: float


class ProtectedMatcher(PairwiseMatcher[Rhythm, Profile]):
    keeps_shape = False

    def describe(self, signature: Signature) -> Rhythm:
        movement = trace(signature)
        functions = time_functions(movement)
        speed = functions["speed"]
        channels = [*standardised(np.array([speed, slope(speed)])), movement.contact]
        plain = Series(np.column_stack(channels))
        if "pressure" not in functions:
            return Rhythm(plain, None)
        return Rhythm(
            plain, Series(np.column_stack([*channels, standardised(functions["pressure"])]))
        )

    def measure(self, reference: Rhythm, questioned: Rhythm) -> float:
        """The mean cost of a point in one channel."""
        a, b = reference.with_pressure, questioned.with_pressure
        if a is None or b is None:
            a, b = reference.plain, questioned.plain
        width = len(a.channels)
        return dtw.distance(a, b, dtw.Cost.ABSOLUTE, _PENALTY * width) / (len(a) + len(b)) / width

    def profile(self, references: Sequence[Rhythm], measure: Measure) -> Profile:
        gaps = [measure(*pair) for pair in combinations(references, 2)]
        return Profile(references, float(np.mean([*gaps, _USUAL_SPREAD])))

    def features(self, profile: Profile, questioned: Rhythm, measure: Measure) -> Floats:
        gaps = [measure(reference, questioned) for reference in profile.references]
        gap = (min(gaps) + sum(gaps) / len(gaps)) / 2
        return np.array([gap / np.sqrt(profile.spread * _USUAL_SPREAD)])

    def reasons(self, features: Floats) -> tuple[Reason, ...]:
        return (Reason("rhythm_ratio", {"ratio": float(features[0])}),)
