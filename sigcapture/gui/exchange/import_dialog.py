"""Shows what some files hold, as the settings would read them, and then imports them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QListWidget, QStackedWidget, QWidget

from sigcapture.exchange.importing.adding import ImportResult, import_into
from sigcapture.exchange.importing.incoming import Arrival, Findings, Incoming
from sigcapture.exchange.importing.labelling import UNNAMED
from sigcapture.exchange.importing.survey import Survey, survey
from sigcapture.formats.table import FORMATS
from sigcapture.gui.dialogs import ask_for_a_new_study, ask_for_files, ask_for_folder
from sigcapture.gui.exchange.dialog import ExchangeDialog
from sigcapture.gui.exchange.drops import FileDrops
from sigcapture.gui.exchange.import_settings import ImportSettings
from sigcapture.gui.exchange.specimen import Specimen
from sigcapture.gui.notice import Notice
from sigcapture.gui.theme import GAP
from sigcapture.gui.widgets import STRETCH, Button, column, empty_state, row
from sigcapture.gui.words import kind_name
from sigcapture.gui.workspace import Workspace
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress
from sigcapture.model.take import Kind
from sigcapture.study.writer import StudyWriter

_ACROSS, _SHOWN = 3, 6
_PREVIEWED, _MOST_REMARKS = 1000, 500
_TYPING_PAUSE_MS = 200


class ImportDialog(ExchangeDialog):
    def __init__(self, workspace: Workspace, parent: QWidget, sources: Sequence[Path]) -> None:
        super().__init__(workspace, parent)
        self.setWindowTitle(self.tr("Import signatures"))
        self._sources: list[Path] = []
        self._new_study: Path | None = None
        self.settings = ImportSettings()
        self._list = QListWidget()
        self._list.setAccessibleName(self.tr("Files and folders to import"))
        self._list.setFixedHeight(84)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._clear = Button(
            self.tr("Empty the list"), lambda: self._show_sources([]), "icon", "close"
        )
        self.specimens = [Specimen() for _ in range(_SHOWN)]
        self._previewed = Findings()
        self._is_way_up_settled = False
        self._turn = Button(self.tr("Turn them over"), self.settings.flip_y.toggle)
        self._keep = Button(self.tr("They are the right way up"), self._keep_way_up)
        self.way_up = Notice()
        self._way_up_question = QWidget()
        self._way_up_question.setLayout(column(self.way_up, row(STRETCH, self._keep, self._turn)))
        self._way_up_question.hide()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._look)
        self._views = self._preview_views()
        has_study = workspace.study is not None
        verb = self.tr("Import") if has_study else self.tr("Import into a new study…")
        self.arrange(self._left(), self._views, Button(verb, self._begin, "primary"))
        self.settings.changed.connect(self._settings_changed)
        self.settings.flip_y.toggled.connect(self._unsettle_way_up)
        FileDrops(self, self.add_sources)
        self.add_sources(sources)
        self.settings.format.setFocus()

    def add_sources(self, paths: Sequence[Path]) -> None:
        if not self.jobs.busy:
            self._show_sources([*dict.fromkeys([*self._sources, *paths])])

    def complain(self, text: str) -> None:
        super().complain(self.settings.in_its_words(text))

    def _left(self) -> QWidget:
        files = partial(ask_for_files, self, self.tr("Files to import"), self.add_sources)
        folder = partial(
            ask_for_folder, self, self.tr("A folder to import"), lambda p: self.add_sources([p])
        )
        buttons = row(
            Button(self.tr("Add files…"), files, "", "plus"),
            Button(self.tr("Add a folder…"), folder, "", "folder"),
            STRETCH,
            self._clear,
        )
        left = QWidget()
        left.setLayout(column(self._list, buttons, (self.settings, 1)))
        return left

    def _preview_views(self) -> QStackedWidget:
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for place, specimen in enumerate(self.specimens):
            grid.addWidget(specimen, *divmod(place, _ACROSS))
        found, views = QWidget(), QStackedWidget()
        found.setLayout(column(self.summary, (grid, 2), self._way_up_question, (self.remarks, 1)))
        titles = ", ".join(each.title for each in FORMATS.values() if each.reads)
        views.addWidget(empty_state(self.tr("Drop files, folders or zip archives here"), titles))
        views.addWidget(found)
        return views

    def _show_sources(self, sources: list[Path]) -> None:
        self._sources, self._is_way_up_settled = sources, False
        self._list.clear()
        self._list.addItems([path.name or str(path) for path in sources])
        self._views.setCurrentIndex(bool(sources))
        self._clear.setVisible(bool(sources))
        self._look()

    def _settings_changed(self) -> None:
        self.action.setEnabled(False)
        self._pause.start()

    def _look(self) -> None:
        self.summary.setText(self.tr("Reading…"))
        self._way_up_question.hide()
        self.way_up.hide()
        try:
            request = replace(self.settings.request(self._sources), keep_y=True)
        except InputError as error:
            self.refuse_preview(str(error))
            return
        self.preview(lambda p: survey(Incoming(request, p), _PREVIEWED, _SHOWN), self._show)

    def _show(self, found: Survey) -> None:
        counts = self.tr(
            "Signers: {signers:,} · genuine: {genuine:,} · forgeries: {forged:,}"
        ).format(
            signers=found.signers,
            genuine=found.kinds[Kind.GENUINE],
            forged=found.kinds[Kind.FORGERY],
        )
        if not found.is_complete:
            counts = self.tr("{counts} (in the first {count:,})").format(
                count=_PREVIEWED, counts=counts
            )
        self.summary.setText(counts if found.examples else self.tr("No signature could be read"))
        for specimen, arrival in zip_longest(self.specimens, found.examples):
            specimen.show_signature(arrival and arrival.signature)
            if arrival:
                specimen.set_caption(*self._caption(arrival))
        self._previewed = found.findings
        formats = ", ".join(FORMATS[name].title for name in found.formats)
        read_as = [self.tr("Read as {formats}.").format(formats=formats)] * bool(formats)
        self._show_findings(found.findings, read_as)
        self.action.setEnabled(bool(found.examples) and not self._pause.isActive())
        self._ask_which_way_up(found.findings)

    def _ask_which_way_up(self, findings: Findings) -> None:
        """Import waits for the answer."""
        if findings.upside_down and not self._is_way_up_settled:
            question = self.tr(
                "These signatures look upside down: the pen moves upward on the paper, and most "
                "people’s moves down. Look at them and choose, since it cannot be changed later."
            )
            self.way_up.say(question, "warning")
            self._way_up_question.show()
            self.action.setEnabled(False)

    def _unsettle_way_up(self) -> None:
        self._is_way_up_settled = False

    def _keep_way_up(self) -> None:
        self._is_way_up_settled = True
        self._look()

    def _caption(self, arrival: Arrival) -> tuple[str, str]:
        label, signature = arrival.label, arrival.signature
        time = self.tr("no time") if signature.t is None else self.tr("{seconds:.1f} s")
        facts = f"{kind_name(label.kind)} · {time.format(seconds=signature.duration)}"
        return arrival.path.name if label.corpus == UNNAMED else label.writer, facts

    def _show_findings(self, findings: Findings, first: Sequence[str] = ()) -> None:
        lines = [self.tr("Not imported: {cause}").format(cause=each) for each in findings.problems]
        lines += findings.notices.lines()
        lines += [self.tr("Passed over: {file}").format(file=each) for each in findings.passed_over]
        shown = [*first, *lines[:_MOST_REMARKS], *["…"] * (len(lines) > _MOST_REMARKS)]
        for folder in {str(path.parent / "_")[:-1] for path in self._sources if path.parent.name}:
            shown = [line.replace(folder, "") for line in shown]
        self.show_remarks(map(self.settings.in_its_words, shown))

    def _begin(self) -> None:
        if self.workspace.writer:
            self.import_to(None)
        elif self.workspace.study:
            self.complain(self.tr("This study is open for reading only."))
        else:
            ask_for_a_new_study(self, self.import_to)

    def import_to(self, new_study: Path | None) -> None:
        """Into the open study, unless a new one is named."""
        request = replace(self.settings.request(self._sources), keep_y=self._is_way_up_settled)
        writer = self.workspace.writer

        def work(progress: Progress) -> tuple[ImportResult, Findings]:
            incoming = Incoming(request, progress)
            if writer:
                return import_into(writer, incoming), incoming.findings
            with StudyWriter(new_study or "", create=True) as study:
                return import_into(study, incoming), incoming.findings

        self._new_study = new_study
        stopped = self.tr("Cancelled. What was imported stays, and importing again adds the rest.")
        self.run(self.tr("Importing"), work, lambda outcome: self._finish(*outcome), stopped)

    def _finish(self, result: ImportResult, findings: Findings) -> None:
        said = self.tr(
            "Signatures added: {added:,}. New signers: {signers:,}. Already there: {known:,}."
        ).format(added=result.added, signers=result.new_signers, known=result.already_there)
        if result.withdrawn:
            sentence = self.tr("{said} Left out after a withdrawal: {count:,}.")
            said = sentence.format(said=said, count=result.withdrawn)
        if self._new_study:
            self.workspace.open(self._new_study)
            self.action.show_as(self.tr("Import"))
        if findings.problems:
            sentence = self.tr("{said} Not imported, as listed above: {count:,}.")
            self.notice.say(sentence.format(said=said, count=len(findings.problems)), "warning")
            self._show_findings(findings)
            self._ask_which_way_up(findings)
        elif findings.notices.keys() - self._previewed.notices.keys():
            self.notice.say(self.tr("{said} See the remarks above.").format(said=said), "warning")
            self._show_findings(findings)
        else:
            self.workspace.notice.say(said, "good")
            self.accept()
