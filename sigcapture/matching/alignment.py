"""Which moment of one signature answers to which of another, and how they differ there."""

from dataclasses import dataclass, replace

import numpy as np

from sigcapture.kinematics.trace import Trace
from sigcapture.matching.default.movement import FUNCTIONS, MOTION, movement_of
from sigcapture.matching.default.overlay import overlay
from sigcapture.matching.finding import find_signature
from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.signature import Signature


@dataclass(frozen=True, slots=True, eq=False)
class Alignment:
    """Step k of the path joins point ``reference_index[k]`` to ``questioned_index[k]``.

    The traces' points are closer in time where the pen is faster, so go by their ``time``.
    """

    reference: Trace
    questioned: Trace
    reference_index: Ints
    questioned_index: Ints
    residuals: dict[str, Floats]
    """For each time function, questioned minus reference at each step, in standard deviations,
    once the difference in slant is taken out. Pressure is there if both have it."""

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
    """The alignment that the default matcher judges by, of the signatures in two recordings."""
    own, (theirs,), _ = find_signature(questioned, [reference])
    aligned = align_found(theirs.signature, own.signature)
    first, second = (
        replace(trace, time=found.recorded_time(trace.time))
        for trace, found in ((aligned.reference, theirs), (aligned.questioned, own))
    )
    return replace(aligned, reference=first, questioned=second)


def align_found(reference: Signature, questioned: Signature) -> Alignment:
    """The same for signatures that have been found already, and are taken whole."""
    first, second = movement_of(reference), movement_of(questioned)
    laid = overlay(first, second)
    names = FUNCTIONS if first.has_pressure and second.has_pressure else MOTION
    residuals = (second.values - laid.values)[: len(names), laid.path.first]
    named = dict(zip(names, residuals, strict=True))
    return Alignment(first.trace, second.trace, laid.path.second, laid.path.first, named)
