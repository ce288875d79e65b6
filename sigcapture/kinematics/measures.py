"""A few numbers on a whole signature. None depends on its place, its size or the device's rate."""

from dataclasses import dataclass

import numpy as np

from sigcapture.kinematics.series import smooth
from sigcapture.kinematics.trace import Trace
from sigcapture.model.arrays import Floats

_TINY = 1e-3
_TURN_STEP = 0.1


@dataclass(frozen=True, slots=True)
class Measures:
    briskness: float
    """How fast the speed changes: mean acceleration over mean speed, a second."""
    pressure_level: float
    """The mean; NaN without pressure."""
    pressure_range: float
    """The standard deviation; NaN without pressure."""


def measure(trace: Trace, functions: dict[str, Floats]) -> Measures:
    """From a trace and its time functions. Only the ink counts."""
    ink = trace.contact
    speed, change = functions["speed"][ink].sum(), np.abs(functions["acceleration"][ink]).sum()
    pressure = np.array([np.nan]) if trace.pressure is None else trace.pressure[ink]
    return Measures(
        briskness=max(float(change / speed) if speed else 0, _TINY),
        pressure_level=float(pressure.mean()),
        pressure_range=float(pressure.std()) + _TINY,
    )


def half_turns(trace: Trace) -> float:
    """How much the pen turns, either way, in half circles. Tremor and pixel steps do not count."""
    path = smooth(trace.x, 0.015) + 1j * smooth(trace.y, 0.015)
    travelled = np.append(0, np.cumsum(np.abs(np.diff(path))))
    # By length rather than time, so that a resting pen does not spin, nor a slow one count more.
    step = _TURN_STEP * path.std()
    if not step:
        return 0.0
    chords = np.diff(np.interp(np.arange(0, travelled[-1], step), travelled, path))
    return float(np.abs(np.angle(chords[1:] * chords[:-1].conj())).sum() / np.pi)
