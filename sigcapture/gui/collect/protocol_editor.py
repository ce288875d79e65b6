"""The protocol as a form, with a preview of what it asks of each participant."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from sigcapture.gui.collect.consent_editor import ConsentEditor
from sigcapture.gui.collect.step_editor import EntryList, VisitCard
from sigcapture.gui.collect.wording import schedule_html
from sigcapture.gui.dialogs import ask_for_file, ask_where_to_save
from sigcapture.gui.notice import Notice
from sigcapture.gui.theme import GAP, WIDE
from sigcapture.gui.widgets import (
    STRETCH,
    Button,
    Item,
    card,
    choice,
    column,
    decimal_box,
    form,
    label,
    number_box,
    row,
    scrolling,
)
from sigcapture.model.errors import SigcaptureError
from sigcapture.storage.outputs import write_output
from sigcapture.study.protocol import Detail, Protocol
from sigcapture.study.protocol_file import BUILT_IN, load_protocol, protocol_text, validated

_PREVIEW_WIDTH = 340


class ProtocolEditor(QWidget):
    accepted = Signal(object)
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.protocol: Protocol | None = None
        """What the form says, if that is valid."""
        self._details_as_loaded: tuple[Detail, ...] = ()
        built_in = ((load_protocol(name).name, name) for name in BUILT_IN)
        self.template = choice(self.tr("Start from"), [(self.tr("Start from…"), None), *built_in])
        self.name = QLineEdit(maxLength=80)
        self.ink = choice("", [(self.tr("Shown"), "visual"), (self.tr("Hidden (blind)"), "blind")])
        inputs = self.tr("Pen"), self.tr("Finger"), self.tr("Mouse"), self.tr("Any")
        self.input = choice("", zip(inputs, ("pen", "finger", "mouse", "any"), strict=True))
        self.box_width = decimal_box("", 20, 400, 1, " mm")
        self.box_height = decimal_box("", 10, 300, 1, " mm")
        self.seed = number_box("", 0, 2**31 - 1)
        self.consent, self.details = ConsentEditor(), QPlainTextEdit(tabChangesFocus=True)
        self.details.setPlaceholderText(self.tr("One a line, such as\nOccupation: student, staff"))
        self.details.setMaximumHeight(110)
        self.visits = EntryList(VisitCard, GAP)
        self.preview, self.notice = label(wrap=True), Notice()
        self.preview.setTextFormat(Qt.TextFormat.RichText)
        self.use = Button(
            self.tr("Use this protocol"), lambda: self.accepted.emit(self.protocol), "primary"
        )
        self.cancel = Button(self.tr("Cancel"), self.cancelled.emit)
        self._save = Button(self.tr("Save as a file…"), self._ask_to_save)
        preview = scrolling(card(label(self.tr("Schedule"), "heading"), self.preview, STRETCH))
        preview.setFixedWidth(_PREVIEW_WIDTH)
        opening = Button(self.tr("Open a file…"), self._ask_to_open)
        bottom = row(self.template, opening, self._save, STRETCH, self.cancel, self.use)
        body = row((self._tabs(), 1), preview, gap=WIDE)
        self.setLayout(column((body, 1), self.notice, bottom))
        self.template.activated.connect(lambda: self.load(self.template.currentData()))
        for signal in (
            *(each.textChanged for each in (self.name, self.details)),
            *(each.currentIndexChanged for each in (self.ink, self.input)),
            *(each.valueChanged for each in (self.box_width, self.box_height, self.seed)),
            self.visits.changed,
            self.consent.changed,
        ):
            signal.connect(self._read)

    def load(self, source: str | Path | None) -> None:
        try:
            if source:
                # A built-in text is only an example, and must not replace an approved one.
                self.edit(load_protocol(source), with_consent=source not in BUILT_IN)
        except SigcaptureError as error:
            self.notice.complain(str(error))
        self.template.setCurrentIndex(0)

    def edit(self, protocol: Protocol, with_consent: bool = True) -> None:
        self.name.setText(protocol.name)
        if with_consent:
            self.consent.fill(protocol)
        self.ink.setCurrentIndex(self.ink.findData(protocol.ink))
        self.input.setCurrentIndex(self.input.findData(protocol.input))
        self.box_width.setValue(protocol.box_width_mm)
        self.box_height.setValue(protocol.box_height_mm)
        self.seed.setValue(protocol.seed)
        self._details_as_loaded = protocol.details
        self.details.setPlainText("\n".join(map(_as_line, protocol.details)))
        with QSignalBlocker(self.visits):
            self.visits.fill([visit.model_dump(mode="json") for visit in protocol.visits])
        self._read()

    def save_to(self, path: Path) -> None:
        try:
            if self.protocol:
                write_output(path, protocol_text(self.protocol).encode())
                self.notice.say(self.tr("Saved as {path}").format(path=path), "good")
        except SigcaptureError as error:
            self.notice.complain(str(error))

    def _tabs(self) -> QTabWidget:
        another = {"gap_days": 7, "steps": [{"kind": "warm-up", "count": 2}, {"kind": "genuine"}]}
        add = Button(self.tr("Visit"), lambda: self.visits.add(another), "quiet", "plus")
        conditions = form(
            (self.tr("Name"), self.name),
            (self.tr("Ink"), self.ink),
            (self.tr("Required input"), self.input),
            (self.tr("Box width"), self.box_width),
            (self.tr("Box height"), self.box_height),
            (self.tr("Seed for assigning forgers"), self.seed),
            (self.tr("More details to ask for"), self.details),
        )
        pages: dict[str, list[Item]] = {
            self.tr("Visits"): [self.visits, row(add, STRETCH), STRETCH],
            self.tr("Conditions"): [conditions, STRETCH],
            self.tr("Consent"): [(self.consent, 1)],
        }
        tabs = QTabWidget()
        for title, items in pages.items():
            tabs.addTab(scrolling(column(*items, margin=GAP)), title)
        return tabs

    def _read(self) -> None:
        for number, visit in enumerate(self.visits.entries, start=1):
            if isinstance(visit, VisitCard):
                visit.set_number(number)
        # A loaded detail may have a comma in a choice, which a typed line cannot say.
        loaded = {_as_line(detail): detail for detail in self._details_as_loaded}
        lines = filter(str.strip, self.details.toPlainText().splitlines())
        fields = {
            "name": self.name.text(),
            **self.consent.fields(),
            "ink": self.ink.currentData(),
            "input": self.input.currentData(),
            "box_width_mm": self.box_width.value(),
            "box_height_mm": self.box_height.value(),
            "seed": self.seed.value(),
            "details": [loaded.get(line) or _from_line(line) for line in lines],
            "visits": self.visits.fields(),
        }
        try:
            self.protocol = validated(fields)
            self.preview.setText(schedule_html(self.protocol))
            self.notice.hide()
        except SigcaptureError as error:
            self.protocol = None
            self.notice.say(str(error), "warning")
        self.use.setEnabled(self.protocol is not None)
        self._save.setEnabled(self.protocol is not None)

    def _ask_to_open(self) -> None:
        ask_for_file(self, self.tr("Open a protocol"), "TOML (*.toml)", self.load)

    def _ask_to_save(self) -> None:
        ask_where_to_save(self, self.tr("Save the protocol"), "protocol.toml", self.save_to)


def _as_line(detail: Detail) -> str:
    return f"{detail.name}: {', '.join(detail.choices)}" if detail.choices else detail.name


def _from_line(line: str) -> dict[str, object]:
    name, _, choices = line.partition(":")
    return {"name": name, "choices": list(filter(str.strip, choices.split(",")))}
