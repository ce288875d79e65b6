"""The consent text, and its translations."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from sigcapture.gui.widgets import choice, column, label, row
from sigcapture.model.languages import LANGUAGES
from sigcapture.study.protocol import Protocol


class ConsentEditor(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        names = {"": self.tr("Main text"), **LANGUAGES}
        self.texts = {code: QPlainTextEdit(tabChangesFocus=True) for code in names}
        pages = QStackedWidget()
        for code, text in self.texts.items():
            text.setAccessibleName(names[code])
            text.textChanged.connect(self.changed)
            if code:
                text.setPlaceholderText(self.tr("If this is empty, the main text is shown."))
            pages.addWidget(text)
        which = choice(self.tr("Language of the text"), ((v, k) for k, v in names.items()))
        which.currentIndexChanged.connect(pages.setCurrentIndex)
        advice = self.tr(
            "Put in the text that your ethics board approved. If it changes, everyone is asked "
            "again at their next visit."
        )
        self.setLayout(column(row((label(advice, "muted", wrap=True), 1), which), (pages, 1)))

    def fill(self, protocol: Protocol) -> None:
        for code, text in self.texts.items():
            text.setPlainText(protocol.consent_in.get(code, "") if code else protocol.consent)

    def fields(self) -> dict[str, object]:
        texts = {code: text.toPlainText() for code, text in self.texts.items()}
        translations = {code: text for code, text in texts.items() if code and text.strip()}
        return {"consent": texts[""], "consent_in": translations}
