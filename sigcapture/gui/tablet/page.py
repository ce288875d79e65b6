"""The Tablet page."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from sigcapture.capture.health import assess
from sigcapture.gui.full_screen import fill_screen
from sigcapture.gui.notice import Notice
from sigcapture.gui.pad import Pad
from sigcapture.gui.screen_layout import calibrated_screen, screen_layout
from sigcapture.gui.signing_display import preferred_screen
from sigcapture.gui.tablet.book import ProfileBook
from sigcapture.gui.tablet.calibration_card import CalibrationCard
from sigcapture.gui.tablet.check_results import CheckResults
from sigcapture.gui.tablet.check_window import CheckWindow
from sigcapture.gui.tablet.health_card import HealthCard
from sigcapture.gui.tablet.interface_choice import InterfaceChoice
from sigcapture.gui.tablet.profile_card import ProfileCard
from sigcapture.gui.tablet.readout import Readout
from sigcapture.gui.theme import TIGHT, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.gui.workspace import Workspace

_SIDE_WIDTH = 340
_LOOK_MS = 50


class TabletPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.book = ProfileBook(self)
        self.profiles, self.calibration = ProfileCard(self.book), CalibrationCard(self.book)
        self.pad, self.notice = Pad(), Notice(closable=True)
        self.readout, self.health = Readout(self.pad), HealthCard()
        self.interface = InterfaceChoice(self.book)
        self.check_button = Button(self.tr("Check the hardware"), self._check, "primary")
        self._layout_seen = ""
        # Polled: labels cannot keep up with a pen, and Qt has no one signal for the displays.
        self._watch = QTimer(self, interval=_LOOK_MS)
        heading = column(
            label(self.tr("Tablet"), "title"),
            label(self.tr("Write on the paper to test the pen. Nothing is stored."), "muted"),
            gap=TIGHT,
        )
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        side.setLayout(column(self.profiles, self.calibration, STRETCH, gap=WIDE))
        live = row((self.readout, 1), Button(self.tr("Clear"), self.pad.clear))
        trial = column((self.pad, 1), live, self.health, gap=WIDE)
        top = row(heading, STRETCH, self.interface, self.check_button, gap=WIDE)
        body = row((trial, 1), side, gap=WIDE)
        self.setLayout(column(top, self.notice, self.interface.notice, (body, 1), gap=WIDE))
        self._watch.timeout.connect(self._look)
        for moment in (self.pad.lifted, self.pad.rested, self.pad.cleared):
            moment.connect(self._assess)
        self.book.failed.connect(self.notice.complain)
        self.book.saved.connect(self.notice.hide)
        self.book.reload()

    def showEvent(self, event: QShowEvent) -> None:
        # The pen check may have dropped a calibration, which must not be saved back.
        self.book.reload()
        self._watch.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.stop()

    def _check(self) -> None:
        window = CheckWindow()
        window.setParent(self, window.windowFlags())
        window.finished.connect(
            lambda: CheckResults(self, window.trials, window.system(), self._check).open()
        )
        fill_screen(window, preferred_screen() or self.screen())

    def _look(self) -> None:
        # Not during a stroke, when a notice would move the paper.
        if not self.pad.recorder.writing:
            self.interface.refresh()
        if (layout := screen_layout(self.screen())) != self._layout_seen:
            self._layout_seen = layout
            self.calibration.refresh()
        if (sample := self.pad.latest) is not None:
            device = self.book.profiles.current
            holds = device is not None and calibrated_screen(device) == self.screen()
            self.readout.show_sample(sample, device.calibration if device and holds else None)

    def _assess(self) -> None:
        signature = self.pad.signature()
        health = None if signature is None else assess(signature)
        self.health.show_health(health, self.pad.recorder.hovers)
