"""Annotating, relabelling and discarding the selected take."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from sigcapture.gui.widgets import Button, open_menu, row
from sigcapture.gui.words import kind_name, level_name
from sigcapture.gui.workspace import Workspace
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study import curation


class CurationBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._take: Take | None = None
        self._is_discarded = False
        self.note = QLineEdit(placeholderText=self.tr("Note, or the reason to discard"))
        self.note.setAccessibleName(self.tr("Note"))
        self.note.setMaxLength(500)
        self.note.editingFinished.connect(self._save_note)
        self.labels = QMenu(self)
        for kind in (Kind.GENUINE, Kind.PRACTICE):
            self.labels.addAction(kind_name(kind), partial(self._relabel, kind, None))
        self.labels.addSeparator()
        for level in Level:
            text = f"{kind_name(Kind.FORGERY)}: {level_name(level)}"
            self.labels.addAction(text, partial(self._relabel, Kind.FORGERY, level))
        self._relabel_button = Button(self.tr("Relabel…"), self._offer_labels)
        self.discard_button = Button(self.tr("Discard"), self._discard_or_restore)
        self.setLayout(row((self.note, 1), self._relabel_button, self.discard_button))

    def show_take(self, take: Take | None) -> None:
        is_same = take is not None and self._take is not None and take.id == self._take.id
        if not is_same:
            self._save_note()
        self._take = take
        study = self._workspace.study
        dossier = study.dossiers.get(take.owner) if study and take else None
        self.setEnabled(dossier is not None and self._workspace.writer is not None)
        if dossier is None or take is None:
            self.note.clear()
            return
        self._is_discarded = take.id in dossier.discarded
        self.discard_button.show_as(
            self.tr("Restore") if self._is_discarded else self.tr("Discard")
        )
        if not self.note.isModified():
            self.note.setText(dossier.discarded.get(take.id) or dossier.notes.get(take.id, ""))
        self.note.setReadOnly(self._is_discarded)

    def _offer_labels(self) -> None:
        open_menu(self.labels, self._relabel_button)

    def _save_note(self) -> None:
        if (take := self._take) and self.note.isModified():
            self.note.setModified(False)
            text = self.note.text()
            self._workspace.change(
                lambda study: curation.annotate(study, take.owner, take.id, text)
            )

    def _relabel(self, kind: Kind, level: Level | None) -> None:
        if take := self._take:
            label = kind, level or take.level
            self._workspace.change(
                lambda study: curation.relabel(study, take.owner, take.id, *label)
            )

    def _discard_or_restore(self) -> None:
        if (take := self._take) is None:
            return
        reason = self.note.text().strip()
        if self._is_discarded:
            self._workspace.change(lambda study: curation.restore(study, take.owner, take.id))
        elif reason:
            self._workspace.change(
                lambda study: curation.discard(study, take.owner, take.id, reason)
            )
        else:
            self._workspace.notice.say(self.tr("Type the reason first; it is kept with the take."))
            self.note.setFocus()
