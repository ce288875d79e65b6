"""Leads through the hardware check. It fills the screen, since the pen may land anywhere."""

import platform

from PySide6.QtCore import Qt, QTimer, Signal, qVersion
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut

from sigcapture import __version__
from sigcapture.capture.check import Step, Trial, has_enough
from sigcapture.gui.full_screen import dismiss
from sigcapture.gui.pad_window import PadWindow
from sigcapture.gui.platform.pen_interface import pen_interface
from sigcapture.gui.screen_layout import screen_layout
from sigcapture.gui.tablet.check_pad import CheckPad
from sigcapture.gui.tablet.check_words import request_for
from sigcapture.gui.theme import LIGHT
from sigcapture.gui.widgets import label

_STEPS = list(Step)
_LOOK_MS = 200
_LOOKS_BEFORE_GOING_ON = 5


class CheckWindow(PadWindow):
    finished = Signal()

    def __init__(self) -> None:
        self.paper = CheckPad()
        super().__init__(self.paper, button_role="medium")
        self.trials: dict[Step, Trial] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.progress = label()
        self.add_aside(self.progress)
        self.progress.setStyleSheet(f"color: {LIGHT.muted}; font-size: 17px")
        self.back = self.add_button(self.tr("Back"), self._go_back)
        self.next = self.add_button(self.tr("Next"), self.go_on)
        self.add_button(self.tr("Cancel"), self.close)
        for key, button in (("Left", self.back), ("Right", self.next)):
            QShortcut(QKeySequence(key), self, button.click)
        self._good_looks = 0
        self.watch = QTimer(self, interval=_LOOK_MS)
        self.watch.timeout.connect(self._look)
        self.watch.start()
        self._begin(0)

    def go_on(self) -> None:
        self.trials[self.paper.step] = self.paper.trial()
        if self.paper.step is not _STEPS[-1]:
            self._begin(_STEPS.index(self.paper.step) + 1)
        elif self.watch.isActive():
            self.watch.stop()
            self.finished.emit()
            dismiss(self)

    def system(self) -> dict[str, object]:
        """What somebody who reads the report needs to know. It names no person or computer."""
        return {
            "sigcapture": __version__,
            "system": f"{platform.system()} {platform.release()} {platform.machine()}",
            "qt": f"{qVersion()} {QGuiApplication.platformName()}",
            "pen_interface": pen_interface.name,
            "displays": screen_layout(self.screen()),
            "pad": [self.pad.width(), self.pad.height()],
            "devices": sorted(self.paper.devices),
        }

    def _go_back(self) -> None:
        self._begin(_STEPS.index(self.paper.step) - 1)

    def _begin(self, place: int) -> None:
        self.paper.begin(_STEPS[place])
        self._good_looks = 0
        self.back.setEnabled(place > 0)
        dots = "●" * (place + 1) + "○" * (len(_STEPS) - place - 1)
        words = self.tr("Step {number} of {count}").format(number=place + 1, count=len(_STEPS))
        self.progress.setText(f"{words}   {dots}")
        self._ask()

    def _ask(self) -> None:
        instruction, hint = request_for(self.paper.step)
        self.instruction.setText(instruction)
        self.hint.setText(self.tr("✓ Good, that is enough.") if self._good_looks else hint)

    def _look(self) -> None:
        """Never during a stroke, whose timing is being measured."""
        step = self.paper.step
        is_done = not self.paper.is_touched() and (
            self._good_looks > 0 or has_enough(step, self.paper.trial())
        )
        self._good_looks = self._good_looks + 1 if is_done else 0
        self._ask()
        if self._good_looks > _LOOKS_BEFORE_GOING_ON:
            self.go_on()
