"""A signature written again by the motor model, with its pulses a little or well astray."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from sigcapture.kinematics.lognormal.decomposition import Decomposition, FittedStroke, decompose
from sigcapture.kinematics.lognormal.pulses import Pulses
from sigcapture.kinematics.trace import RATE
from sigcapture.model.arrays import Floats, Points
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature


class Distortion(StrEnum):
    GENUINE_LIKE = "genuine-like"
    FORGERY_LIKE = "forgery-like"


# The least and the most change, either way: of D, t0, mu and sigma as shares, and of the two angles
# in radians.
_RANGES = {
    Distortion.GENUINE_LIKE: ((0, 0, 0, 0, 0, 0), (0.025, 0.021, 0.066, 0.081, 0.1, 0.1)),
    Distortion.FORGERY_LIKE: (
        (0.04, 0.033, 0.1, 0.115, 0, 0),
        (0.065, 0.055, 0.17, 0.21, 0.2, 0.2),
    ),
}


@dataclass(frozen=True, slots=True)
class _Rewritten:
    source_time: Floats
    """For each new sample, the moment of the original that it answers to."""
    place: Points


def duplicate(
    original: Signature | Decomposition,
    distortion: Distortion | str = Distortion.GENUINE_LIKE,
    seed: int = 0,
) -> Signature:
    """Marked as synthetic. To make many of one signature, decompose it once and pass that."""
    if distortion not in _RANGES:
        raise InputError(f"a distortion is {' or '.join(Distortion)}, not {distortion!r}")
    fitted = original if isinstance(original, Decomposition) else decompose(original)
    source, rng = fitted.signature, np.random.default_rng(seed)
    assert source.t is not None
    least, most = _RANGES[Distortion(distortion)]
    # One draw a stroke: a hand that is hurried or cramped stays so until it lifts.
    shape = len(fitted.strokes), 6
    changes = rng.uniform(least, most, shape) * rng.choice((-1, 1), shape)
    strokes = list(map(_rewritten, fitted.strokes, changes))
    source_time = np.concatenate([one.source_time for one in strokes])
    place = np.concatenate([one.place for one in strokes])
    sizes = [len(one.place) for one in strokes]
    stroke = np.repeat(np.arange(len(strokes)), sizes)
    steps = np.full(len(place) - 1, 1 / RATE)
    lifts = np.diff(stroke) != 0
    steps[lifts] = np.maximum(np.diff(source_time)[lifts] * (1 + changes[1:, 1]), 1 / RATE)
    ink = source.contact
    channels = {
        name: np.interp(source_time, source.t[ink], getattr(source, name)[ink])
        for name in source.channels
        if name in ("pressure", "tilt_x", "tilt_y")
    }
    return Signature(
        np.append(0, np.cumsum(steps)),
        place.real,
        place.imag,
        pressure=channels.get("pressure"),
        stroke=stroke,
        tilt_x=channels.get("tilt_x"),
        tilt_y=channels.get("tilt_y"),
        unit=source.unit,
        input=source.input,
        device=source.device,
        synthetic=True,
    )


def _rewritten(stroke: FittedStroke, change: Floats) -> _Rewritten:
    t, place, old = stroke.movement.t, stroke.movement.place, stroke.pulses
    if not len(old):
        return _Rewritten(t, place)
    new = Pulses(
        old.length * (1 + change[0]),
        old.t0 + (old.t0 - t[0]) * change[1],
        old.mu * (1 + change[2]),
        old.sigma * (1 + change[3]),
        old.start_angle + change[4],
        old.end_angle + change[5],
    )
    # Each moment is delayed as the pulses that are at work then are.
    weights = old.speeds(t) + 1e-12
    z = old.log_times(t).T.clip(-3, 3)
    delay = ((new.time_at(z) - old.time_at(z)).T * weights).sum(axis=0) / weights.sum(axis=0)
    moved = np.maximum.accumulate(t + delay)
    new_t = moved[0] + np.arange(max(round((moved[-1] - moved[0]) * RATE), 1) + 1) / RATE
    source_time = np.interp(new_t, moved, t)
    # What the pulses left unexplained, tremor included, is carried over.
    rewritten = new.path(new_t) + np.interp(source_time, t, place - old.path(t))
    return _Rewritten(source_time, rewritten + place.mean() - rewritten.mean())
