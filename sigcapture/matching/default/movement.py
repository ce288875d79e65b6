"""A signature as the default matcher sees it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.measures import Measures, half_turns, measure
from sigcapture.kinematics.series import running_mean, slope, smooth, standardised
from sigcapture.kinematics.trace import RATE, Trace, resampled, trace
from sigcapture.matching.dtw import Series
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

PLANAR = ("x", "y", "vx", "vy", "cos", "sin", "cos_change", "sin_change")
"""Pairs of time functions that a slant or a rotation mixes."""
MOTION = (*PLANAR, "speed", "acceleration")
"""What signatures are aligned by. Pressure is left out, so that every device aligns alike."""
FUNCTIONS = (*MOTION, "pressure", "pressure_change")
CONTRAST, TIME = len(FUNCTIONS), len(FUNCTIONS) + 1
"""The rows of ``Movement.values`` after the functions."""

REACH = 5
"""Points on either side that make a neighbourhood: about one movement of the hand."""

_DENSITY = 1.3
_FEWEST_POINTS, _MOST_POINTS = 32, 2000
_AIR_WEIGHT = 0.1
_PROBES, _NEAR_PROBES = 48, slice(3, 10)


@dataclass(frozen=True, eq=False)
class Movement:
    trace: Trace
    unscaled: Floats
    """A column a point: ``FUNCTIONS`` in the signature's own units."""
    values: Floats
    """A column a point: ``FUNCTIONS`` standardised (zeros if absent), contrast and time."""
    totals: Floats
    """Running sums of ``values``, from zero, which give the mean of any run of points at once."""
    play: Floats
    """How much ``values`` change over half a point, which is as well as a path is known."""
    series: Series
    measures: Measures
    device: str | None
    steady: Trace
    """On the steady clock, where ``trace`` is denser at speed."""

    def __len__(self) -> int:
        return len(self.trace)

    @property
    def has_pressure(self) -> bool:
        return self.trace.pressure is not None

    @cached_property
    def complexity(self) -> float:
        return half_turns(self.steady)


def movement_of(signature: Signature) -> Movement:
    steady = trace(signature, skip_pauses=True)
    functions = time_functions(steady)
    measures = measure(steady, functions)
    functions |= _pressure_functions(steady)
    places = _spacing(functions["speed"])
    points = steady.at(places)
    unscaled = resampled(np.array([functions[name] for name in FUNCTIONS]), places)
    # What the pen did in the air is only a guess.
    scaled = standardised(unscaled, np.where(points.contact, 1, _AIR_WEIGHT))
    series = Series(scaled[: len(MOTION)].T)
    values = np.vstack([scaled, _contrast(series), points.time - points.time[0]])
    totals = np.zeros((len(values), len(points) + 1))
    np.cumsum(values, axis=1, out=totals[:, 1:])
    device = None if signature.device is None else signature.device.name
    play = np.abs(slope(values)) / RATE / 2
    return Movement(points, unscaled, values, totals, play, series, measures, device, steady)


def _pressure_functions(steady: Trace) -> dict[str, Floats]:
    if steady.pressure is None:
        return dict.fromkeys(FUNCTIONS[len(MOTION) :], np.zeros(len(steady)))
    # The jump at a lift would drown the changes within the strokes.
    ink = np.flatnonzero(steady.contact)
    bridged = np.interp(np.arange(len(steady)), ink, steady.pressure[ink])
    change = slope(smooth(bridged, 0.01))
    return {
        "pressure_change": change / np.sqrt(np.abs(change) + 0.3 * np.abs(change).mean() + 1e-9)
    }


def _spacing(speed: Floats) -> Floats:
    """Halfway between equal times and equal lengths, so that a hesitation takes few points."""
    pace = np.sqrt(speed + 0.05 * speed.mean() + np.finfo(float).tiny)
    progress = np.cumsum(pace)
    count = min(max(round(_DENSITY * len(speed)), _FEWEST_POINTS), _MOST_POINTS)
    return np.interp(np.linspace(progress[0], progress[-1], count), progress, np.arange(len(speed)))


def _contrast(series: Series) -> Floats:
    """How far each point is from the more similar parts of its own signature.

    Anyone's loops resemble a signature that is all loops, so a given residual says more there.
    """
    points = series.channels
    probes = points[:, np.linspace(0, len(series) - 1, _PROBES).astype(np.int64)]
    gaps = np.abs(points[:, None, :] - probes[:, :, None]).sum(axis=0).T
    near = np.sort(gaps, axis=1)[:, _NEAR_PROBES].mean(axis=1) / len(points)
    return running_mean(near, REACH) + 1e-3
