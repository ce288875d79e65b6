"""What the operator can say about the files that they do not say themselves."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QTabWidget, QWidget

from sigcapture.exchange.importing.incoming import ImportRequest
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.table import FORMATS
from sigcapture.gui.theme import WIDE
from sigcapture.gui.widgets import STRETCH, Item, choice, column, decimal_box, form, label
from sigcapture.model.errors import InputError


class ImportSettings(QTabWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        own = self.tr("As the files say")
        readable = [(each.title, name) for name, each in FORMATS.items() if each.reads]
        self.format = choice("", [(self.tr("Recognise it"), None), *readable])
        self.whose = choice(
            "",
            [
                (own, "own"),
                (self.tr("One person in each folder"), "folder"),
                (self.tr("All by one person"), "one"),
                (self.tr("By a pattern of names"), "pattern"),
            ],
        )
        self.writer = QLineEdit(placeholderText=self.tr("A code, and not a name"))
        self.pattern = QLineEdit(placeholderText="{writer}/{kind}_{number}")
        self.corpus = QLineEdit(placeholderText=own)
        self.flip_y = QCheckBox(self.tr("Turn them the other way up"))
        self.shareable = QCheckBox(self.tr("Their terms allow sharing"))
        units = {"s": self.tr("Seconds"), "ms": self.tr("Milliseconds")}
        units |= {"us": self.tr("Microseconds"), "ns": self.tr("Nanoseconds")}
        self.time_unit = choice("", [(own, None), *((text, unit) for unit, text in units.items())])
        marks = [(self.tr("Point"), "."), (self.tr("Comma"), ",")]
        self.decimal = choice("", [(own, None), *marks])
        self.columns = QLineEdit(placeholderText="x,y,t,-,p")
        self.rate = decimal_box("", 0, 100_000, 1, self.tr(" Hz"))
        self.per_mm, self.pressure_max = decimal_box("", 0, 1e6, 3), decimal_box("", 0, 1e9, 0)
        self._main = {
            "--format": (self.tr("Format"), self.format),
            "--writer": (self.tr("Whose"), self.whose),
            "label": (self.tr("Label"), self.writer),
            "--names": (self.tr("Pattern"), self.pattern),
            "--corpus": (self.tr("Corpus"), self.corpus),
        }
        self._more = {
            "--columns": (self.tr("Columns"), self.columns),
            "--time-unit": (self.tr("Unit of time"), self.time_unit),
            "--rate": (self.tr("Rate, if no times"), self.rate),
            "--per-mm": (self.tr("Units in a mm"), self.per_mm),
            "--pressure-max": (self.tr("Full pressure"), self.pressure_max),
            "--decimal": (self.tr("Decimal mark"), self.decimal),
        }
        self._form = form(*self._main.values())
        hint = label(self.tr("Without this, exports leave these signers out."), "muted", wrap=True)
        self._add_tab(self.tr("General"), self._form, self.flip_y, self.shareable, hint)
        self._add_tab(self.tr("Columns and units"), form(*self._more.values()))
        self.setAccessibleName(self.tr("Settings"))
        self._watch(own)
        self._show_what_applies()

    def request(self, sources: Sequence[Path]) -> ImportRequest:
        options = ReadOptions(
            self.format.currentData(),
            self.rate.value() or None,
            self.time_unit.currentData(),
            self.flip_y.isChecked(),
            self.columns.text().strip() or None,
            self.per_mm.value() or None,
            self.pressure_max.value() or None,
            self.decimal.currentData(),
        )
        whose, writer = self.whose.currentData(), self.writer.text().strip()
        if whose == "one" and not writer:
            # Any label of ours would also be that of the next person who is imported so.
            raise InputError(self.tr("Give this person a label, such as P1."))
        pattern = self.pattern.text().strip() or self.pattern.placeholderText()
        return ImportRequest(
            list(sources),
            options,
            self.corpus.text().strip() or None,
            writer if whose == "one" else None,
            {"folder": "{writer}/*", "pattern": pattern}.get(whose),
            self.shareable.isChecked(),
        )

    def in_its_words(self, message: str) -> str:
        """Messages name the command's options; here they name the fields."""
        names = {option: name for option, (name, _) in (self._main | self._more).items()}
        names |= {"--flip-y": self.flip_y.text(), "--keep-y": self.tr("They are the right way up")}
        names["--shareable"] = self.shareable.text()
        message = message.replace("--writer and --names", "--writer")
        return re.sub(
            r"--[a-z-]+", lambda m: f"“{names[m[0]]}”" if m[0] in names else m[0], message
        )

    def _add_tab(self, title: str, *items: Item) -> None:
        page = QWidget()
        page.setLayout(layout := column(*items, STRETCH))
        layout.setContentsMargins(0, WIDE, 0, 0)
        self.addTab(page, title)

    def _watch(self, unset: str) -> None:
        def announce(*_: object) -> None:
            self._show_what_applies()
            self.changed.emit()

        for box in (self.format, self.whose, self.time_unit, self.decimal):
            box.currentIndexChanged.connect(announce)
        for line in (self.writer, self.pattern, self.corpus, self.columns):
            line.setAcceptDrops(False)
            line.textChanged.connect(announce)
        for number in self.findChildren(QDoubleSpinBox):
            number.setSpecialValueText(unset)
            number.valueChanged.connect(announce)
        self.flip_y.toggled.connect(announce)

    def _show_what_applies(self) -> None:
        self._form.setRowVisible(self.writer, self.whose.currentData() == "one")
        self._form.setRowVisible(self.pattern, self.whose.currentData() == "pattern")
