"""The full-screen station: who are you, sign, result, and back to the first by itself."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from sigcapture.gui.kiosk.office.staff import StaffArea
from sigcapture.gui.kiosk.public.enrolling import Enrolling
from sigcapture.gui.kiosk.public.screens import Screens
from sigcapture.gui.kiosk.public.verifying import IDLE_SECONDS, Verifying
from sigcapture.gui.kiosk.session import Session
from sigcapture.gui.kiosk.tablet_watch import TabletWatch
from sigcapture.gui.kiosk.words import dropped_enrolment, tablet_fault
from sigcapture.gui.widgets import column
from sigcapture.kiosk.enrolment import Enrolment
from sigcapture.kiosk.station import warm_station
from sigcapture.kiosk.upkeep import check_room

_RECHECK_SECONDS = 3.0


class KioskWindow(QWidget):
    ready = Signal()
    ended = Signal()
    """The turn of the one ``claim`` is over."""

    def __init__(self, session: Session, claim: str | None = None) -> None:
        super().__init__()
        self.screens, self.staff = Screens(), StaffArea(session)
        self.tablet = TabletWatch()
        self.has_desk = False
        self._is_suspended = False
        self._session, self._claim = session, claim
        self._turn: Verifying | Enrolling | None = None
        self.screens.addWidget(self.staff)
        self.setLayout(column(self.screens))
        self.setWindowTitle("sigcapture")
        self.screens.identify.entered.connect(self._verify)
        self.screens.identify.staff_wanted.connect(self.show_staff)
        self.staff.left.connect(self._leave_staff)
        session.enrolment_wanted.connect(self._enrol)
        self._tablet_watch = QTimer(self, interval=round(_RECHECK_SECONDS * 1000))
        self._tablet_watch.timeout.connect(self._watch_tablet)
        self.screens.message.say("wait", self.tr("One moment, please"))
        # It only saves time. If its fault lasts, each attempt will report it.
        session.do(self, warm_station, lambda _: self._open(), lambda _: self._open())

    def fail(self, fault: str) -> None:
        """Whatever went wrong, the signer sees "out of service"."""
        self._turn.fail(fault) if self._turn else self._suspend(fault)

    def show_staff(self) -> None:
        self.screens.identify.speak("")
        self.screens.identify.reset()
        self.screens.present(self.staff)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self._claim is not None:
            self.ended.emit()
        elif self._turn is None:
            self.show_staff()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The next person's badge need not wait for the last one's answer to go.
        if self._claim is None and self._turn and self._turn.is_answered and event.text().isalnum():
            self._end_turn()
            self.screens.identify.field.insert(event.text())

    def _open(self) -> None:
        if self._claim is None:
            self._tablet_watch.start()
            if not self.staff.isVisible():
                self._check_service()
        else:
            self._verify(self._claim)
        self.ready.emit()

    def _verify(self, id_: str) -> None:
        if self._turn is None:
            self._begin(Verifying(self._session, self.screens, id_))

    def _enrol(self, enrolment: Enrolment) -> None:
        # The signer is about to stand where the panel is.
        self.staff.lock()
        self.screens.identify.speak(enrolment.member.language)
        self._begin(Enrolling(self._session, self.screens, enrolment))

    def _begin(self, turn: Verifying | Enrolling) -> None:
        self._turn, self._is_suspended = turn, False
        self._session.unattended.clear()
        turn.finished.connect(self._end_turn)
        turn.begin() if self.tablet.has_tablet() else turn.fail(tablet_fault())

    def _end_turn(self) -> None:
        if (turn := self._turn) is None:
            return
        self.screens.hold()
        self._turn = None
        for signal in ("signed", "cancelled", "mouse_used"):
            getattr(self.screens.signing, signal).disconnect()
        turn.deleteLater()
        self._session.unattended.set()
        if isinstance(turn, Enrolling) and not turn.enrolment.is_complete:
            self._session.enrolment_dropped.emit()
        if self._claim is not None:
            self.ended.emit()
        elif isinstance(turn, Enrolling) and not self.has_desk:
            self.show_staff()
            if not turn.enrolment.is_complete:
                self.staff.dropped.say(dropped_enrolment(), "warning")
        else:
            self._welcome()
            if self._session.fault:
                self._check_service()

    def _leave_staff(self) -> None:
        self._welcome()
        self._check_service()

    def _welcome(self) -> None:
        self.screens.identify.speak("")
        self.screens.identify.reset()
        self.screens.present(self.screens.identify, IDLE_SECONDS, self._welcome)

    def _watch_tablet(self) -> None:
        if self.screens.identify.isVisible() and not self.tablet.has_tablet():
            self._suspend(tablet_fault())

    def _check_service(self) -> None:
        if self.tablet.has_tablet():
            work = partial(check_room, self._session.store)
            self._session.do(self, work, lambda _: self._resume(), self._suspend)
        else:
            self._suspend(tablet_fault())

    def _resume(self) -> None:
        if self._is_suspended:
            self._is_suspended, self._session.fault = False, ""
        if self._turn is None and self.screens.message.isVisible():
            self._welcome()

    def _suspend(self, fault: str) -> None:
        if fault != self._session.fault:
            self._session.fault = fault
            work = partial(self._session.station.out_of_service, "", fault)
            self._session.do(self, work, self._session.decided.emit, str)
        if self._turn is None and not self.staff.isVisible():
            words = self.tr("Out of service"), self.tr("Please see the staff.")
            # Its button must not be made anew under a pen that is pressing it.
            if not (self._is_suspended and self.screens.message.isVisible()):
                self.screens.message.say("warning", *words, (self.tr("Staff"), self.show_staff))
            self._is_suspended = True
            self.screens.present(self.screens.message, _RECHECK_SECONDS, self._check_service)
