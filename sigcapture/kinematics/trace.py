"""A signature on a steady clock, whatever the device's rate and whether or not it saw hover."""

from dataclasses import dataclass

import numpy as np

from sigcapture.model.arrays import Bools, Floats, Ints
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_MATCHED_SECONDS
from sigcapture.model.signature import Signature

RATE = 100.0
"""Points a second."""

LONGEST_LIFT = 1.0
"""Seconds. A longer pause says nothing more about the writer."""


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """From the first touch to the last at ``RATE``, each lift bridged by a straight segment."""

    time: Floats
    """Where each point lies on the signature's own ``t``."""
    x: Floats
    y: Floats
    pressure: Floats | None
    """Zero in the air."""
    stroke: Ints
    """-1 in the air."""

    def __len__(self) -> int:
        return len(self.time)

    @property
    def contact(self) -> Bools:
        return self.stroke >= 0


def check_timed(signature: Signature) -> Floats:
    """The signature's times, if it has any and is short enough to be matched."""
    if signature.t is None:
        raise InputError("the signature has no times, and matching needs them")
    if signature.duration > MAX_MATCHED_SECONDS:
        raise LimitError(
            f"the signature lasts {signature.duration:.1f} s, "
            f"past the limit of {MAX_MATCHED_SECONDS:g} s"
        )
    return signature.t


def trace(signature: Signature) -> Trace:
    """Hover samples are left out, since only some devices report them."""
    ink = signature.contact
    recorded, stroke = check_timed(signature)[ink], signature.stroke[ink]
    if not len(recorded):
        raise InputError("the signature has no ink")
    lifts = np.diff(stroke) != 0
    steps = np.diff(recorded)
    clock = np.append(0, np.cumsum(np.where(lifts, np.minimum(steps, LONGEST_LIFT), steps)))
    grid = np.linspace(0, clock[-1], max(round(clock[-1] * RATE) + 1, 2))
    place = np.interp(grid, clock, stroke)
    contact = place == np.round(place)
    pressure = signature.pressure
    return Trace(
        time=np.interp(grid, clock, recorded),
        x=np.interp(grid, clock, signature.x[ink]),
        y=np.interp(grid, clock, signature.y[ink]),
        pressure=None if pressure is None else np.interp(grid, clock, pressure[ink]) * contact,
        stroke=np.where(contact, place, -1).astype(np.int64),
    )
