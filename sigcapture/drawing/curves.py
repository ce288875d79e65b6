"""What is plotted against time beside a signature. NaN breaks a curve where nothing was seen."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.signature import Signature

# Over a shorter time, a fast tablet's steps are mostly rounding.
_SPEED_REACH_SECONDS = 0.008
_SILENT_STEPS = 3.5


@dataclass(frozen=True, slots=True)
class Curves:
    t: Floats
    values: dict[str, Floats]
    """Speed, and whichever of pressure, tilt_x and tilt_y were measured."""
    lifts: list[tuple[float, float]]


def curves_of(signature: Signature) -> Curves | None:
    if (t := signature.t) is None or len(t) < 2:
        return None
    stroke = signature.stroke
    steps, is_lift = np.diff(t), (stroke[:-1] != stroke[1:]) | (stroke[1:] < 0)
    # A tablet without hover reports a lift's first sample at most, and any pen may leave its range.
    is_silent = is_lift & (steps > _SILENT_STEPS * np.median(steps))
    unseen = np.flatnonzero(is_silent | ((stroke[:-1] >= 0) & (stroke[1:] > stroke[:-1]))) + 1
    values = {"speed": _speed(t, signature.x, signature.y, np.array([0, *unseen, len(t)]))}
    for name in ("pressure", "tilt_x", "tilt_y"):
        if name in signature.channels:
            values[name] = getattr(signature, name).astype(float)
    strokes = signature.strokes()
    return Curves(
        np.insert(t, unseen, t[unseen]),
        {name: np.insert(curve, unseen, np.nan) for name, curve in values.items()},
        [(t[a.stop - 1], t[b.start]) for a, b in pairwise(strokes)],
    )


def _speed(t: Floats, x: Floats, y: Floats, edges: Ints) -> Floats:
    lengths = np.diff(edges)
    first, last = (np.repeat(t[ends], lengths) for ends in (edges[:-1], edges[1:] - 1))
    before = np.maximum(t - _SPEED_REACH_SECONDS, first)
    after = np.minimum(t + _SPEED_REACH_SECONDS, last)
    across, up = (np.interp(after, t, axis) - np.interp(before, t, axis) for axis in (x, y))
    speed = np.zeros(len(t))
    np.divide(np.hypot(across, up), after - before, out=speed, where=after > before)
    return speed
