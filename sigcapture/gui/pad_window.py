"""A window that is all pad, with a few words and buttons over it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QPaintEvent, QScreen, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from sigcapture.gui.ink import INK
from sigcapture.gui.pad import Pad
from sigcapture.gui.theme import GAP, MARGIN
from sigcapture.gui.widgets import STRETCH, Button, column, label, row


class PadWindow(QWidget):
    """On a tablet without a display the pen may land anywhere, so the pad fills the screen."""

    ready = Signal()
    """The pad is on screen and takes input."""

    def __init__(self, pad: Pad, title: str) -> None:
        super().__init__()
        self.pad = pad
        self.instruction, self.hint = label(role="instruction", wrap=True), label(wrap=True)
        for words, size in ((self.instruction, ""), (self.hint, "font-size: 17px;")):
            words.setStyleSheet(f"color: {INK.name()}; {size}")
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.cancel_button = Button(self.tr("Cancel"), self.close, "large")
        self.buttons = row(STRETCH, self.cancel_button, gap=2 * GAP)
        self.overlay = column(self.buttons, self.instruction, self.hint, STRETCH, margin=MARGIN)
        # Side by side in one cell: as the pad's children, buttons would lose the pen to it.
        cell = QGridLayout(self)
        cell.setContentsMargins(0, 0, 0, 0)
        cell.addWidget(pad, 0, 0)
        cell.addLayout(self.overlay, 0, 0)
        pad.set_framed(False)
        pad.lower()
        self._painted = False
        self.setWindowTitle(title)
        QShortcut(QKeySequence("Escape"), self, self.close)

    def fill(self, screen: QScreen) -> None:
        # Without a window manager, nobody else would size the window or give it the keyboard.
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()
        self.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.ready.emit)
