"""Says what the hardware check found, and saves its report."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from sigcapture.capture.check import Outcome, Step, Trial, judge
from sigcapture.capture.check_report import encode_report
from sigcapture.gui.dialogs import ask_where_to_save
from sigcapture.gui.icons import picture_of
from sigcapture.gui.notice import Notice
from sigcapture.gui.small_screens import ScrollIfNeeded, open_at_size
from sigcapture.gui.tablet.check_words import part_name, result_in_words, summary_of
from sigcapture.gui.tasks import in_background
from sigcapture.gui.theme import MARGIN, WIDE, colours
from sigcapture.gui.widgets import STRETCH, Button, card, column, label, row
from sigcapture.storage.outputs import write_output

_WIDTH, _ICON_PX = 720, 22
_ICONS = {
    Outcome.WORKS: ("good", "good"),
    Outcome.FAULTY: ("warning", "warning"),
    Outcome.ABSENT: ("info", "accent"),
    Outcome.UNTRIED: ("wait", "faint"),
}


class CheckResults(QDialog):
    def __init__(
        self,
        parent: QWidget,
        trials: Mapping[Step, Trial],
        system: Mapping[str, object],
        check_again: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.results = judge(trials)
        self._trials, self._system, self._check_again = trials, system, check_again
        self.heading, self.notice = label(summary_of(self.results), "title", wrap=True), Notice()
        self.notice.say(
            self.tr(
                "The report holds these results and the tablet's raw events, for whoever helps you "
                "with it. It holds no signature: only straight lines keep their shape."
            )
        )
        buttons = row(
            Button(self.tr("Check again"), self._again),
            STRETCH,
            Button(self.tr("Close"), self.reject),
            Button(self.tr("Save the report…"), self._ask_to_save, "primary"),
        )
        table = ScrollIfNeeded(card(self._table()))
        self.setLayout(
            column(self.heading, (table, 1), self.notice, buttons, gap=WIDE, margin=MARGIN)
        )
        self.setWindowTitle(self.tr("Hardware check"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ensurePolished()
        open_at_size(self, QSize(_WIDTH, self.heightForWidth(_WIDTH)))

    def save(self, path: Path) -> None:
        results = {
            str(part): {
                "outcome": result.outcome,
                **result.values,
                "findings": [finding.name.lower() for finding in result.findings],
                "words": result_in_words(part, result),
            }
            for part, result in self.results.items()
        }
        steps = {str(step): trial.events for step, trial in self._trials.items()}
        report = partial(encode_report, self._system, results, steps)
        saved = partial(self.notice.say, self.tr("Saved {path}").format(path=path), "good")
        in_background(
            self,
            lambda: write_output(path, report()),
            lambda _: saved(),
            self.notice.complain,
            saves=True,
        )

    def _again(self) -> None:
        self.reject()
        self._check_again()

    def _ask_to_save(self) -> None:
        ask_where_to_save(self, self.tr("Save the report"), "tablet-check.json", self.save)

    def _table(self) -> QGridLayout:
        table = QGridLayout()
        table.setSpacing(12)
        table.setColumnStretch(2, 1)
        for line, (part, result) in enumerate(self.results.items()):
            name, colour = _ICONS[result.outcome]
            mark, scaling = label(), self.devicePixelRatioF()
            mark.setPixmap(picture_of(name, getattr(colours(), colour), _ICON_PX, scaling))
            words = label(result_in_words(part, result), wrap=True)
            words.setAccessibleDescription(part_name(part))
            for place, cell in enumerate((mark, label(part_name(part), "heading"), words)):
                table.addWidget(cell, line, place)
        return table
