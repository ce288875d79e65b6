"""The study's text, and three choices that begin unticked."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScroller, QWidget

from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, card, column, label, row, scrolling, tick_box
from sigcapture.model.signer import Consent
from sigcapture.study.protocol import Protocol

_TEXT_WIDTH = 900


class ConsentScreen(QWidget):
    answered = Signal(Consent)

    def __init__(self, protocol: Protocol, language: str) -> None:
        super().__init__()
        self._version = protocol.consent_version
        self._language = language if language in protocol.consent_in else ""
        statements = (
            self.tr("My signatures may be recorded for this study."),
            self.tr("My signature may be shown to participants who will imitate it."),
            self.tr("My signatures may be shared with other researchers."),
        )
        choices = [tick_box(statement, role="large") for statement in statements]
        self.recorded, self.shown, self.shared = choices
        self.agree = Button(self.tr("Continue"), lambda: self._answer(True), "large-primary")
        self.decline = Button(self.tr("No, thank you"), lambda: self._answer(False), "large")
        self.agree.setEnabled(False)
        self.recorded.toggled.connect(self.agree.setEnabled)
        words = label(protocol.consent_in.get(language, protocol.consent), wrap=True)
        words.setStyleSheet("font-size: 17px")
        text = scrolling(card(words, STRETCH))
        QScroller.grabGesture(text.viewport(), QScroller.ScrollerGestureType.LeftMouseButtonGesture)
        heading = label(
            self.tr("Please read this, and tick what you agree to."), "instruction", True
        )
        buttons = row(self.decline, STRETCH, self.agree)
        page = QWidget()
        page.setMaximumWidth(_TEXT_WIDTH)
        page.setLayout(column(heading, (text, 1), column(*choices, gap=0), buttons, gap=WIDE))
        self.setLayout(row(STRETCH, (page, 100), STRETCH, margin=MARGIN))

    def _answer(self, agreed: bool) -> None:
        boxes = self.recorded, self.shown, self.shared
        recorded, shown, shared = (agreed and box.isChecked() for box in boxes)
        self.answered.emit(Consent(recorded, shown, shared, self._version, self._language))
