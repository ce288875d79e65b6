"""The ways in which a stolen recording may be disguised."""

from functools import reduce

import numpy as np

from sigcapture.kinematics.series import smooth
from sigcapture.model.signature import Signature


def _remade(source, kept=slice(None), position=None, t=None):
    position = source.x + 1j * source.y if position is None else position
    return Signature(
        (source.t if t is None else t)[kept],
        position.real[kept],
        position.imag[kept],
        source.contact[kept],
        None if source.pressure is None else source.pressure[kept],
        stroke=source.stroke[kept],
        unit=source.unit,
        input=source.input,
        synthetic=source.synthetic,
    )


def _diagonal(source):
    return np.hypot(np.ptp(source.x[source.contact]), np.ptp(source.y[source.contact]))


def shifted(source, rng):
    return _remade(source, position=source.x + 1j * source.y + _diagonal(source) * (0.4 - 0.7j))


def scaled(source, rng):
    wider, taller = rng.uniform(0.6, 1.6, 2)
    return _remade(source, position=wider * source.x + 1j * taller * source.y)


def rotated(source, rng):
    turn = np.exp(1j * rng.uniform(-np.pi, np.pi))
    return _remade(source, position=(source.x + 1j * source.y) * turn)


def hurried(source, rng):
    return _remade(source, t=source.t * rng.uniform(0.85, 1.15))


def bent_clock(source, rng):
    """Up to 10 to 35% faster and slower by turns, one to four times over."""
    phase = 2 * np.pi * (rng.uniform(0.5, 4) * source.t / source.t[-1] + rng.random())
    steps = np.diff(source.t, prepend=0) * (1 + rng.uniform(0.1, 0.35) * np.sin(phase))
    return _remade(source, t=steps.cumsum())


def bent_and_resampled(source, rng):
    """As a tablet would report it, at a steady rate."""
    return resampled(bent_clock(source, rng), rng)


def resampled(source, rng):
    step = 1 / rng.choice([60, 133, 200, 500])
    runs = [source.t[run] for run in source.strokes()]
    times = [np.arange(run[0], run[-1] + 1e-9, step) for run in runs]
    t = np.concatenate(times)
    x, y = (np.interp(t, source.t, values) for values in (source.x, source.y))
    pressure = None if source.pressure is None else np.interp(t, source.t, source.pressure)
    stroke = np.repeat(np.arange(len(times)), list(map(len, times)))
    return Signature(t, x, y, None, pressure, stroke=stroke, unit=source.unit, input=source.input)


def trimmed(source, rng):
    """By 5% of its ink at the start, at the end, or at both."""
    ink = np.flatnonzero(source.contact)
    first, last = np.array([(1, 0), (0, 1), (1, 1)])[rng.integers(3)] * (len(ink) // 20)
    return _remade(source, slice(ink[first], ink[-1 - last] + 1))


def white_noise(source, rng):
    """With a deviation of 1% of the diagonal on each axis."""
    x, y = rng.normal(0, 0.01 * _diagonal(source), (2, len(source)))
    return _remade(source, position=source.x + x + 1j * (source.y + y))


def smooth_noise(source, rng):
    """With a deviation of 0.5% of the diagonal on each axis."""
    width = rng.uniform(0.03, 0.2)
    x, y = (smooth(rng.normal(size=len(source) + 200), width)[100:-100] for _ in "xy")
    noise = 0.005 * _diagonal(source) * (x / x.std() + 1j * y / y.std())
    return _remade(source, position=source.x + 1j * source.y + noise)


def combined(source, rng):
    steps = (trimmed, white_noise, shifted, scaled, rotated, hurried)
    return reduce(lambda signature, step: step(signature, rng), steps, source)


DISGUISES = (shifted, scaled, rotated, hurried, resampled, trimmed, white_noise, smooth_noise)
