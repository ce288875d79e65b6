"""What a signature was written with."""

from dataclasses import dataclass
from enum import StrEnum


class Input(StrEnum):
    PEN = "pen"
    MOUSE = "mouse"
    FINGER = "finger"
    UNKNOWN = "unknown"


class Unit(StrEnum):
    MILLIMETRE = "mm"
    PIXEL = "px"
    DEVICE = "device"


@dataclass(frozen=True, slots=True)
class Calibration:
    """An affine map from screen position to millimetres, valid for one arrangement of screens."""

    matrix: tuple[float, float, float, float, float, float]
    """(a, b, c, d, e, f), with x_mm = a*x + b*y + c and y_mm = d*x + e*y + f; y_mm points up."""
    residual_mm: float
    screen_layout: str


@dataclass(frozen=True, slots=True)
class Device:
    """A profile that the operator names once, since Windows gives every pen the same name."""

    name: str
    model: str = ""
    has_display: bool = False
    calibration: Calibration | None = None
    description: str = ""
    """What the system said of the device when the signature was written."""
