"""The questions that the operator is asked about one participant."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from sigcapture.gui.collect.details_form import DetailsForm
from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.narrow_choice import NarrowChoice
from sigcapture.gui.notice import Notice
from sigcapture.gui.widgets import Button, column, form, label, tick_box
from sigcapture.gui.words import person_name
from sigcapture.gui.workspace import Workspace
from sigcapture.model.signer import Signer
from sigcapture.study import consent, participants, separation
from sigcapture.study.answers import CHOICES
from sigcapture.study.protocols import require_protocol
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter


class People(QObject):
    """Each ``ask_`` opens a dialog, and returns it."""

    chosen = Signal(str)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._parent, self._workspace = parent, workspace

    def ask_for_details(self, study: Study, signer: Signer | None = None) -> FormDialog:
        fields = DetailsForm(require_protocol(study), signer.details if signer else {})
        note = self.tr(
            "All of it is optional. A name finds someone again, and is what blind forgers get."
        )
        title = self.tr("New participant")
        if signer:
            title = self.tr("Details of {id}").format(id=signer.id)
        body = column(label(note, "muted", True), fields)
        dialog = FormDialog(self._parent, title, self.tr("Save"), body)

        def save() -> None:
            details = fields.details()
            if signer:
                self._workspace.change(lambda s: participants.set_details(s, signer.id, details))
            else:
                add = partial(participants.add_participant, details=details)
                self._workspace.change(add, self.chosen.emit)

        if signer is None:
            body.addWidget(self._namesake_warning(study, fields.name, dialog))
        return dialog.ask(save)

    def ask_to_narrow_consent(self, signer: Signer) -> FormDialog:
        given = signer.consent
        boxes = [
            tick_box(self.tr("May be recorded"), given.recorded),
            tick_box(self.tr("May be shown to forgers"), given.shown_to_forgers),
            tick_box(self.tr("May be shared"), given.shared),
        ]
        note = self.tr(
            "Untick what they take back. It holds from now on; to delete what exists, withdraw "
            "them. Only they can agree to more, on the signer's screen."
        )
        elsewhere = self.tr(
            "Save refuses all that is unticked, even if they agreed to it at a station that has "
            "not been merged yet."
        )
        title = self.tr("Consent of {id}").format(id=signer.id)
        body = label(note, "muted", True), column(*boxes), label(elsewhere, "muted", True)
        dialog = FormDialog(self._parent, title, self.tr("Save"), *body)

        def offer_to_save() -> None:
            dialog.confirm.setEnabled(not all(box.isChecked() for box in boxes))

        offer_to_save()
        for box in boxes:
            box.setEnabled(box.isChecked())
            box.toggled.connect(offer_to_save)

        def save() -> None:
            refused = [
                name for name, box in zip(CHOICES, boxes, strict=True) if not box.isChecked()
            ]
            self._workspace.change(partial(consent.take_back, signer=signer.id, choices=refused))

        return dialog.ask(save)

    def ask_to_join(self, study: Study, signer: Signer) -> FormDialog:
        likely = participants.namesakes(study, signer.details.get("name", ""))
        everyone = {s.id: person_name(s) for s in (*likely, *participants.participants(study))}
        others = [(text, id_) for id_, text in everyone.items() if id_ != signer.id]
        other = NarrowChoice(
            self.tr("The other id"), [(self.tr("Choose their other id"), None), *others]
        )
        note = self.tr(
            "Both ids will mean {id}, with all their signatures. If both gave consent at this "
            "station, the later answer holds; otherwise, what either refused stays refused."
        )
        title = self.tr("{who} also has another id").format(who=person_name(signer))
        text = label(note.format(id=signer.id), wrap=True)
        dialog = FormDialog(self._parent, title, self.tr("Join"), other, text)
        dialog.confirm.setEnabled(False)
        other.currentIndexChanged.connect(lambda index: dialog.confirm.setEnabled(index > 0))

        def join() -> None:
            ids = {"kept": signer.id, "other": other.currentData()}
            words = self.tr(
                "{other} now means {kept}. If that was a mistake: Participant… > Undo a join…"
            )
            self._change(partial(participants.join, **ids), words.format_map(ids))

        return dialog.ask(join)

    def ask_to_undo_a_join(self, study: Study, signer: Signer) -> FormDialog:
        joins = separation.joins_of(study, signer.id)
        words = self.tr("{other} to {kept}, on {when:%d %b %Y, %H:%M}")
        texts = (
            words.format(other=e.subject, kept=e.data["into"], when=datetime.fromtimestamp(e.time))
            for e in joins
        )
        which, since = NarrowChoice(self.tr("The join"), ((text, None) for text in texts)), Notice()
        note = self.tr(
            "Each id gets its own signatures, details and consent back. A consent that was taken "
            "back meanwhile stays so for both."
        )
        items = which, label(note, wrap=True), since
        dialog = FormDialog(self._parent, self.tr("Undo a join"), self.tr("Undo the join"), *items)

        def warn(place: int) -> None:
            words = self.tr(
                "Signatures made since the join: {count}. They will be discarded; in Browse, "
                "restore those that are {id}'s."
            )
            count = separation.written_since(study, joins[place])
            since.say(words.format(count=count, id=signer.id), "warning")
            since.setVisible(count > 0)

        def undo() -> None:
            joining = joins[which.currentIndex()]
            done = self.tr("The join of {id} is undone.").format(id=joining.subject)
            self._change(partial(separation.undo_join, joining=joining), done)

        which.currentIndexChanged.connect(warn)
        warn(0)
        return dialog.ask(undo)

    def ask_to_withdraw(self, study: Study, signer: Signer) -> FormDialog:
        note = self.tr(
            "Their details, their signatures, the forgeries of them and the forgeries by them are "
            "deleted for good: here, in the backups, and on other stations at the next merge."
        )
        warnings, also = [], Notice()
        if joined := study.identities.ids_of(signer.id)[1:]:
            words = self.tr("That includes what was joined to them: {ids}.")
            warnings.append(words.format(ids=", ".join(joined)))
        namesakes = participants.namesakes(study, signer.details.get("name", ""))
        if others := [one.id for one in namesakes if one.id != signer.id]:
            words = self.tr("{ids} has the same name. If that is them too, withdraw it as well.")
            warnings.append(words.format(ids=", ".join(others)))
        if warnings:
            also.say("\n".join(warnings), "warning")
        title = self.tr("Withdraw {who}?").format(who=person_name(signer))
        items = label(note, wrap=True), also
        dialog = FormDialog(
            self._parent, title, self.tr("Delete everything"), *items, role="danger"
        )
        withdraw = partial(consent.withdraw, signer=signer.id)
        return dialog.ask(lambda: self._workspace.change(withdraw, self._report_withdrawal))

    def ask_for_override(self, start: Callable[[str], object]) -> FormDialog:
        reason = QLineEdit(maxLength=participants.LONGEST_DETAIL)
        note = self.tr(
            "The protocol's gap has not passed. The override is recorded with its reason."
        )
        items = label(note, wrap=True), form((self.tr("Reason"), reason))
        dialog = FormDialog(self._parent, self.tr("Start early?"), self.tr("Start early"), *items)
        dialog.confirm.setEnabled(False)
        reason.textChanged.connect(lambda text: dialog.confirm.setEnabled(bool(text.strip())))
        return dialog.ask(lambda: start(reason.text()))

    def _report_withdrawal(self, report: consent.WithdrawalReport) -> None:
        """The releases that hold them are named by the window's reminders."""
        if report.unfinished:
            words = self.tr("The withdrawal is unfinished. {cause}")
            self._workspace.notice.say(words.format(cause=report.unfinished[0]), "warning")
        else:
            words = self.tr("The withdrawal is complete here. Merge with the other stations soon.")
            self._workspace.notice.say(words, "good")

    def _change(self, action: Callable[[StudyWriter], object], report: str) -> None:
        self._workspace.change(action, lambda _: self._workspace.notice.say(report, "good"))

    def _namesake_warning(self, study: Study, name: QLineEdit, dialog: FormDialog) -> Notice:
        def go_to_them() -> None:
            self.chosen.emit(participants.namesakes(study, name.text())[0].id)
            dialog.reject()

        def look(text: str) -> None:
            warning.hide()
            for found in participants.namesakes(study, text)[:1]:
                warning.say(self.tr("{id} has this name already.").format(id=found.id), "warning")

        warning = Notice(Button(self.tr("It is them"), go_to_them))
        name.textChanged.connect(look)
        return warning
