"""What a user can say about a file that the file does not."""

import math
from dataclasses import dataclass

from sigcapture.model.errors import InputError

SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
"""In each unit of time."""

_RANGES = {"rate": (0.1, 1e5), "per_mm": (1e-3, 1e6), "pressure_max": (1e-3, 1e9)}


@dataclass(frozen=True, slots=True)
class ReadOptions:
    format: str | None = None
    """Found from the name and the content if None."""
    rate: float | None = None
    """Samples a second, for a file that has no times."""
    time_unit: str | None = None
    flip_y: bool = False
    """The file's y points the other way than its format says."""
    columns: str | None = None
    """``x,y,t,-,p`` by position, or ``x=PosX,y=PosY`` by heading."""
    per_mm: float | None = None
    """How many of the file's units of position make a millimetre."""
    pressure_max: float | None = None
    decimal: str | None = None
    """A table's decimal mark, where its numbers leave that open."""

    def __post_init__(self) -> None:
        if self.time_unit not in (None, *SECONDS):
            raise InputError(f"--time-unit is one of {', '.join(SECONDS)}, not {self.time_unit!r}")
        if self.decimal not in (None, ".", ","):
            raise InputError(f"--decimal is a point or a comma, not {self.decimal!r}")
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not (math.isfinite(value) and low <= value <= high):
                option = name.replace("_", "-")
                raise InputError(f"--{option} must be from {low:g} to {high:g}, not {value:g}")
