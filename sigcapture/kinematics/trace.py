"""A signature on a steady clock, whatever the device's rate and whether or not it saw hover."""

from dataclasses import dataclass

import numpy as np

from sigcapture.model.arrays import Bools, Floats, Floats32, Ints
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_MATCHED_SECONDS
from sigcapture.model.signature import Signature

RATE = 100.0
"""Points a second."""

LONGEST_LIFT = 1.0
"""Seconds. A longer pause says nothing more about the writer."""

_CROSSING_SECONDS = 0.225
_WITHIN_A_STEP = np.linspace(-0.4, 0.4, 5) / RATE


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """From the first touch to the last, each lift bridged by a straight segment."""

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

    def at(self, places: Floats) -> "Trace":
        """The trace at other points, given as fractional indices of these."""
        time, x, y = (resampled(values, places) for values in (self.time, self.x, self.y))
        pressure = None if self.pressure is None else resampled(self.pressure, places)
        return Trace(time, x, y, pressure, self.stroke[np.rint(places).astype(np.int64)])


def resampled(values: Floats, places: Floats) -> Floats:
    """Along the last axis, at fractional indices."""
    before = np.minimum(places.astype(np.int64), values.shape[-1] - 2)
    first = values[..., before]
    between: Floats = first + (values[..., before + 1] - first) * (places - before)
    return between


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


def trace(signature: Signature, skip_pauses: bool = False) -> Trace:
    """Points at ``RATE``. Hover samples are left out, since only some devices report them.

    With ``skip_pauses``, no lift lasts longer than the hand needs to cross its gap.
    """
    ink = signature.contact
    recorded, stroke = check_timed(signature)[ink], signature.stroke[ink]
    if not len(recorded):
        raise InputError("the signature has no ink")
    x, y = signature.x[ink], signature.y[ink]
    steps, lifts = np.diff(recorded), np.diff(stroke) != 0
    longest = _crossing_times(x, y, steps, lifts) if skip_pauses else LONGEST_LIFT
    steps[lifts] = np.minimum(steps[lifts], longest)
    clock = np.append(0, np.cumsum(steps))
    # Times in whole milliseconds often end halfway between points, where rounding must not decide.
    grid = np.linspace(0, clock[-1], max(round(clock[-1] * RATE + 1e-3) + 1, 2))
    place = np.interp(grid, clock, stroke)
    # Points often fall on a stroke's very end, and the same holds there.
    contact = np.abs(place - np.round(place)) < 1e-4
    pressure = signature.pressure
    return Trace(
        time=np.interp(grid, clock, recorded),
        x=_averaged(grid, clock, x),
        y=_averaged(grid, clock, y),
        pressure=None if pressure is None else _averaged(grid, clock, pressure[ink]) * contact,
        stroke=np.where(contact, np.round(place), -1).astype(np.int64),
    )


def _averaged(grid: Floats, clock: Floats, values: Floats | Floats32) -> Floats:
    """Over each point's own interval, so that a fast device's noise is not aliased."""
    around = np.interp(grid[:, None] + _WITHIN_A_STEP, clock, values)
    means: Floats = around.sum(axis=1) / len(_WITHIN_A_STEP)
    return means


def crossing_time(at_writing_speed: Floats) -> Floats:
    """The most that a lift needs, from the seconds that its gap would take to write.

    A movement's time grows about as the root of its length.
    """
    times: Floats = 1 / RATE + np.sqrt(_CROSSING_SECONDS * at_writing_speed)
    return times.clip(max=LONGEST_LIFT / 2)


def _crossing_times(x: Floats, y: Floats, steps: Floats, lifts: Bools) -> Floats:
    lengths = np.hypot(np.diff(x), np.diff(y))
    drawn = lengths[~lifts].sum()
    return crossing_time(lengths[lifts] * (steps[~lifts].sum() / drawn if drawn else 0))
