"""What the network is given: 23 time functions of two signatures, brought into step by DTW."""

import numpy as np

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.series import running_mean, slope, standardised
from sigcapture.kinematics.trace import RATE, resampled, trace
from sigcapture.matching import dtw
from sigcapture.model.arrays import Floats, Floats32
from sigcapture.model.signature import Signature

FUNCTIONS = 23

_WILDEST = 5.0  # standard deviations
# A pair has about half as many steps as its path, in whole blocks. So pairs of one length can be
# batched without padding, and training on a CPU takes half as long.
_BLOCK = 32


def functions_of(signature: Signature) -> Floats32:
    """Of shape (23, n), each in standard deviations. Without pressure, contact stands in for it."""
    points = trace(signature)
    basic = time_functions(points)
    x, y, speed = basic["x"], basic["y"], basic["speed"]
    slight = 0.01 * speed.mean() + np.finfo(float).tiny
    heading = np.unwrap(np.arctan2(basic["vy"], basic["vx"]))
    turning = slope(heading)
    log_radius = np.log((speed + slight) / (np.abs(turning) + 0.1))
    acceleration = np.hypot(slope(speed), speed * turning)
    pressure = basic.get("pressure", running_mean(points.contact.astype(float), 1))
    first = np.array([x, y, pressure, heading, speed, log_radius, acceleration])
    second = slope(first)
    angle = np.arctan2(np.diff(y, append=y[-1]), np.diff(x, append=x[-1]))
    speeds = _windows(speed, 5)
    others = [
        *slope(second[:2]),
        speeds.min(axis=1) / (speeds.max(axis=1) + slight),
        angle,
        slope(np.unwrap(angle)),
        np.sin(angle),
        np.cos(angle),
        *(_length_over_width(x, speed, size, slight) for size in (5, 7)),
    ]
    return standardised(np.vstack([first, second, others])).clip(-_WILDEST, _WILDEST).astype("f4")


def aligned(reference: Floats32, questioned: Floats32) -> Floats32:
    """Of shape (2, steps, 23)."""
    path = dtw.warp(dtw.Series(reference.T), dtw.Series(questioned.T))
    pair = np.array([reference[:, path.first], questioned[:, path.second]], float)
    steps = _BLOCK * max(round(len(path.first) / (2 * _BLOCK)), 1)
    halved = resampled(pair, np.linspace(0, len(path.first) - 1, 2 * steps))
    return ((halved[..., 0::2] + halved[..., 1::2]) / 2).transpose(0, 2, 1).astype(np.float32)


def _windows(values: Floats, size: int) -> Floats:
    return np.lib.stride_tricks.sliding_window_view(np.pad(values, size // 2, "edge"), size)


def _length_over_width(x: Floats, speed: Floats, size: int, slight: float) -> Floats:
    """As a logarithm, since the width of an upright line is nothing."""
    length, width = _windows(speed, size).sum(axis=1), RATE * np.ptp(_windows(x, size), axis=1)
    ratio: Floats = np.log((length + size * slight) / (width + size * slight))
    return ratio
