"""A signature as lognormal pulses, and how well they explain it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sigcapture.kinematics.lognormal.extraction import extract
from sigcapture.kinematics.lognormal.movement import Movement, movements
from sigcapture.kinematics.lognormal.pulses import Pulses
from sigcapture.model.arrays import Points
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.signature import Signature

MAX_STROKES = 1000

_FARTHEST = 1e30


@dataclass(frozen=True, eq=False)
class FittedStroke:
    movement: Movement
    pulses: Pulses
    """They count from the touch to the lift, though the first and last may run on in the air."""

    @cached_property
    def velocity(self) -> Points:
        """The pulses' sum, at the movement's times."""
        return self.pulses.velocity(self.movement.t)

    @cached_property
    def path(self) -> Points:
        """Where the pulses take the pen, laid over the ink."""
        path = self.pulses.path(self.movement.t)
        laid: Points = path + np.mean(self.movement.place - path)
        return laid


@dataclass(frozen=True, eq=False)
class Decomposition:
    signature: Signature
    strokes: tuple[FittedStroke, ...]

    @property
    def pulse_count(self) -> int:
        return sum(len(stroke.pulses) for stroke in self.strokes)

    @property
    def speed_peaks(self) -> int:
        return sum(stroke.movement.speed_peaks for stroke in self.strokes)

    @cached_property
    def snr_db(self) -> float:
        """The energy of the low-passed velocity over that of what the pulses miss of it."""
        wanted = np.concatenate([stroke.movement.velocity for stroke in self.strokes])
        missed = wanted - np.concatenate([stroke.velocity for stroke in self.strokes])
        return float(20 * np.log10(np.linalg.norm(wanted) / np.linalg.norm(missed)))


def decompose(signature: Signature) -> Decomposition:
    """The sigma-lognormal pulses of each stroke."""
    if not isinstance(signature, Signature):
        raise InputError(f"expected a Signature, not {type(signature).__name__}")
    if not signature.stroke_count:
        raise InputError("the signature has no ink")
    if signature.t is None:
        raise InputError("the signature has no times, and pulses are found in its speed")
    if signature.stroke_count > MAX_STROKES:
        raise LimitError(
            f"{signature.stroke_count:,} strokes are past the limit of {MAX_STROKES:,}"
        )
    if max(np.abs(signature.x).max(), np.abs(signature.y).max()) > _FARTHEST:
        raise InputError("the positions are too large to be those of a pen")
    strokes = movements(signature)
    if max(np.abs(stroke.velocity).max() for stroke in strokes) < 1 / _FARTHEST:
        raise InputError("the pen does not move on the paper, so there are no pulses")
    return Decomposition(signature, tuple(map(FittedStroke, strokes, extract(strokes))))
