"""A few taps that show that the pen reaches this display, and that the calibration still holds."""

import math
from dataclasses import replace
from datetime import date

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QColor, QPainter, QScreen

from sigcapture.capture.calibration import SHEET_BOX, TOLERANCE_MM, Point
from sigcapture.capture.profiles import current_profile, device_in_use
from sigcapture.gui.pad import Pad
from sigcapture.gui.pad_window import PadWindow
from sigcapture.gui.screen_layout import screen_layout
from sigcapture.gui.settings import settings
from sigcapture.gui.tablet.book import ProfileBook
from sigcapture.gui.tablet.boxes import box_of
from sigcapture.gui.tablet.marks import paint_mark
from sigcapture.gui.theme import LIGHT, PAPER
from sigcapture.model.device import Calibration, Input

TARGETS = (0.2, 0.4), (0.8, 0.85)
"""As shares of the screen's width and height."""
_NEAR_PX = 45
_SHEET_TAPS = 3


def calibration_on(screen: QScreen, instrument: Input | None = None) -> Calibration | None:
    """That of a pen display also tells a finger and a mouse how large the screen is."""
    tablet = device_in_use(Input.PEN, "", screen_layout(screen))
    return tablet.calibration if tablet.has_display or instrument in (None, Input.PEN) else None


def is_due(screen: QScreen) -> bool:
    """Each day, and after any change of display, tablet or calibration."""
    return bool(settings().value("pen_checked") != _circumstances(screen))


def _circumstances(screen: QScreen) -> str:
    return f"{date.today()} {screen_layout(screen)} {current_profile()}"


class _TargetPad(Pad):
    target: tuple[float, float] | None = None

    def target_point(self) -> QPointF | None:
        if self.target is None:
            return None
        return QPointF(self.target[0] * self.width(), self.target[1] * self.height())

    def paint_paper(self, painter: QPainter) -> None:
        painter.fillRect(self.paper(), PAPER)
        if self.target and (at := self.target_point()):
            paint_mark(painter, at, TARGETS.index(self.target) + 1, 7, QColor(LIGHT.accent))


class PenCheck(PadWindow):
    finished = Signal()

    def __init__(self, screen: QScreen) -> None:
        self._targets = _TargetPad()
        super().__init__(self._targets, button_role="")
        self.escape.setEnabled(False)
        self._screen = screen
        self._hits = 0
        self._sheet_taps: list[Point] = []
        profile = current_profile()
        self._calibration = calibration_on(screen)
        self._box = box_of(profile.name) if profile else SHEET_BOX
        self._is_outdated = bool(profile and profile.calibration and not self._calibration)
        # On a display the targets themselves are the ruler.
        self._needs_sheet = bool(self._calibration and profile and not profile.has_display)
        self._drop = self.add_button(self.tr("Record in pixels"), self._drop_calibration)
        self._drop.hide()
        self._book = ProfileBook(self)
        self._book.saved.connect(self._pass)
        self._book.failed.connect(self._stay)
        self._skip = self.add_button(self.tr("Skip the check"), self.finished.emit)
        self.pad.set_ink_visible(False)
        self.pad.set_pen_required(True)
        self.pad.lifted.connect(self._take_tap)
        self.pad.refused.connect(self._explain_the_mouse)
        self._ask()

    def _ask(self, hint: str = "") -> None:
        on_screen = self._hits < len(TARGETS)
        self._targets.target = TARGETS[self._hits] if on_screen else None
        request, reassurance = self._paper_words()
        cross = self.tr("Pen check: tap the cross with the pen.")
        self.instruction.setText(cross if on_screen else request)
        if not hint and self._is_outdated:
            hint = self.tr(
                "The displays have changed since the tablet was calibrated. Until it is calibrated "
                "again, signatures are recorded in pixels."
            )
        elif not hint and not on_screen and self._drop.isHidden():
            hint = reassurance
        self.hint.setText(hint)
        self.pad.redraw()

    def _paper_words(self) -> tuple[str, str]:
        """What to tap next on the paper that the tablet was calibrated from, and a hint."""
        if self._box == SHEET_BOX:
            request = self.tr("Lay the calibration sheet on the tablet, and tap mark {n}.")
            hint = self.tr("It may lie anywhere. If you have no sheet, skip the check.")
            return request.format(n=len(self._sheet_taps) + 1), hint
        requests = (
            self.tr("Lay the measured box on the tablet, and tap its top left corner."),
            self.tr("Now tap its top right corner."),
            self.tr("Now tap its bottom right corner."),
        )
        hint = self.tr(
            "It is {width:g} × {height:g} mm, and may lie anywhere. If you do not have it, "
            "skip the check."
        )
        size = {"width": self._box.width_mm, "height": self._box.height_mm}
        return requests[len(self._sheet_taps)], hint.format_map(size)

    def _explain_the_mouse(self) -> None:
        self._ask(
            self.tr("That arrived as a mouse or a finger. If it was the pen, see the Tablet page.")
        )

    def _take_tap(self) -> None:
        touch = self.pad.signature()
        self.pad.clear()
        if touch is None:
            return
        if target := self._targets.target_point():
            aim = self.pad.mapToGlobal(target)
            if math.dist((aim.x(), aim.y()), (touch.raw.x[0], touch.raw.y[0])) > _NEAR_PX:
                self._ask(
                    self.tr("That missed. If it keeps missing, map the tablet to this display.")
                )
                return
            self._hits += 1
        else:
            self._sheet_taps.append((float(np.median(touch.x)), float(np.median(touch.y))))
        if self._hits < len(TARGETS) or (self._needs_sheet and len(self._sheet_taps) < _SHEET_TAPS):
            self._ask()
        elif (off := self._sheet_error()) > 2 * TOLERANCE_MM:
            self._sheet_taps.clear()
            self._skip.hide()
            self._drop.show()
            advice = self.tr("The calibration is {off:.0f} mm off. Try again, or calibrate anew.")
            self._ask(advice.format(off=off))
        else:
            self._pass()

    def _sheet_error(self) -> float:
        """In the lengths of two sides, since the sheet may lie anywhere."""
        taps, marks = self._sheet_taps, self._box.marks()
        sides = range(len(taps) - 1)
        errors = (abs(math.dist(*taps[i : i + 2]) - math.dist(*marks[i : i + 2])) for i in sides)
        return max(errors, default=0.0)

    def _drop_calibration(self) -> None:
        """Millimetres that are known to be wrong are never recorded."""
        self._book.reload()
        profiles = self._book.profiles
        if profiles.current and profiles.current.calibration:
            self.setEnabled(False)
            self._book.keep(profiles.updating(replace(profiles.current, calibration=None)))
        else:
            self._pass()

    def _stay(self, cause: str) -> None:
        self.setEnabled(True)
        self._ask(cause)

    def _pass(self) -> None:
        settings().setValue("pen_checked", _circumstances(self._screen))
        self.finished.emit()
