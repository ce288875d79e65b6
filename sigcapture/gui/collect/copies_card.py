"""The study's other copies: its backup, and other stations."""

import time
from pathlib import Path

from PySide6.QtWidgets import QWidget

from sigcapture.exchange.backup import backups, forget_backup
from sigcapture.exchange.merge import MergeResult, merge
from sigcapture.gui.dialogs import FormDialog, ask_for_folder
from sigcapture.gui.narrow_choice import NarrowChoice
from sigcapture.gui.notice import Notice
from sigcapture.gui.widgets import Button, card, column, label, plain_tip, row
from sigcapture.gui.workspace import Workspace
from sigcapture.model.event import SECONDS_A_DAY
from sigcapture.study.reader import holds_a_study


class CopiesCard(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.age = label(wrap=True)
        self.unfinished = Notice()
        self._now = Button(self.tr("Back up now"), workspace.back_up)
        self._forget = Button(self.tr("A backup no longer exists…"), self._ask_to_forget)
        title = self.tr("Choose the backup's folder")
        elsewhere = Button(
            self.tr("Folder…"), lambda: ask_for_folder(self, title, workspace.back_up)
        )
        self._merging = merging = Button(self.tr("Merge or set up a station…"), self._ask_to_merge)
        heading = label(self.tr("Copies"), "heading")
        items = heading, self.age, self.unfinished, self._forget, row(self._now, elsewhere), merging
        self.setLayout(column(card(*items)))

    def refresh(self) -> None:
        study = self._workspace.writer
        known = backups(self._workspace.study) if self._workspace.study else []
        self.setEnabled(self._workspace.to_copy is not None)
        self._merging.setEnabled(study is not None)
        self._now.setEnabled(bool(known))
        self.age.setText(
            self._age_text(known[-1].verified_at)
            if known
            else self.tr(
                "No backup yet. Choose a folder on another disk; it is updated after each visit."
            )
        )
        self.age.setToolTip(plain_tip(str(known[-1].folder)) if known else "")
        self.unfinished.hide()
        if study and study.unfinished:
            sentence = self.tr("A withdrawal is unfinished. {cause}")
            self.unfinished.say(sentence.format(cause=study.unfinished[0]), "warning")
        self._forget.setVisible(bool(study and study.unfinished and known))

    def merge_with(self, folder: Path) -> None:
        if study := self._workspace.writer:
            self._workspace.notice.hide()
            self._workspace.run_job(
                self.tr("Merging"),
                lambda progress: (holds_a_study(folder), merge(study, folder, progress)),
                lambda outcome: self._report(folder, *outcome),
            )

    def _ask_to_merge(self) -> None:
        title = self.tr("Choose the other station's copy, or an empty folder to make one")
        ask_for_folder(self, title, self.merge_with)

    def _ask_to_forget(self) -> None:
        if (study := self._workspace.writer) is None:
            return
        paths = dict.fromkeys(str(backup.folder) for backup in backups(study))
        folders = NarrowChoice(self.tr("Backup"), ((path, path) for path in paths))
        note = label(
            self.tr("Only if it was destroyed: withdrawals will stop reaching it."), wrap=True
        )
        title = self.tr("Forget a backup")
        dialog = FormDialog(self, title, self.tr("Forget"), folders, note, role="danger")

        def forget() -> None:
            folder = Path(folders.currentData())
            done = self.tr("The backup in {folder} is forgotten.").format(folder=folder)
            self._workspace.change(
                lambda study: forget_backup(study, folder),
                lambda _: self._workspace.notice.say(done, "good"),
            )

        dialog.ask(forget)

    def _report(self, folder: Path, was_a_copy: bool, result: MergeResult) -> None:
        words = self.tr("Merged with {folder}. Signatures received: {received:,}; sent: {sent:,}.")
        if not was_a_copy:
            words = self.tr(
                "Made a copy for another station, in {folder}. Signatures in it: {sent:,}. "
                "Take that folder to the other computer, and open it there."
            )
        remarks = result.problems + result.warnings
        lines = [words.format(folder=folder, **vars(result)), *remarks[:3]]
        self._workspace.notice.say("\n".join(lines), "warning" if remarks else "good")

    def _age_text(self, verified_at: float | None) -> str:
        if verified_at is None:
            return self.tr("The backup has never been completed.")
        seconds = max(time.time() - verified_at, 0)
        if seconds < 60:
            return self.tr("Backup verified just now.")
        if seconds < 3600:
            return self.tr("Backup verified {n:.0f} min ago.").format(n=seconds // 60)
        if seconds < 2 * SECONDS_A_DAY:
            return self.tr("Backup verified {n:.0f} h ago.").format(n=seconds // 3600)
        return self.tr("Backup verified {n:.0f} days ago.").format(n=seconds // SECONDS_A_DAY)
