"""The baseline of the SVC2021 competition: DTW on x, y and their first and second derivatives."""

from collections.abc import Sequence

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


class BaselineMatcher(PairwiseMatcher[Series, Sequence[Series]]):
    """The score is the mean distance to the references, negated."""

    def describe(self, signature: Signature) -> Series:
        functions = time_functions(trace(signature))
        place = np.array([functions["x"], functions["y"]])
        velocity = slope(place)
        return Series(standardised(np.concatenate([place, velocity, slope(velocity)])).T)

    def measure(self, reference: Series, questioned: Series) -> float:
        return dtw.distance(reference, questioned) / (len(reference) + len(questioned))

    def profile(self, references: Sequence[Series], measure: Measure) -> Sequence[Series]:
        return references

    def features(self, profile: Sequence[Series], questioned: Series, measure: Measure) -> Floats:
        return np.array([sum(measure(one, questioned) for one in profile) / len(profile)])

    def reasons(self, features: Floats) -> tuple[Reason, ...]:
        return (Reason("mean_distance", {"distance": float(features[0])}),)
