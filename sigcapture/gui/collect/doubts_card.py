"""Puts doubtful takes to the operator, one at a time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sigcapture.gui.latest import Latest
from sigcapture.gui.long_text import breakable
from sigcapture.gui.signature_slot import SignatureSlot
from sigcapture.gui.widgets import Button, card, column, label, row
from sigcapture.gui.workspace import Workspace
from sigcapture.model.take import Take
from sigcapture.study import curation
from sigcapture.study.doubts import Doubt


class DoubtsCard(QWidget):
    redo_requested = Signal(str, str, str)
    """The take's owner, its id, and the reason."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.take: Take | None = None
        self.count = 0
        self._workspace = workspace
        self._reason = ""
        # In line with the saves, so that it never loads a take that is being withdrawn.
        self._loading = Latest(self, saves=True)
        self._heading, self.reasons = label(role="heading"), label(wrap=True)
        self._picture = SignatureSlot(self.tr("The doubtful take"))
        self.keep = Button(self.tr("Keep"), self._keep)
        self.redo = Button(self.tr("Redo"), self._redo)
        self.discard = Button(self.tr("Discard"), self._discard)
        buttons = row(self.keep, self.redo, self.discard)
        self.setLayout(column(card(self._heading, self._picture, self.reasons, buttons)))
        self.hide()

    def refresh(self) -> None:
        study = self._workspace.writer
        dossiers = study.dossiers.values() if study else ()
        waiting = [
            (row, dossier.doubts[row["id"].decode()])
            for dossier in dossiers
            if dossier.doubts
            for row in dossier.takes
            if row["id"].decode() in dossier.doubts
        ]
        self.count = len(waiting)
        if not study or not waiting:
            self._loading.forget()
            self.take = None
            self.hide()
            return
        # Never swap the take under the operator's hand.
        shown = self.take.id.encode() if self.take else b""
        row, doubts = next((each for each in waiting if each[0]["id"] == shown), waiting[0])
        self._heading.setText(self.tr("Doubtful takes: {count}").format(count=self.count))

        def show(takes: list[Take]) -> None:
            self.take, self._reason = takes[0], ", ".join(doubts)
            self._picture.show_signature(self.take.signature, is_next=False)
            whose = breakable(study.label(self.take.author or self.take.owner))
            self.reasons.setText(f"{whose}: {' '.join(map(self._in_words, doubts))}")
            self.setEnabled(True)
            self.show()

        self._loading.run(lambda: study.load([row]), show, self._workspace.notice.complain)

    def _in_words(self, doubt: str) -> str:
        return {
            Doubt.TOO_SHORT: self.tr("It is too short or too plain."),
            Doubt.TOO_LONG: self.tr("It took more than a minute."),
            Doubt.OFF_BOX: self.tr("It leaves the box."),
            Doubt.GAPS: self.tr("Samples are missing inside a stroke."),
            Doubt.WRONG_INPUT: self.tr("It was not written with the required input."),
            Doubt.UNLIKE: self.tr("It is unlike this signer's others."),
            Doubt.NO_MAJORITY: self.tr(
                "Their takes disagree, so some may be someone else's. Further takes may tell which."
            ),
            Doubt.OWN_SIGNATURE: self.tr("This forgery looks like the forger's own signature."),
            Doubt.DOUBTED_REFERENCE: self.tr(
                "This forgery imitates a take that may not be the target's signature."
            ),
            Doubt.UNCHECKED: self.tr("It could not be checked."),
        }[Doubt(doubt)]

    def _keep(self) -> None:
        if take := self._decided():
            self._workspace.change(lambda study: curation.keep(study, take.owner, take.id))

    def _discard(self) -> None:
        if take := self._decided():
            reason = self._reason
            self._workspace.change(
                lambda study: curation.discard(study, take.owner, take.id, reason)
            )

    def _redo(self) -> None:
        if take := self._decided():
            self.redo_requested.emit(take.owner, take.id, self._reason)

    def _decided(self) -> Take | None:
        self.setEnabled(False)
        return self.take
