"""A signature written again by the motor model, with its pulses a little or well astray."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.lognormal.decomposition import Decomposition, FittedStroke, decompose
from sigcapture.kinematics.lognormal.pulses import Pulses
from sigcapture.kinematics.trace import RATE
from sigcapture.model.arrays import Floats, Floats32, Points
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Raw, Signature


class Distortion(StrEnum):
    GENUINE_LIKE = "genuine-like"
    DISTORTED = "distorted"
    """A forger's errors, but with the signer's own pace and pressure, which no forger has."""
    FORGERY_LIKE = "forgery-like"


# The least and the most change, either way: of D, t0, mu and sigma as shares, and of the two angles
# in radians.
_SLIGHT = (0, 0, 0, 0, 0, 0), (0.025, 0.021, 0.066, 0.081, 0.1, 0.1)
_MARKED = (0.04, 0.033, 0.1, 0.115, 0, 0), (0.065, 0.055, 0.17, 0.21, 0.2, 0.2)
# A hand that errs one way keeps to it for a while. Errors drawn afresh for each pulse would leave
# no letter legible.
_CHANGE_OF_SIDE = 0.1
# Of a forger, as standard deviations of logarithms.
_SLOWNESS, _SLOWNESS_SPREAD, _UNEVENNESS = 0.25, 0.2, 0.2
_FORCE_SPREAD, _CONTRAST_SPREAD = 0.25, 0.2
_DRIFT_SAMPLES = 6


class _Rewritten(NamedTuple):
    source_time: Floats
    """For each new sample, the moment of the original that it answers to."""
    place: Points


def duplicate(
    original: Signature | Decomposition,
    distortion: Distortion | str = Distortion.GENUINE_LIKE,
    seed: int = 0,
) -> Signature:
    """Marked as synthetic. To make many of one signature, decompose it once and pass that."""
    if distortion not in list(Distortion):
        raise InputError(f"no distortion is called {distortion!r}; try {', '.join(Distortion)}")
    fitted = original if isinstance(original, Decomposition) else decompose(original)
    source, rng = fitted.signature, np.random.default_rng(seed)
    least, most = _SLIGHT if distortion == Distortion.GENUINE_LIKE else _MARKED
    strokes = []
    for one in fitted.strokes:
        shape = len(one.pulses), 6
        turns = np.where(rng.random(shape) < _CHANGE_OF_SIDE, -1, 1)
        sides = rng.choice((-1, 1), 6) * turns.cumprod(axis=0)
        strokes.append(_rewritten(one, (sides * rng.uniform(least, most, 6)).T))
    source_time, place = (np.concatenate(part) for part in zip(*strokes, strict=True))
    stroke = np.repeat(np.arange(len(strokes)), [len(one.place) for one in strokes])
    steps = np.where(np.diff(stroke), np.diff(source_time), 0).clip(1 / RATE)
    pressure, tilt_x, tilt_y = (
        _channel_at(source_time, source, values)
        for values in (source.pressure, source.tilt_x, source.tilt_y)
    )
    if distortion == Distortion.FORGERY_LIKE:
        slowness = rng.normal(_SLOWNESS, _SLOWNESS_SPREAD) + _UNEVENNESS * _drift(rng, len(steps))
        steps *= np.exp(slowness)
        pressure = None if pressure is None else _forgers_pressure(pressure, rng)
    t = np.append(0, np.cumsum(steps))
    return Signature(
        t,
        place.real,
        place.imag,
        pressure=pressure,
        stroke=stroke,
        tilt_x=tilt_x,
        tilt_y=tilt_y,
        unit=source.unit,
        input=source.input,
        device=source.device,
        synthetic=True,
        # Uneven steps are meant here, and must not be repaired as a faulty clock's.
        raw=Raw(t, place.real, place.imag),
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


def _channel_at(times: Floats, source: Signature, values: Floats32 | None) -> Floats | None:
    if values is None or source.t is None:
        return None
    return np.interp(times, source.t[source.contact], values[source.contact])


def _forgers_pressure(pressure: Floats, rng: np.random.Generator) -> Floats:
    """Half of its variation follows the shape, as anyone's would. The rest is the forger's own."""
    usual = pressure.mean()
    varying = (pressure - usual + pressure.std() * _drift(rng, len(pressure))) / np.sqrt(2)
    force, contrast = np.exp(rng.normal(0, (_FORCE_SPREAD, _CONTRAST_SPREAD)))
    forged: Floats = (force * usual + contrast * varying).clip(0.01, 1)
    return forged


def _drift(rng: np.random.Generator, count: int) -> Floats:
    """Smooth noise with a standard deviation of 1."""
    kernel = np.hanning(5 * _DRIFT_SAMPLES)
    noise = rng.standard_normal(count + len(kernel) - 1)
    return np.convolve(noise, kernel / np.linalg.norm(kernel), "valid")
