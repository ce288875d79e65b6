"""The screen that is signed on, for an attempt and for an enrolment alike."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent

from sigcapture.gui.kiosk.public.fading_pad import FadingPad
from sigcapture.gui.pad_window import PadWindow
from sigcapture.kiosk.station import is_usable
from sigcapture.model.device import Input
from sigcapture.model.signature import Signature

# Longer than a signer stops to think, or half a signature would count as a failed attempt.
_REST_SECONDS = 5.0


class SigningScreen(PadWindow):
    signed = Signal(Signature)
    cancelled = Signal()
    mouse_used = Signal()

    def __init__(self) -> None:
        super().__init__(FadingPad(), "large")
        self.escape.setEnabled(False)
        self.cancel = self.add_button("", self.cancelled.emit)
        self.clear = self.add_button("", self.pad.clear)
        self.done = self.add_button("", self._hand_in, "large-primary")
        self.pad.set_pen_required(True)
        self.pad.rest_seconds = _REST_SECONDS
        self.pad.began.connect(self._offer_buttons)
        self.pad.cleared.connect(self._offer_buttons)
        self.pad.rested.connect(self._take_after_rest)
        self.pad.refused.connect(self._refuse)

    def invite(self, instruction: str, hint: str = "") -> None:
        self.instruction.setText(instruction)
        self.hint.setText(hint or self.tr("The ink fades as you write, to keep it from onlookers."))
        self.cancel.show_as(self.tr("Cancel"))
        self.clear.show_as(self.tr("Clear"))
        self.done.show_as(self.tr("Done"))
        self.cancel.setEnabled(True)
        self.pad.clear()
        self.pad.set_frozen(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pad.clear()

    def _offer_buttons(self) -> None:
        for button in (self.clear, self.done):
            button.setEnabled(self.pad.recorder.inked > 0)

    def _take_after_rest(self) -> None:
        if signature := self.pad.signature():
            # A stray touch is nobody's attempt.
            self._hand_in() if is_usable(signature) else self.pad.clear()

    def _hand_in(self) -> None:
        if signature := self.pad.signature():
            self.pad.set_frozen(True)
            self.pad.clear()
            self.cancel.setEnabled(False)
            self.signed.emit(signature)

    def _refuse(self) -> None:
        if self.pad.latest and self.pad.latest.input is Input.MOUSE:
            self.mouse_used.emit()
        else:
            self.hint.setText(self.tr("Please use the pen."))
