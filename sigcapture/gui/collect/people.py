"""The questions that the operator is asked about one participant."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.language import language_name
from sigcapture.gui.notice import Notice
from sigcapture.gui.widgets import Button, choice, column, form, label, tick_box
from sigcapture.gui.workspace import Workspace
from sigcapture.model.languages import LANGUAGES
from sigcapture.model.signer import DEMOGRAPHICS, Signer
from sigcapture.study import consent, participants
from sigcapture.study.protocols import require_protocol
from sigcapture.study.reader import Study


class People(QObject):
    """Each ``ask_`` opens a dialog, and returns it."""

    chosen = Signal(str)

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._parent, self._workspace = parent, workspace

    def ask_for_details(self, study: Study, signer: Signer | None = None) -> FormDialog:
        known = signer.details if signer else {}
        added = {detail.name: detail.choices for detail in require_protocol(study).details}
        offered = {"name": (), "language": tuple(LANGUAGES), **DEMOGRAPHICS, **added}
        fields = {key: self._field(key, each, known.get(key, "")) for key, each in offered.items()}
        captions = {
            "name": self.tr("Name"),
            "language": self.tr("Language of their screen"),
            "age band": self.tr("Age band"),
            "sex": self.tr("Sex"),
            "handedness": self.tr("Handedness"),
            "script": self.tr("Script"),
        }
        note = self.tr(
            "All of it is optional. A name finds someone again, and is what blind forgers get."
        )
        items = form(*((captions.get(key, key), field) for key, field in fields.items()))
        title = signer.id if signer else self.tr("New participant")
        dialog = FormDialog(self._parent, title, self.tr("Save"), label(note, "muted", True), items)

        def save() -> None:
            details = {key: _text_of(field) for key, field in fields.items()}
            if signer:
                self._workspace.change(lambda s: participants.set_details(s, signer.id, details))
            else:
                add = partial(participants.add_participant, details=details)
                self._workspace.change(add, self.chosen.emit)

        if signer is None and isinstance(name := fields["name"], QLineEdit):
            items.addRow(self._namesake_warning(study, name, dialog))
        return _opened(dialog, save)

    def ask_to_narrow_consent(self, signer: Signer) -> FormDialog:
        given = signer.consent
        boxes = [
            tick_box(self.tr("May be recorded"), given.recorded),
            tick_box(self.tr("May be shown to forgers"), given.shown_to_forgers),
            tick_box(self.tr("May be shared"), given.shared),
        ]
        for box in boxes:
            box.setEnabled(box.isChecked())
        note = self.tr(
            "Untick what they take back. It holds from now on; to delete what exists, withdraw "
            "them. Only they can agree to more, on the signer's screen."
        )
        title = self.tr("Consent of {id}").format(id=signer.id)
        dialog = FormDialog(
            self._parent, title, self.tr("Save"), label(note, "muted", True), column(*boxes)
        )

        def save() -> None:
            recorded, shown, shared = (box.isChecked() for box in boxes)
            self._workspace.change(
                partial(
                    consent.give_consent,
                    signer=signer.id,
                    recorded=recorded,
                    shown_to_forgers=shown,
                    shared=shared,
                    text_version=given.text_version,
                    language=given.language,
                )
            )

        return _opened(dialog, save)

    def ask_to_join(self, study: Study, signer: Signer) -> FormDialog:
        likely = participants.namesakes(study, signer.details.get("name", ""))
        others = {s.id: _described(s) for s in (*likely, *participants.participants(study))}
        del others[signer.id]
        options = [
            (self.tr("Choose their other id"), None),
            *((text, id_) for id_, text in others.items()),
        ]
        other = choice(self.tr("The other id"), options)
        note = self.tr(
            "Both ids will mean {id}, with all their signatures, and the later consent holds for "
            "both. This cannot be undone."
        )
        title = self.tr("{who} also has another id").format(who=_described(signer))
        text = label(note.format(id=signer.id), wrap=True)
        dialog = FormDialog(self._parent, title, self.tr("Join"), other, text, role="danger")
        dialog.confirm.setEnabled(False)
        other.currentIndexChanged.connect(lambda index: dialog.confirm.setEnabled(index > 0))
        return _opened(
            dialog,
            lambda: self._workspace.change(
                partial(participants.join, kept=signer.id, other=other.currentData())
            ),
        )

    def ask_to_withdraw(self, signer: Signer) -> FormDialog:
        note = self.tr(
            "Their details, their signatures, the forgeries of them and the forgeries by them are "
            "deleted for good: here, in the backups, and on other stations at the next merge."
        )
        title = self.tr("Withdraw {who}?").format(who=_described(signer))
        dialog = FormDialog(
            self._parent, title, self.tr("Delete everything"), label(note, wrap=True), role="danger"
        )
        withdraw = partial(consent.withdraw, signer=signer.id)
        return _opened(dialog, lambda: self._workspace.change(withdraw, self._report_withdrawal))

    def ask_for_override(self, start: Callable[[str], object]) -> FormDialog:
        reason = QLineEdit(maxLength=participants.LONGEST_DETAIL)
        note = self.tr(
            "The protocol's gap has not passed. The override is recorded with its reason."
        )
        items = label(note, wrap=True), form((self.tr("Reason"), reason))
        dialog = FormDialog(self._parent, self.tr("Start early?"), self.tr("Start early"), *items)
        dialog.confirm.setEnabled(False)
        reason.textChanged.connect(lambda text: dialog.confirm.setEnabled(bool(text.strip())))
        return _opened(dialog, lambda: start(reason.text()))

    def _report_withdrawal(self, report: consent.WithdrawalReport) -> None:
        lines = [self.tr("The withdrawal is complete here. Merge with the other stations soon.")]
        if report.unfinished:
            lines = [
                self.tr("The withdrawal is unfinished. {cause}").format(cause=report.unfinished[0])
            ]
        for release in report.releases:
            sentence = self.tr("They are {id} in the release {name}: tell whoever has it.")
            lines.append(sentence.format(id=release.known_as, name=release.release))
        is_settled = not report.unfinished and not report.releases
        self._workspace.notice.say("\n".join(lines), "good" if is_settled else "warning")

    def _field(self, key: str, options: tuple[str, ...], value: str) -> QWidget:
        if not options:
            return QLineEdit(value, maxLength=participants.LONGEST_DETAIL)
        offered = dict.fromkeys(filter(None, (*options, value)))
        named = ((language_name(one) if key == "language" else one, one) for one in offered)
        box = choice("", [(self.tr("not given"), ""), *named])
        box.setCurrentIndex(box.findData(value))
        return box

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


def _text_of(field: QWidget) -> str:
    return str(field.currentData() if isinstance(field, QComboBox) else field.property("text"))


def _described(signer: Signer) -> str:
    name = signer.details.get("name")
    return f"{signer.id} ({name})" if name else signer.id


def _opened(dialog: FormDialog, accepted: Callable[[], object]) -> FormDialog:
    dialog.accepted.connect(accepted)
    dialog.open()
    return dialog
