"""Kholmatov and Yanikoglu's verifier, which won SVC2004, with its three back ends.

A signature is described by its DTW distances to the nearest, the farthest and the most central
reference, each over the average of the same distance among the references themselves.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.trace import trace
from sigcapture.matching import dtw
from sigcapture.matching.dtw import Series
from sigcapture.matching.published.pairwise import Measure, PairwiseMatcher
from sigcapture.matching.verdict import Reason
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

_PENALTY = 0.3
# A point's share of the distance between two genuine signatures. It stands in for the averages of
# a single reference, and a tenth of it for those of references that are copies of each other.
_USUAL_DISTANCE = 0.4


class Profile(NamedTuple):
    references: Sequence[Series]
    template: int
    averages: Floats


class KholmatovMatcher(PairwiseMatcher[Series, Profile]):
    """Projects the three ratios onto their first principal component."""

    width = 3

    def describe(self, signature: Signature) -> Series:
        """The offsets between consecutive points of ink, in units of their mean length."""
        movement = trace(signature)
        functions = time_functions(movement)
        offsets = np.column_stack([functions["vx"], functions["vy"]])[movement.contact]
        return Series(offsets / (np.hypot(*offsets.T).mean() or 1))

    def measure(self, reference: Series, questioned: Series) -> float:
        return dtw.distance(reference, questioned, dtw.Cost.ABSOLUTE, _PENALTY)

    def profile(self, references: Sequence[Series], measure: Measure) -> Profile:
        usual = _USUAL_DISTANCE * len(references[0])
        if len(references) == 1:
            return Profile(references, 0, np.full(3, usual))
        places = range(len(references))
        among = np.array(
            [[measure(references[a], references[b]) for b in places if b != a] for a in places]
        )
        template = int(among.mean(axis=1).argmin())
        averages = [among.min(axis=1).mean(), among.max(axis=1).mean(), among[template].mean()]
        return Profile(references, template, np.maximum(averages, usual / 10))

    def features(self, profile: Profile, questioned: Series, measure: Measure) -> Floats:
        found = [measure(reference, questioned) for reference in profile.references]
        ratios: Floats = [min(found), max(found), found[profile.template]] / profile.averages
        return ratios

    def reasons(self, features: Floats) -> tuple[Reason, ...]:
        names = "nearest", "farthest", "template"
        return (Reason("distance_ratios", dict(zip(names, features.tolist(), strict=True))),)

    def likeness(self, features: Floats) -> Floats:
        return _weighed(-features, self.model.parameters["component"])


class KholmatovBayesMatcher(KholmatovMatcher):
    """Log odds of two Gaussian classes over the logarithms of the ratios.

    They share a covariance: with one each, a signature closer to the references than they are to
    each other would fall in the forgeries' wider tail.
    """

    def likeness(self, features: Floats) -> Floats:
        parameters = self.model.parameters
        genuine, forged = (np.array(parameters[name], float) for name in ("genuine", "forged"))
        direction = np.linalg.solve(np.array(parameters["covariance"], float), genuine - forged)
        return _weighed(log_ratios(features) - (genuine + forged) / 2, direction)


class KholmatovSvmMatcher(KholmatovMatcher):
    """The signed distance from a linear support vector machine's boundary."""

    def likeness(self, features: Floats) -> Floats:
        parameters = self.model.parameters
        return _weighed(features, parameters["weights"]) + float(parameters["bias"])


def _weighed(features: Floats, weights: ArrayLike) -> Floats:
    total: Floats = features @ np.array(weights, float)
    return total


def log_ratios(features: Floats) -> Floats:
    """A copy of a reference is at distance zero, which has no logarithm."""
    return np.log(features + 0.1)
