"""The button that sends a full-screen window to the next display."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from sigcapture.gui.screen_layout import on_displays_changed
from sigcapture.gui.widgets import Button, row


class NextDisplayButton(QWidget):
    """Shown only while there are several. It has a key, since the pen may not reach it."""

    clicked = Signal()

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.button = Button(self.tr("Next display (F8)"), self.clicked.emit, role)
        QShortcut(QKeySequence("F8"), self.button, self.button.click)
        self.setLayout(row(self.button))
        on_displays_changed(self._offer)
        self._offer()

    def _offer(self) -> None:
        self.button.setVisible(len(QGuiApplication.screens()) > 1)
