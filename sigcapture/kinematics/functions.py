"""The time functions that signatures are aligned and compared by."""

import numpy as np

from sigcapture.kinematics.series import slope, smooth
from sigcapture.kinematics.trace import Trace
from sigcapture.model.arrays import Floats

_SMOOTHING = 0.01


def time_functions(trace: Trace) -> dict[str, Floats]:
    """By name, in the signature's own units. ``pressure`` comes last, where it was measured."""
    x, y = smooth(trace.x, _SMOOTHING), smooth(trace.y, _SMOOTHING)
    vx, vy = slope(x), slope(y)
    speed = np.hypot(vx, vy)
    # A pen at rest has no heading, so it fades out there instead of following noise.
    moving = speed + 0.05 * speed.mean() + np.finfo(float).tiny
    cos, sin = vx / moving, vy / moving
    functions = {
        "x": x,
        "y": y,
        "vx": vx,
        "vy": vy,
        "speed": speed,
        "cos": cos,
        "sin": sin,
        "acceleration": slope(speed),
        "cos_change": slope(cos),
        "sin_change": slope(sin),
    }
    if trace.pressure is not None:
        functions["pressure"] = smooth(trace.pressure, _SMOOTHING)
    return functions
