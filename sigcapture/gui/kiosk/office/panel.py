"""The operator's panel."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabWidget, QWidget

from sigcapture.gui.kiosk.office.attempts_tab import AttemptsTab
from sigcapture.gui.kiosk.office.desk import DeskView
from sigcapture.gui.kiosk.office.settings_tab import SettingsTab
from sigcapture.gui.kiosk.office.signer_dialogs import WitnessDialog
from sigcapture.gui.kiosk.office.signers_tab import SignersTab
from sigcapture.gui.kiosk.session import Session
from sigcapture.gui.kiosk.words import called, dropped_enrolment
from sigcapture.gui.next_display_button import NextDisplayButton
from sigcapture.gui.notice import Notice
from sigcapture.gui.tasks import JobBar
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.kiosk.enrolment import Enrolment
from sigcapture.kiosk.gate import Pass

_TOP_HEIGHT = 52


class Panel(QWidget):
    def __init__(self, session: Session, granted: Pass, way_back: Button) -> None:
        super().__init__()
        self._session = session
        self._asked_about: Enrolment | None = None
        self.notice, self.jobs, self.tabs = Notice(closable=True), JobBar(), QTabWidget()
        self.desk, self.signers = DeskView(session), SignersTab(session, self.notice)
        self.attempts = AttemptsTab(session)
        self.settings = SettingsTab(session, self.notice, self.jobs)
        tabs = {
            self.tr("Desk"): self.desk,
            self.tr("Signers"): self.signers,
            self.tr("Attempts"): self.attempts,
            self.tr("Settings"): self.settings,
        }
        for number, (name, tab) in enumerate(tabs.items(), 1):
            tab.setContentsMargins(0, WIDE, 0, 0)
            self.tabs.addTab(tab, name)
            QShortcut(
                QKeySequence(f"Ctrl+{number}"), self, partial(self.tabs.setCurrentWidget, tab)
            )
        self.tabs.setAccessibleName(self.tr("Sections"))
        leave = Button(self.tr("Quit the kiosk"), session.leave_wanted.emit)
        move = NextDisplayButton()
        move.clicked.connect(session.next_display_wanted)
        # Messages go beside the title, so that nothing moves under the pen when one appears.
        title = label(self.tr("Kiosk"), "title")
        title.setMinimumHeight(_TOP_HEIGHT)
        messages = (self.notice, 1000), (self.jobs, 1000)
        top = row(title, *messages, STRETCH, move, leave, way_back, gap=WIDE)
        content = column(top, (self.tabs, 1), gap=0)
        content.setContentsMargins(MARGIN, WIDE, MARGIN, WIDE)
        self.setLayout(content)
        self.setFocusProxy(self.tabs)
        self.desk.signer_wanted.connect(self._show_signer)
        session.changed.connect(self._ask_for_witness)
        session.enrolment_dropped.connect(self._note_dropped)
        QTimer.singleShot(0, self, partial(self._greet, granted))

    def _greet(self, granted: Pass) -> None:
        if granted.wrong_tries:
            warning = self.tr("Wrong passphrases since the last right one: {count}")
            self.notice.say(warning.format(count=granted.wrong_tries), "warning")
        if granted.by_recovery_code:
            self.tabs.setCurrentWidget(self.settings)
            self.settings.ask_for_passphrase()
        elif not self._session.store.members:
            self.tabs.setCurrentWidget(self.signers)
        self._ask_for_witness()

    def _note_dropped(self) -> None:
        self.notice.say(dropped_enrolment(), "warning")

    def _show_signer(self, id_: str) -> None:
        self.signers.find_signer(id_)
        self.tabs.setCurrentWidget(self.signers)

    def _ask_for_witness(self) -> None:
        enrolment = self._session.unconfirmed
        if enrolment is None or enrolment is self._asked_about or not self.isVisible():
            return
        self._asked_about = enrolment
        self._show_signer(enrolment.member.id)
        dialog = WitnessDialog(self, enrolment)
        dialog.rejected.connect(partial(self._settle, self.tr("The signatures were not saved.")))
        dialog.ask(lambda: self._save(enrolment, dialog.override.isChecked()))

    def _save(self, enrolment: Enrolment, override: bool) -> None:
        """If this fails they stay in memory, and are offered when the panel is next opened."""
        report = self.tr("{who} is enrolled.").format(who=called(enrolment.member))
        work = partial(enrolment.confirm, override)
        self._session.do(self, work, lambda _: self._settle(report), self.notice.complain)

    def _settle(self, report: str) -> None:
        self._session.unconfirmed = None
        self.notice.say(report)
