"""The default matcher."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.series import standardised
from sigcapture.kinematics.trace import trace
from sigcapture.matching import dtw
from sigcapture.matching.alignment import PENALTY
from sigcapture.matching.dtw import Series
from sigcapture.matching.matcher import Matcher
from sigcapture.matching.verdict import Decision, Reason, Verdict
from sigcapture.model.signature import Signature

_USUAL_SPREAD = 2.5


class DefaultMatcher(Matcher[Series, tuple[Sequence[Series], float]]):
    version = 1

    def prepare(self, signature: Signature) -> Series:
        functions = time_functions(trace(signature))
        functions.pop("pressure", None)
        return Series(standardised(np.array(list(functions.values()))).T)

    def enroll(self, references: Sequence[Series]) -> tuple[Sequence[Series], float]:
        gaps = [_gap(*pair) for pair in combinations(references, 2)]
        return references, float(np.mean([*gaps, _USUAL_SPREAD]))

    def compare(self, enrolled: tuple[Sequence[Series], float], questioned: Series) -> Verdict:
        references, spread = enrolled
        gaps = [_gap(reference, questioned) for reference in references]
        score = -float((min(gaps) + np.mean(gaps)) / 2 / np.sqrt(spread))
        decision = self.model.decide(score)
        return Verdict(
            score, decision, (Reason("alike" if decision == Decision.ACCEPT else "unlike"),)
        )


def _gap(a: Series, b: Series) -> float:
    return dtw.distance(a, b, dtw.Cost.ABSOLUTE, PENALTY) / (len(a) + len(b))
