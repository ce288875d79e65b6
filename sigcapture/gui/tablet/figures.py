"""A row of named values."""

from collections.abc import Iterable

from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from sigcapture.gui.widgets import column, label, row

UNKNOWN = "–"


class Figures(QWidget):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role
        self._values: dict[str, QLabel] = {}

    def set_captions(self, *captions: str) -> None:
        self._values = {caption: label(UNKNOWN, self._role) for caption in captions}
        self.setLayout(cells := row())
        for caption, value in self._values.items():
            name = label(caption, "muted", wrap=True)
            cells.addLayout(column(name, value, gap=0), 1)
            value.setAccessibleDescription(caption)
            # Or the columns would shift as the numbers change.
            for text in (name, value):
                text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_values(self, texts: Iterable[str] = ()) -> None:
        """In the captions' order. Those left out are unknown."""
        remaining = iter(texts)
        for value in self._values.values():
            value.setText(next(remaining, UNKNOWN))

    def values(self) -> dict[str, str]:
        return {caption: value.text() for caption, value in self._values.items()}
