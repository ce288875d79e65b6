"""What a few strokes show about the device that wrote them."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from sigcapture.model.arrays import Floats32
from sigcapture.model.device import Input
from sigcapture.model.signature import Signature

SLOWEST_HZ = 90

_FEWEST_STEPS = 20
_FEWEST_SECONDS = 0.3
_OFTEN = 0.1
_MANY_LOST = 0.03


class Finding(Enum):
    """From the gravest to the slightest."""

    MOUSE_ONLY = auto()
    FINGER_ONLY = auto()
    NO_PRESSURE = auto()
    SLOW = auto()
    LOST_SAMPLES = auto()
    PRESSURE_SATURATES = auto()
    WHOLE_PIXELS = auto()
    SHARED_STAMPS = auto()


@dataclass(frozen=True, slots=True)
class Health:
    rate_hz: float
    shared_stamps: float
    """The share of samples stamped no later than the one before."""
    lost: float
    """The share of reports missing while the pen moved."""
    pressure_levels: int | None
    """Estimated from the finest change seen."""
    has_tilt: bool
    findings: tuple[Finding, ...]


def assess(signature: Signature) -> Health | None:
    """None until enough has been written to judge by."""
    t, raw = signature.t, signature.raw
    inked = signature.contact[1:] & (np.diff(signature.stroke) == 0)
    if t is None or raw.t is None or inked.sum() < _FEWEST_STEPS:
        return None
    steps, moves = np.diff(t)[inked], np.hypot(np.diff(raw.x), np.diff(raw.y))[inked]
    if steps.sum() < _FEWEST_SECONDS:
        return None
    period = float(np.median(steps))
    # Drivers keep quiet about a pen that stands still, and that is no loss.
    missing = ((np.rint(steps / period) - 1).clip(0) * (moves > np.median(moves))).sum()
    lost = float(missing / (missing + len(steps)))
    shared = float((np.diff(raw.t)[inked] <= 0).mean())
    pressure = None if signature.pressure is None else signature.pressure[signature.contact]
    found = {
        Finding.NO_PRESSURE: pressure is None,
        Finding.SLOW: 1 / period < SLOWEST_HZ,
        Finding.LOST_SAMPLES: lost > _MANY_LOST,
        Finding.PRESSURE_SATURATES: pressure is not None and (pressure > 0.995).mean() > _OFTEN,
        Finding.WHOLE_PIXELS: not (raw.x % 1).any() and not (raw.y % 1).any(),
        Finding.SHARED_STAMPS: shared > _OFTEN,
    }
    if signature.input is not Input.PEN:
        found = {
            Finding.MOUSE_ONLY if signature.input is Input.MOUSE else Finding.FINGER_ONLY: True
        }
    findings = tuple(finding for finding, holds in found.items() if holds)
    has_tilt = signature.tilt_x is not None
    levels = None if pressure is None else pressure_levels(pressure)
    return Health(1 / period, shared, lost, levels, has_tilt, findings)


def pressure_levels(pressure: Floats32) -> int:
    """Estimated from the finest change in a pressure that varies."""
    # Finer than any pen's sensor, and coarser than a float's rounding.
    finest = max(float(np.diff(np.unique(pressure)).min()), 2**-16)
    return int(2 ** round(-np.log2(finest)))
