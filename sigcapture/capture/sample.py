"""One report of a pointing device, as the window system gave it."""

from typing import NamedTuple

from sigcapture.model.device import Input


class Sample(NamedTuple):
    input: Input
    stamp: int
    """Milliseconds on the system's clock, which may repeat, step back or wrap."""
    arrival: float
    """Seconds on the application's clock."""
    x: float
    y: float
    """Pixels from the top of the pad."""
    tip: bool
    """The pen's tip switch, the left mouse button, or a finger on the glass."""
    barrel: bool = False
    pressure: float = 0.0
    tilt_x: float = 0.0
    tilt_y: float = 0.0
    rotation: float = 0.0
    height: float = 0.0
    is_press: bool = False
    """The system says that a button went down with this report."""
