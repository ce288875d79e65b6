"""Holds a signer to the protocol's pen, finger or mouse, and says so when another comes down."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut

from sigcapture.gui.keys import as_on_the_keyboard
from sigcapture.gui.notice import Notice
from sigcapture.gui.pad import Pad
from sigcapture.gui.theme import WIDE
from sigcapture.gui.widgets import STRETCH, column
from sigcapture.model.device import Input

ALLOW_KEYS = "Ctrl+L"


class InstrumentNotice(Notice):
    """Lies over the top of the pad, so that the box does not move when it comes and goes."""

    changed = Signal()

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self.required: Input | None = None
        """What the protocol asks for, even if the operator has allowed any."""
        self.arrived: Input | None = None
        """What was last turned away, until the signer writes."""
        self._pad = pad
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setStyleSheet("QLabel { font-size: 19px }")
        pad.setLayout(column(self, STRETCH, margin=WIDE))
        pad.refused.connect(self._explain)
        pad.touched.connect(self.dismiss)
        allow = QShortcut(QKeySequence(ALLOW_KEYS), pad, self.allow_any)
        allow.setContext(Qt.ShortcutContext.ApplicationShortcut)

    def require(self, instrument: Input | None) -> None:
        self.required = self._pad.recorder.required = instrument

    def allow_any(self) -> None:
        """For a driver that passes one instrument off as another. Such takes are doubted."""
        self._pad.recorder.required = None
        self.dismiss()

    def dismiss(self) -> None:
        if self.arrived:
            self.arrived = None
            self.hide()
            self.changed.emit()

    def _explain(self) -> None:
        requests = {
            Input.PEN: self.tr("That was not recorded. Please write with the pen."),
            Input.FINGER: self.tr("That was not recorded. Please write with your finger."),
            Input.MOUSE: self.tr("That was not recorded. Please write with the mouse."),
        }
        if self.required and self._pad.latest:
            otherwise = self.tr("If you did, call the operator, who can allow it with {keys}.")
            otherwise = otherwise.format(keys=as_on_the_keyboard(ALLOW_KEYS))
            self.say(f"{requests[self.required]}\n{otherwise}", "warning")
            self.arrived = self._pad.latest.input
            self.changed.emit()
