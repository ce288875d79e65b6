"""What the pages of the operator's window share: the open study, messages and long jobs."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from sigcapture.gui.dialogs import ask_for_a_new_study, ask_for_folder
from sigcapture.gui.notice import Notice
from sigcapture.gui.reminders import Reminders
from sigcapture.gui.settings import remember_study
from sigcapture.gui.tasks import JobBar, Result, in_background
from sigcapture.model.errors import SaveError, StudyInUseError
from sigcapture.model.progress import Progress

# The study's modules load h5py, so they are imported when a study is first opened.
if TYPE_CHECKING:
    from sigcapture.study.reader import Study
    from sigcapture.study.writer import StudyWriter


class Workspace(QObject):
    opened = Signal()
    changed = Signal()
    """Another study is open, or something in this one was saved."""
    page_requested = Signal(str, object)
    """A key of the page table, and something for that page's ``present`` or None."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.study: Study | None = None
        self.writer: StudyWriter | None = None
        """The same study, unless it could only be opened for reading."""
        self.to_copy: Study | None = None
        """The same study, for backups and exports, unless another program is writing to it."""
        self.notice = Notice(closable=True)
        self.reminders = Reminders(self)
        self.jobs = JobBar()
        self.guards: list[Callable[[], str]] = []
        """Each gives its reason why the study must stay open just now, or nothing."""
        self._window = window

    def ask_to_open(self) -> None:
        ask_for_folder(self._window, self.tr("Open a study's folder"), self.open)

    def ask_to_create(self) -> None:
        ask_for_a_new_study(self._window, partial(self.open, create=True))

    def ask_to_import(self, sources: Sequence[Path] = ()) -> None:
        from sigcapture.gui.exchange.import_dialog import ImportDialog

        if self.may_leave():
            ImportDialog(self, self._window, sources).open()

    def ask_to_export(self) -> None:
        from sigcapture.gui.exchange.export_dialog import ExportDialog

        if self.to_copy is None:
            # That program could take a withdrawal while the person is being exported.
            self.notice.complain(
                self.tr("Exporting needs an open study that no other program is writing to.")
            )
        elif self.may_leave():
            ExportDialog(self, self._window, self.to_copy).open()

    def take_dropped(self, paths: Sequence[Path]) -> None:
        """A study is opened, and anything else is offered for import."""
        from sigcapture.study.reader import holds_a_study

        if len(paths) == 1 and holds_a_study(paths[0]):
            self.open(paths[0])
        else:
            self.ask_to_import(paths)

    def open(self, path: Path, create: bool = False) -> None:
        self._start_opening(self.tr("Opening the study"), lambda _: path, create)

    def open_demo(self, folder: Path | None = None) -> None:
        def make(progress: Progress) -> Path:
            from sigcapture.exchange.demo import ensure_demo

            return ensure_demo(folder, progress)

        self._start_opening(self.tr("Writing the demo study"), make, create=False)

    def change(
        self,
        action: Callable[["StudyWriter"], Result],
        done: Callable[[Result], object] = lambda _: None,
    ) -> None:
        """Runs ``action`` off the GUI thread, and reports its failure."""
        if (writer := self.writer) is None:
            self.notice.complain(self.tr("This study is open for reading only."))
            return
        in_background(self, lambda: action(writer), *self._replies(done), saves=True)

    def run_job(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object] = lambda _: None,
    ) -> None:
        """A long change to the study, with progress. Even cancelled, it may have changed some."""
        self.jobs.run(title, work, *self._replies(done))

    def back_up(self, chosen: Path | None = None) -> None:
        """To the folder in use, if there is one and no other is chosen."""
        from sigcapture.exchange.backup import Backup, back_up, backups, folder_within

        def warn(backup: Backup) -> None:
            if backup.warning:
                said = self.tr("The backup in {folder} is complete and verified. {warning}")
                self.notice.say(said.format_map(vars(backup)), "warning")

        if (study := self.to_copy) and (chosen or backups(study)):
            self.run_job(
                self.tr("Backing up"),
                lambda progress: back_up(study, chosen and folder_within(study, chosen), progress),
                warn,
            )

    def may_leave(self) -> bool:
        """Says why not, if not."""
        if objection := next(filter(None, (guard() for guard in self.guards)), ""):
            self.notice.say(objection, "warning")
        return not objection

    def close(self) -> None:
        self.jobs.cancel()
        if writer := self.writer:
            # Behind the saves that are still waiting.
            in_background(self, writer.close, lambda _: None, self.notice.complain, saves=True)
        self.study = self.writer = self.to_copy = None

    def _replies(
        self, done: Callable[[Result], object]
    ) -> tuple[Callable[[Result], None], Callable[[str], None]]:
        def finish(result: Result) -> None:
            self.changed.emit()
            done(result)

        def fail(cause: str) -> None:
            self.changed.emit()
            self.notice.complain(cause)

        return finish, fail

    def _start_opening(self, title: str, find: Callable[[Progress], Path], create: bool) -> None:
        if not self.may_leave():
            return
        held = self.writer

        def work(progress: Progress) -> "Study":
            from sigcapture.study.reader import Study, holds_a_study
            from sigcapture.study.writer import StudyWriter

            path = find(progress)
            if held and held.path.resolve() == path.resolve():
                return held
            try:
                return StudyWriter(path, progress, create=create)
            except (StudyInUseError, SaveError) as error:
                if not holds_a_study(path):
                    raise
                reader = Study(path, progress)
                reader.refusal = error
                return reader

        self.notice.hide()
        self.jobs.run(title, work, self._adopt, self.notice.complain)

    def _adopt(self, study: "Study") -> None:
        from sigcapture.study.check import unknown_files
        from sigcapture.study.writer import StudyWriter

        if study is not self.study:
            self.close()
        self.study = study
        self.writer = study if isinstance(study, StudyWriter) else None
        self.to_copy = None if isinstance(study.refusal, StudyInUseError) else study
        remember_study(study.path)
        warnings = []
        if study.refusal:
            warnings.append(self.tr("Opened for reading only. {cause}").format(cause=study.refusal))
        if damage := study.damage:
            sentence = self.tr("Files left out: {count}. Everything else is open. {first}")
            warnings.append(sentence.format(count=len(damage), first=damage[0]))
        if self.writer and self.writer.unfinished:
            sentence = self.tr("A withdrawal is unfinished. {cause}")
            warnings.append(sentence.format(cause=self.writer.unfinished[0]))
        if (unknown := unknown_files(study)) and not any(unknown[0] in each for each in warnings):
            sentence = self.tr("Unknown files in the study: {count}. {first}")
            warnings.append(sentence.format(count=len(unknown), first=unknown[0]))
        if warnings:
            self.notice.say("\n".join(warnings), "warning")
        self.changed.emit()
        self.opened.emit()
