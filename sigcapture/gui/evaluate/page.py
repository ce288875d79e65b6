"""Runs an evaluation of the open study, and saves its report and its scores."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from sigcapture.evaluation.bench import Evaluation
from sigcapture.evaluation.reporting.overview import description_of
from sigcapture.evaluation.reporting.report import write_report
from sigcapture.evaluation.reporting.score_files import (
    LAYOUTS,
    score_files,
    suffix_for,
    write_scores,
)
from sigcapture.gui.dialogs import ask_where_to_save
from sigcapture.gui.evaluate.options import Options, in_language
from sigcapture.gui.evaluate.results import Outcome, Results, outcome_of
from sigcapture.gui.no_study import no_study
from sigcapture.gui.tasks import JobBar, in_background
from sigcapture.gui.theme import WIDE
from sigcapture.gui.widgets import Button, column, empty_state, label, open_menu, row
from sigcapture.gui.workspace import Workspace
from sigcapture.model.errors import InputError
from sigcapture.study.reader import Study


class EvaluatePage(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.evaluation: Evaluation | None = None
        self._workspace = workspace
        self._study: Study | None = None
        self._run_number = self._withdrawn = 0
        start = Button(self.tr("Evaluate"), self.run, "primary", "play")
        self.options = Options(workspace.notice.complain)
        # Its own, so that other pages' jobs neither cancel an evaluation nor wait for it.
        self.jobs = JobBar()
        self.results = Results()
        self._description = label(role="muted", wrap=True)
        # A list's or a corpus's name must not widen the window.
        self._description.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._report = Button(self.tr("Save report…"), self._ask_for_report)
        self._scores = Button(self.tr("Save scores…"), self._offer_layouts)
        self._no_study, self._content = no_study(workspace), QWidget()
        self._no_results = empty_state(
            self.tr("How often do the matchers err on this study?"),
            self.tr("Choose a protocol and the matchers. All are measured on the same trials."),
            Button(self.tr("Evaluate"), self.run, "primary", "play"),
        )
        self._waiting = empty_state(
            self.tr("Putting the trials to the matchers"),
            self.tr("You can use the other pages meanwhile."),
        )
        title = row(label(self.tr("Evaluate"), "title"), (self._description, 1), gap=WIDE)
        heading = row((title, 1), self._report, self._scores, start)
        body = (self._no_results, 1), (self._waiting, 1), (self.results, 1)
        self._content.setLayout(column(heading, self.options, self.jobs, *body))
        self.addWidget(self._no_study)
        self.addWidget(self._content)
        self.results.case_chosen.connect(partial(workspace.page_requested.emit, "compare"))
        workspace.changed.connect(self._study_changed)
        self._show(None)

    def run(self) -> None:
        if self._study is None:
            return
        self._workspace.notice.hide()
        try:
            job = self.options.job(self._study)
        except InputError as error:
            self._workspace.notice.say(str(error), "warning")
            return
        self._run_number += 1
        number = self._run_number

        def done(outcome: Outcome) -> None:
            if number == self._run_number:
                self._show(outcome)

        def failed(cause: str) -> None:
            if number == self._run_number:
                self._workspace.notice.say(cause, "warning")
                self._show_body(is_running=False)

        self.jobs.run(
            self.tr("Evaluating"), lambda progress: outcome_of(job(progress)), done, failed
        )
        self._show_body(is_running=True)

    def save_report(self, path: Path) -> None:
        def write(evaluation: Evaluation) -> list[Path]:
            write_report(evaluation, path, overwrite=True)
            return [path]

        self._save(write)

    def save_scores(self, layout: str, path: Path) -> None:
        taken = self.tr("These scores also need {name}, which already exists. Choose another name.")

        def write(evaluation: Evaluation) -> list[Path]:
            # The dialog has asked about the chosen name only.
            for file in score_files(evaluation, path, layout).keys() - {path}:
                if file.exists():
                    raise InputError(taken.format(name=file.name))
            return write_scores(evaluation, path, layout, overwrite=True)

        self._save(write)

    def showEvent(self, event: QShowEvent) -> None:
        self._study_changed()

    def _study_changed(self) -> None:
        study = self._workspace.study
        withdrawn = len(study.identities.withdrawn) if study else 0
        # Scores of someone who has withdrawn must be neither shown nor saved.
        if study is not self._study or withdrawn != self._withdrawn:
            self._study, self._withdrawn = study, withdrawn
            self._run_number += 1
            self.jobs.cancel()
            self._show(None)
        self.setCurrentWidget(self._content if study else self._no_study)
        if study and self.isVisible():
            self.options.suit(study)

    def _show(self, outcome: Outcome | None) -> None:
        self.evaluation = evaluation = outcome.evaluation if outcome else None
        self._description.setText(description_of(evaluation, in_language) if evaluation else "")
        if outcome:
            self.results.show_outcome(outcome)
        self._show_body(is_running=False)
        for button in (self._report, self._scores):
            button.setEnabled(outcome is not None)

    def _show_body(self, is_running: bool) -> None:
        """Earlier results stay until there are new ones."""
        has_results = self.evaluation is not None
        self.results.setVisible(has_results)
        self._waiting.setVisible(is_running and not has_results)
        self._no_results.setVisible(not is_running and not has_results)

    def _ask_for_report(self) -> None:
        ask_where_to_save(self, self.tr("Save the report"), "evaluation.html", self.save_report)

    def _offer_layouts(self) -> None:
        menu = QMenu(self)
        is_listed = self.evaluation is not None and self.evaluation.trials.listed_order is not None
        for layout, summary in LAYOUTS.items():
            if is_listed or layout != "list":
                menu.addAction(in_language(summary), partial(self._ask_for_scores, layout))
        menu.aboutToHide.connect(menu.deleteLater)
        open_menu(menu, self._scores)

    def _ask_for_scores(self, layout: str) -> None:
        name = f"scores{suffix_for(layout)}"
        ask_where_to_save(self, self.tr("Save the scores"), name, partial(self.save_scores, layout))

    def _save(self, write: Callable[[Evaluation], list[Path]]) -> None:
        notice = self._workspace.notice

        def done(paths: list[Path]) -> None:
            names = ", ".join(path.name for path in paths)
            words = self.tr("Saved {names} in {folder}")
            notice.say(words.format(names=names, folder=paths[0].parent), "good")

        if evaluation := self.evaluation:
            in_background(self, partial(write, evaluation), done, notice.complain)
