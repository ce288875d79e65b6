"""Finding signers, and all that is done to one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from sigcapture.gui.dialogs import FormDialog, ask_for_file
from sigcapture.gui.kiosk.office.live_view import LiveView
from sigcapture.gui.kiosk.office.signer_dialogs import MemberDialog
from sigcapture.gui.kiosk.office.table import Table
from sigcapture.gui.kiosk.session import Session
from sigcapture.gui.kiosk.words import called, identifications, state_of
from sigcapture.gui.notice import Notice
from sigcapture.gui.widgets import STRETCH, Button, choice, column, empty_state, form, label, row
from sigcapture.kiosk.enrolment import Enrolment
from sigcapture.kiosk.members import Member, plain_id
from sigcapture.kiosk.overview import Signer
from sigcapture.kiosk.station import Result


class SignersTab(LiveView):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__(session)
        self._notice, self._office = notice, session.office
        self._wanted = ""
        self.search = QLineEdit(placeholderText=self.tr("Search by name or id"))
        self.search.setAccessibleName(self.search.placeholderText())
        groups: dict[str, Callable[[Signer], object]] = {
            self.tr("Everybody"): lambda _: True,
            self.tr("Locked out"): lambda one: one.standing.lock(self.overview.now),
            self.tr("Often refused"): lambda one: one.is_often_refused,
            self.tr("Top-up due"): lambda one: one.standing.top_up_due(self.overview.now),
            self.tr("Not enrolled"): lambda one: one.standing.enrolled_at is None,
        }
        self.group = choice(self.tr("Show"), groups.items())
        columns: dict[str, Callable[[Signer], object]] = {
            self.tr("Id"): lambda one: one.member.id,
            self.tr("Name"): lambda one: one.member.name,
            self.tr("State"): lambda one: state_of(one, self.overview.now),
            self.tr("Accepted"): lambda one: one.standing.accepted,
            self.tr("Refused"): lambda one: one.standing.refused,
            self.tr("Expires"): lambda one: one.member.expires or "",
        }
        self.table = Table(self.tr("Signers"), columns, lambda one: one.member.id, widest=1)
        self._count = label(role="muted")
        self._enrol = Button("", partial(self._ask_to_sign, False), "primary")
        self._top_up = Button(self.tr("Top up"), partial(self._ask_to_sign, True))
        self._unlock = Button(self.tr("Unlock"), self._clear_lock)
        self._always = (
            Button(self.tr("Admit…"), self._ask_to_admit),
            Button(self.tr("Edit…"), lambda: self._ask_for_details(self._member)),
            Button(self.tr("Erase…"), self._ask_to_erase, "danger"),
        )
        add = Button(self.tr("Add…"), partial(self._ask_for_details, None), icon_name="plus")
        list_ = Button(self.tr("Import CSV…"), self._ask_for_list, icon_name="import")
        actions = row(self._enrol, self._top_up, self._unlock, *self._always, STRETCH, self._count)
        self._nobody = empty_state(
            self.tr("No signers yet"),
            self.tr("Add one, or import a CSV file with the columns id and name. Then enrol them."),
        )
        self._nobody.hide()
        top = row((self.search, 1), self.group, add, list_)
        self.setLayout(column(top, self.table, (self._nobody, 1), actions))
        self.search.textChanged.connect(self.refresh)
        self.group.currentIndexChanged.connect(self.refresh)
        self.table.chosen_changed.connect(self._offer)
        self._offer()

    def find_signer(self, id_: str) -> None:
        """Chosen as soon as they are listed."""
        self.search.clear()
        self.group.setCurrentIndex(0)
        self._wanted = id_

    def import_list(self, path: Path) -> None:
        def report(counts: tuple[int, int]) -> None:
            said = self.tr("Added: {0}. Changed: {1}.").format(*counts)
            if unused:
                sentence = self.tr("{said} Columns that were not used: {titles}.")
                said = sentence.format(said=said, titles=", ".join(unused)[:200])
            self._notice.say(said, "good")

        unused: list[str] = []
        work = partial(self._office.import_members, path, unused)
        self.session.do(self, work, report, self._notice.complain)

    def refresh(self) -> None:
        words, belongs = self.search.text().casefold().split(), self.group.currentData()
        everybody = self.overview.signers.values()
        shown = [one for one in everybody if belongs(one) and _answers_to(one.member, words)]
        self.table.show_things(sorted(shown, key=lambda one: called(one.member).casefold()))
        if self._wanted:
            self.table.choose(self._wanted)
            self._wanted = ""
        self._count.setText(self.tr("{0} of {1}").format(len(shown), len(everybody)))
        for listing in (self.table, self._count):
            listing.setVisible(bool(everybody))
        self._nobody.setVisible(not everybody)

    @property
    def _member(self) -> Member:
        member: Member = self.table.chosen.member
        return member

    def _offer(self) -> None:
        signer, now = self.table.chosen, self.overview.now
        for button in (self._enrol, *self._always):
            button.setEnabled(signer is not None)
        is_enrolled = signer and signer.standing.enrolled_at is not None
        self._enrol.show_as(self.tr("Re-enrol") if is_enrolled else self.tr("Enrol"))
        self._top_up.setEnabled(bool(signer and signer.standing.may_top_up(now)))
        self._unlock.setEnabled(bool(signer and signer.standing.failures))

    def _ask_to_sign(self, is_top_up: bool) -> None:
        if not self.session.unattended.is_set():
            self._notice.say(self.tr("Somebody is at the kiosk. Try again in a moment."), "warning")
            return
        self._notice.say(self.tr("The kiosk is asking for their consent. Watch them sign."))
        self.session.enrolment_wanted.emit(Enrolment(self.session.store, self._member, is_top_up))

    def _clear_lock(self) -> None:
        report = self.tr("{who} may sign again.").format(who=called(self._member))
        work = partial(self._office.unlock, self._member.id)
        self.session.do(
            self, work, lambda _: self._notice.say(report, "good"), self._notice.complain
        )

    def _ask_for_list(self) -> None:
        kinds = self.tr("Lists of signers (*.csv *.tsv *.txt)")
        ask_for_file(self, self.tr("Import signers"), kinds, self.import_list)

    def _ask_for_details(self, member: Member | None) -> None:
        dialog = MemberDialog(self, member)

        def save(entered: Member) -> None:
            def saved(_: None) -> None:
                dialog.close()
                if member is None:
                    self.find_signer(entered.id)

            work = partial(self._office.edit if member else self._office.add, entered)
            self.session.do(dialog, work, saved, dialog.notice.complain)

        dialog.entered.connect(save)
        dialog.open()

    def _ask_to_admit(self) -> None:
        member, how = self._member, choice(self.tr("Identified by"), identifications())

        def admitted(result: Result) -> None:
            self._notice.say(self.tr("{who} was admitted.").format(who=called(member)), "good")
            self.session.decided.emit(result)

        def admit() -> None:
            work = partial(self._office.admit, member.id, how.currentData())
            self.session.do(self, work, admitted, self._notice.complain)

        title = self.tr("Admit {who} without a signature?").format(who=called(member))
        dialog = FormDialog(self, title, self.tr("Admit"), form((how.accessibleName(), how)))
        dialog.ask(admit)

    def _ask_to_erase(self) -> None:
        def erased(_: None) -> None:
            self._notice.say(self.tr("Erased."), "good")
            self.session.keep_up(at_once=True)

        title = self.tr("Erase {who}?").format(who=called(self._member))
        what = self.tr(
            "Their details, signatures and attempts go for good, here and in the backup."
        )
        work = partial(self._office.erase, self._member.id)
        dialog = FormDialog(self, title, self.tr("Erase"), label(what, wrap=True), role="danger")
        dialog.ask(lambda: self.session.do(self, work, erased, self._notice.complain))


def _answers_to(member: Member, words: list[str]) -> bool:
    """Also to their id as the keypad or a badge gives it."""
    return all(
        word in called(member).casefold() or (plain_id(word) or word) in plain_id(member.id)
        for word in words
    )
