"""The full-screen window that shows one of the signer's screens at a time."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigcapture.gui.full_screen import dismiss, fill_screen
from sigcapture.gui.keys import leave_keys
from sigcapture.gui.signer.pen_guard import PenGuard
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, column, label


class SignerWindow(QWidget):
    leave_requested = Signal()
    """By the operator's keys, or the window manager. The window stays until it is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.headline = label(role="instruction", wrap=True)
        self.detail = label(role="muted", wrap=True)
        self.detail.setStyleSheet("font-size: 19px")
        for words in (self.headline, self.detail):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._message = QWidget()
        self._message.setLayout(
            column(STRETCH, self.headline, self.detail, STRETCH, gap=WIDE, margin=MARGIN)
        )
        self._stack = QStackedWidget()
        self.body = column((self._stack, 1), gap=0)
        self.setLayout(self.body)
        self.setWindowTitle("sigcapture")
        self.say("")
        QShortcut(QKeySequence(leave_keys()), self, self.leave_requested.emit)

    @property
    def current(self) -> QWidget | None:
        return self._stack.currentWidget()

    def open_on(self, screen: QScreen) -> None:
        fill_screen(self, screen)
        PenGuard(self)

    def present(self, screen: QWidget) -> None:
        if self._stack.indexOf(screen) < 0:
            self._stack.addWidget(screen)
        self._stack.setCurrentWidget(screen)

    def say(self, headline: str, detail: str = "") -> None:
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.present(self._message)

    def dismiss(self) -> None:
        dismiss(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.leave_requested.emit()
