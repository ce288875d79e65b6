"""Which moment of one signature answers to which of another, and how they differ there."""

from dataclasses import dataclass

import numpy as np

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.series import standardised
from sigcapture.kinematics.trace import Trace, trace
from sigcapture.matching import dtw
from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.signature import Signature

PENALTY = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Alignment:
    """Step k of the path joins point ``reference_index[k]`` to ``questioned_index[k]``."""

    reference: Trace
    questioned: Trace
    reference_index: Ints
    questioned_index: Ints
    residuals: dict[str, Floats]
    """For each time function, questioned minus reference at each step, in standard deviations."""

    @property
    def reference_time(self) -> Floats:
        """Each step on the reference's recorded ``t``."""
        return self.reference.time[self.reference_index]

    @property
    def questioned_time(self) -> Floats:
        """Each step on the questioned signature's recorded ``t``."""
        return self.questioned.time[self.questioned_index]

    @property
    def departure(self) -> Floats:
        """The mean size of the residuals at each step."""
        sizes: Floats = np.abs(list(self.residuals.values())).mean(axis=0)
        return sizes


def align(reference: Signature, questioned: Signature) -> Alignment:
    """The alignment that the default matcher judges by."""
    traces = trace(reference), trace(questioned)
    functions = [time_functions(one) for one in traces]
    names = [name for name in functions[0] if name in functions[1]]
    first, second = (standardised(np.array([one[name] for name in names])) for one in functions)
    path = dtw.warp(dtw.Series(first.T), dtw.Series(second.T), dtw.Cost.ABSOLUTE, PENALTY)
    residuals = second[:, path.second] - first[:, path.first]
    return Alignment(*traces, path.first, path.second, dict(zip(names, residuals, strict=True)))
