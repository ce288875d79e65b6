"""From screen pixels to millimetres on the tablet, whose axes are stretched unequally."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from sigcapture.model.arrays import Floats
from sigcapture.model.device import Calibration
from sigcapture.model.errors import InputError

Point: TypeAlias = tuple[float, float]

SMALLEST_SIDE_MM = 20.0
TOLERANCE_MM = 1.5
"""How far off a tap may be. A careful hand is within half of this."""

_SMALLEST_SPREAD_PX = 10.0


class CalibrationError(InputError):
    """The taps do not fit the marks."""

    def __init__(self, message: str, off_mm: float | None = None) -> None:
        super().__init__(message)
        self.off_mm = off_mm


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle of known size on the tablet, whose corners and centre are tapped."""

    width_mm: float
    height_mm: float

    def marks(self) -> list[Point]:
        """Clockwise from the top left, then the centre, which is the check. y points up."""
        width, height = self.width_mm, self.height_mm
        return [(0, height), (width, height), (width, 0), (0, 0), (width / 2, height / 2)]


SHEET_BOX = Box(100.0, 60.0)
"""The marks of the printed sheet. They fit the smallest common tablets."""


def calibrate(box: Box, taps: Sequence[Point], screen_layout: str) -> Calibration:
    """Fit the corners, then check the fit on the centre, which had no part in it."""
    marks, pixels = np.array(box.marks()), np.array(taps, dtype=np.float64)
    if not min(box.width_mm, box.height_mm) >= SMALLEST_SIDE_MM:
        raise InputError(f"each side of the box must be at least {SMALLEST_SIDE_MM:g} mm")
    if pixels.shape != marks.shape or not np.isfinite(pixels).all():
        raise InputError(f"a calibration needs one tap for each of {len(marks)} marks")
    corners = pixels[:-1]
    if np.linalg.svd(corners - corners.mean(axis=0), compute_uv=False)[-1] < _SMALLEST_SPREAD_PX:
        raise CalibrationError("the taps lie on one line")
    design = np.column_stack((pixels, np.ones(len(pixels))))
    solution = np.linalg.lstsq(design[:-1], marks[:-1])[0]
    misses = np.hypot(*(design @ solution - marks).T)
    # The fit spreads one corner's error evenly over all four.
    off = float(max(2 * misses[:-1].max(), misses[-1]))
    if off > TOLERANCE_MM:
        raise CalibrationError(f"the taps miss the marks by {off:.1f} mm", off)
    # Screen y points down, so a true map mirrors. Otherwise width and height were swapped.
    if np.linalg.det(solution[:2]) >= 0:
        raise CalibrationError("the corners were tapped anticlockwise")
    # A sheet that lay askew must not tilt the signatures: the screen's rows stay level.
    cos, sin = solution[0] / np.hypot(*solution[0])
    a, b, c, d, e, f = (np.array([[cos, sin], [-sin, cos]]) @ solution.T).ravel().tolist()
    return Calibration((a, b, c, d, e, f), float(misses.max()), screen_layout)


def to_millimetres(calibration: Calibration, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    a, b, c, d, e, f = calibration.matrix
    return a * x + b * y + c, d * x + e * y + f


def pixels_per_millimetre(calibration: Calibration) -> tuple[float, float]:
    """Along the screen's x and y."""
    a, b, _, d, e, _ = calibration.matrix
    return 1 / float(np.hypot(a, d)), 1 / float(np.hypot(b, e))
