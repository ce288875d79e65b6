"""A window that is all pad, with a few words and buttons over it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from sigcapture.gui.pad import Pad
from sigcapture.gui.theme import INK, LIGHT, MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row

# The paper is light in a dark theme too.
_ON_PAPER = f"""
QPushButton {{ background: {LIGHT.surface}; color: {LIGHT.text}; border-color: {LIGHT.edge}; }}
QPushButton:hover, QPushButton:focus {{ background: {LIGHT.accent_wash}; }}
QPushButton:focus {{ border-color: {LIGHT.accent}; }}
QPushButton[role="large-primary"]:enabled {{
    background: {LIGHT.accent}; color: {LIGHT.on_accent};
}}
QPushButton:disabled {{ background: transparent; color: {LIGHT.faint}; }}
"""


class PadWindow(QWidget):
    """On a tablet without a display the pen may land anywhere, so the pad fills the screen."""

    ready = Signal()
    """The pad is on screen and takes input."""

    def __init__(self, pad: Pad, button_role: str) -> None:
        super().__init__()
        self.pad = pad
        self.instruction, self.hint = label(role="instruction", wrap=True), label(wrap=True)
        for words, size in ((self.instruction, ""), (self.hint, "font-size: 17px;")):
            words.setStyleSheet(f"color: {INK.name()}; {size}")
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._button_role, self._buttons = button_role, row(STRETCH, gap=WIDE)
        request = column(self.instruction, self.hint)
        self.overlay = column(self._buttons, request, STRETCH, gap=MARGIN, margin=MARGIN)
        # Side by side in one cell: as the pad's children, buttons would lose the pen to it.
        cell = QGridLayout(self)
        cell.setContentsMargins(0, 0, 0, 0)
        cell.addWidget(pad, 0, 0)
        cell.addLayout(self.overlay, 0, 0)
        pad.set_framed(False)
        pad.lower()
        self._painted = False
        self.setWindowTitle("sigcapture")
        self.escape = QShortcut(QKeySequence("Escape"), self, self.close)

    def add_button(self, text: str, action: Callable[[], object], role: str = "") -> Button:
        """In the top right corner, clear of where either hand rests."""
        button = Button(text, action, role or self._button_role)
        button.setStyleSheet(_ON_PAPER)
        self._buttons.addWidget(button)
        return button

    def add_aside(self, control: QWidget) -> None:
        """In the top left corner, away from the buttons that the signer needs."""
        control.setStyleSheet(_ON_PAPER)
        self._buttons.insertWidget(0, control, alignment=Qt.AlignmentFlag.AlignTop)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.ready.emit)
