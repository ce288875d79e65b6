"""Chooses what the comparison view is given."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigcapture.gui.compare.picker import Picker
from sigcapture.gui.compare.sources import Case, Loaded, full_name_of, load_case
from sigcapture.gui.compare.view import ComparisonView
from sigcapture.gui.dialogs import ask_where_to_save
from sigcapture.gui.latest import Latest
from sigcapture.gui.model_choice import ModelChoice
from sigcapture.gui.notice import Notice
from sigcapture.gui.theme import WIDE
from sigcapture.gui.widgets import STRETCH, Button, choice, column, empty_state, label, row
from sigcapture.gui.workspace import Workspace
from sigcapture.matching import MATCHERS

_PICKERS_WIDTH, _MOST_NOTES = 232, 4


class ComparePage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._is_stale = True
        self._loading = Latest(self)
        self.questioned = Picker(self.tr("Questioned"), several=False)
        self.references = Picker(self.tr("References"), several=True)
        named = self.tr("Matcher: {name}")
        self.matcher = choice(self.tr("Matcher"), ((named.format(name=n), n) for n in MATCHERS))
        self.model = ModelChoice(workspace.notice.complain)
        self.view = ComparisonView()
        self.notes = Notice(closable=True)
        self._save = Button(self.tr("Save as PDF…"), self._ask_where)
        self._empty = empty_state(
            self.tr("Choose what to compare"),
            self.tr("One questioned signature, and at least one that is known to be genuine."),
            Button(self.tr("Questioned file…"), self.questioned.ask_for_files, "primary", "folder"),
            Button(self.tr("Reference files…"), self.references.ask_for_files, "", "folder"),
            Button(self.tr("Open a study…"), workspace.ask_to_open),
        )
        self._states = QStackedWidget()
        self._states.addWidget(self._empty)
        self._states.addWidget(self.view)
        pickers = QWidget()
        pickers.setFixedWidth(_PICKERS_WIDTH)
        pickers.setLayout(column(self.questioned, self.references, gap=WIDE))
        title = label(self.tr("Compare"), "title")
        heading = row(title, STRETCH, self.matcher, self.model, self._save)
        result = column(self.notes, (self._states, 1))
        self.setLayout(column(heading, (row(pickers, (result, 1), gap=WIDE), 1), gap=12))
        for signal in (
            self.questioned.changed,
            self.references.changed,
            self.matcher.currentIndexChanged,
        ):
            signal.connect(self._compare)
        self.model.changed.connect(self._use_model)
        self.view.changed.connect(lambda: self._save.setEnabled(bool(self.view.examination)))
        self.view.saved.connect(self._report_saved)
        self.view.not_saved.connect(workspace.notice.complain)
        workspace.changed.connect(self._study_changed)
        self.view.clear()

    def present(self, case: Case) -> None:
        if self._is_stale:
            self._offer()
        self.questioned.choose([case.questioned])
        self.references.choose(case.references)
        self.model.use(case.model)
        self._use_matcher(case.matcher)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._study_changed()

    def _study_changed(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._offer()
            self._compare()

    def _offer(self) -> None:
        self._is_stale = False
        self.questioned.offer(self._workspace.study)
        self.references.offer(self._workspace.study)

    def _use_model(self) -> None:
        self._use_matcher(
            self.model.model.matcher if self.model.model else self.matcher.currentData()
        )

    def _use_matcher(self, name: str) -> None:
        with QSignalBlocker(self.matcher):
            self.matcher.setCurrentIndex(self.matcher.findData(name))
        self._compare()

    def _compare(self) -> None:
        questioned, references = self.questioned.chosen(), self.references.chosen()
        self.notes.hide()
        self._states.setCurrentWidget(self.view if questioned and references else self._empty)
        if not questioned or not references:
            self._loading.forget()
            self.view.clear()
            return
        # Until the new verdict is there, a PDF would be of the one before.
        self._save.setEnabled(False)
        study, matcher = self._workspace.study, self.matcher.currentData()
        case = Case(questioned[0], references, matcher, self.model.model_for(matcher))
        names = [full_name_of(study, source) for source in (*questioned, *references)]
        self._loading.run(
            partial(load_case, study, case),
            partial(self._show, case, names),
            lambda cause: self.view.clear(cause, "bad"),
        )

    def _show(self, case: Case, names: list[str], loaded: Loaded) -> None:
        self.view.compare(loaded.questioned, loaded.references, case.matcher, case.model, names)
        if not loaded.notices:
            return
        # The options that a notice ends with are those of the commands and of Import.
        lines = [notice.partition("; ")[0] for notice in loaded.notices[:_MOST_NOTES]]
        if (more := len(loaded.notices) - _MOST_NOTES) > 0:
            lines.append(self.tr("{count} more notes.").format(count=more))
        self.notes.say("\n".join([*lines, self.tr("To read a file in another way, import it.")]))

    def _ask_where(self) -> None:
        ask_where_to_save(
            self, self.tr("Save the comparison"), "comparison.pdf", self.view.save_pdf
        )

    def _report_saved(self, path: Path) -> None:
        self._workspace.notice.say(self.tr("Saved {path}").format(path=path), "good")
