"""Whether a pen is on the paper, where its buttons and its pressure disagree."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot

from sigcapture.capture.sample import Sample
from sigcapture.model.device import Input

# Zero pressure in a stroke is a driver's slip for this many milliseconds, and then it is air.
_LONGEST_SLIP_MS = 50
# Pressure that no pen shows unless it is writing.
_FIRM = 0.05
_MOST_STALE = 3
# Pixels that a pen on the paper does not move: between presses, in a silence, and at once.
_PRESS_JUMP, _SILENT_JUMP, _SUDDEN_JUMP = 20, 40, 250
_SILENCE_MS = 250


class PenContact:
    """Follows one pad's pen from signature to signature."""

    def __init__(self) -> None:
        self.senses_pressure = False
        self._landing: list[Sample] = []
        self.hover_pressure = 0.0
        self._pressed_at = 0

    def touches(self, sample: Sample, is_writing: bool) -> bool:
        if sample.tip and 0 < sample.pressure <= 1:
            self.senses_pressure, self._pressed_at = True, sample.stamp
            return True
        if sample.tip:
            # Windows gives a hovering pen the mouse's buttons, such as an operator's click.
            if not self.senses_pressure:
                return True
            if is_writing and abs(sample.stamp - self._pressed_at) <= _LONGEST_SLIP_MS:
                return True
            self._landing = [*self._landing[-_MOST_STALE:], sample]
            return False
        self._landing = []
        if sample.barrel:
            # Windows reports a barrel button in place of the tip, so pressure has to decide.
            self._pressed_at = sample.stamp
            return sample.pressure > (0.0 if is_writing else self.hover_pressure)
        # Not always zero: a pen without a sensor reports a constant.
        self.hover_pressure = sample.pressure
        return False

    def take_landing(self) -> list[Sample]:
        """The reports just before a touch, if its pressure only came a little after its button."""
        landing, self._landing = self._landing, []
        return landing if len(landing) < _MOST_STALE else []


def stayed_down(last_ink: Sample, between: Sequence[Sample], sample: Sample, idle: float) -> bool:
    """Whether the pen went on pressing through reports that had no button set.

    ``idle`` is the pressure that it showed in the air before the stroke.
    """
    pressures = {one.pressure for one in between}
    if not between or not all(pressure > max(idle, _FIRM) for pressure in pressures):
        return False
    # Some drivers repeat the last pressure in the air.
    if len(pressures) == 1 and len(between) > _MOST_STALE:
        return False
    stamps = [last_ink.stamp, *(one.stamp for one in between), sample.stamp]
    is_steady = all(abs(b - a) <= _LONGEST_SLIP_MS for a, b in pairwise(stamps))
    return is_steady and not came_down_again(between, sample._replace(is_press=False))


def came_down_again(stroke: Sequence[Sample], sample: Sample) -> bool:
    """Whether a lift went unreported between a stroke's last few reports and this one."""
    last = stroke[-1]
    if (jump := _apart(last, sample)) <= _PRESS_JUMP:
        return False
    # A barrel button makes presses too, in the middle of a stroke.
    if sample.is_press and not (sample.barrel or last.barrel):
        return True
    if sample.input is not Input.PEN or len(stroke) < 2:
        return False
    is_silent = sample.stamp - last.stamp >= _SILENCE_MS
    return jump > (_SILENT_JUMP if is_silent else max(_SUDDEN_JUMP, 10 * _apart(stroke[-2], last)))


def _apart(first: Sample, second: Sample) -> float:
    return hypot(second.x - first.x, second.y - first.y)
