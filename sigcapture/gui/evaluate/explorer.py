"""The plots, the rates at a threshold of the user's choosing, and the errors that it makes."""

from collections.abc import Mapping
from typing import TypeAlias

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QListWidget, QListWidgetItem, QWidget

from sigcapture.evaluation.bench import Evaluation
from sigcapture.evaluation.reporting.outlook import Outlook
from sigcapture.evaluation.reporting.tables import ATTACKS, percent
from sigcapture.gui.compare.sources import full_name_of
from sigcapture.gui.evaluate.error_list import ErrorList
from sigcapture.gui.evaluate.options import in_language
from sigcapture.gui.evaluate.plots import Plots
from sigcapture.gui.theme import GAP, TIGHT, theme
from sigcapture.gui.widgets import STRETCH, Button, column, label, plain_tip, row
from sigcapture.model.arrays import Ints

Outlooks: TypeAlias = Mapping[str, Outlook]
"""By matcher."""

_LISTED = 100
_LISTS_WIDTH = 270


class Explorer(QWidget):
    trial_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Evaluation, Outlooks, str, str] | None = None
        self.plots = Plots()
        self.threshold = QDoubleSpinBox(decimals=3, prefix=self.tr("Threshold: "))
        self.threshold.setRange(-9999, 9999)
        self.threshold.setKeyboardTracking(False)
        self.threshold.setAccessibleName(self.tr("Threshold"))
        self.false_accepts = ErrorList(self.tr("Forgeries accepted"))
        self.false_rejects = ErrorList(self.tr("Genuine signatures rejected"))
        self.accepts, self.rejects = label(role="heading"), label(role="heading")
        for errors in (self.false_accepts, self.false_rejects):
            for signal in (errors.itemClicked, errors.itemActivated):
                signal.connect(self._choose)
        hint = label(self.tr("Worst first. Click one to compare it."), "muted")
        lists = QWidget()
        lists.setFixedWidth(_LISTS_WIDTH)
        parts = self.accepts, self.false_accepts, self.rejects, self.false_rejects, hint
        lists.setLayout(column(*parts, gap=TIGHT))
        setting = row(
            STRETCH,
            self.threshold,
            Button(self.tr("At equal error"), self._to_equal_error),
            Button(self.tr("At the model's threshold"), self._to_model),
        )
        self.setLayout(row((column((self.plots, 1), setting), 1), lists, margin=GAP))
        self.threshold.valueChanged.connect(self.set_threshold)
        self.plots.dragged.connect(self.set_threshold)
        theme.changed.connect(self._plot)

    def explore(
        self, evaluation: Evaluation, outlooks: Outlooks, matcher: str, attack: str
    ) -> None:
        self._shown = evaluation, outlooks, matcher, attack
        edges = outlooks[matcher].histogram.edges
        self.threshold.setSingleStep(max((edges[1] - edges[0]) / 2, 0.001))
        self._plot()
        self._to_equal_error()

    def set_threshold(self, threshold: float) -> None:
        if self._shown is None:
            return
        evaluation, outlooks, matcher, _ = self._shown
        with QSignalBlocker(self.threshold):
            self.threshold.setValue(threshold)
        point, errors = (
            outlooks[matcher].rates_at(threshold),
            outlooks[matcher].errors_at(threshold),
        )
        self.plots.show_point(point)
        figures = outlooks[matcher].figures
        accepts = percent(point.false_accepts, figures.impostor_signatures)
        rejects = percent(point.false_rejects, figures.genuine_signatures)
        self.accepts.setText(self.tr("False accepts: {}").format(accepts))
        self.rejects.setText(self.tr("False rejects: {}").format(rejects))
        for listing, trials in zip((self.false_accepts, self.false_rejects), errors, strict=True):
            self._list(listing, trials[:_LISTED], evaluation, matcher)

    def _list(
        self, listing: QListWidget, found: Ints, evaluation: Evaluation, matcher: str
    ) -> None:
        study, trials = evaluation.study, evaluation.trials
        listing.clear()
        for trial in found.tolist():
            take = trials.takes[trials.questioned[trial]]
            name = full_name_of(study, take, with_visit=False)
            if (claimed := trials.signers[trials.signer[trial]]) != take["owner"].decode():
                name = self.tr("{name} as {signer}").format(name=name, signer=study.label(claimed))
            entry = QListWidgetItem(f"{evaluation.scores[matcher][trial]:.2f}  {name}", listing)
            entry.setToolTip(plain_tip(name))
            entry.setData(Qt.ItemDataRole.UserRole, trial)

    def _choose(self, entry: QListWidgetItem) -> None:
        self.trial_chosen.emit(entry.data(Qt.ItemDataRole.UserRole))

    def _plot(self) -> None:
        if self._shown:
            _, outlooks, matcher, attack = self._shown
            self.plots.show_outlooks(outlooks, matcher, in_language(ATTACKS[attack]))

    def _to_equal_error(self) -> None:
        if self._shown:
            _, outlooks, matcher, _ = self._shown
            self.set_threshold(outlooks[matcher].figures.eer_threshold)

    def _to_model(self) -> None:
        if self._shown:
            evaluation, _, matcher, _ = self._shown
            self.set_threshold(evaluation.models[matcher].accept)
