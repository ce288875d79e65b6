"""The way to the operator's panel, on the kiosk's display or at the desk."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QHideEvent, QShowEvent, QWindow
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from sigcapture.gui.kiosk.office.desk import DeskView
from sigcapture.gui.kiosk.passphrase import PassphraseForm, centred_card
from sigcapture.gui.kiosk.session import Session
from sigcapture.gui.language import for_the_operator
from sigcapture.gui.notice import Notice
from sigcapture.gui.small_screens import ScrollIfNeeded
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import Button, column, label, row
from sigcapture.kiosk.entries import Act
from sigcapture.kiosk.gate import Pass
from sigcapture.model.errors import SaveError

if TYPE_CHECKING:
    from sigcapture.gui.kiosk.office.panel import Panel

_GATE_IDLE_MS, _PANEL_IDLE_MS = 30_000, 120_000
_ACTIVITY = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel}


class StaffArea(QStackedWidget):
    """The panel exists only while it is unlocked, and locks itself when it is left alone."""

    left = Signal()

    def __init__(self, session: Session, is_desk: bool = False) -> None:
        super().__init__()
        self.panel: Panel | None = None
        self.dropped = Notice()
        """At the door, since the panel that began the enrolment is gone."""
        self._session, self._is_desk = session, is_desk
        self.addWidget(self._locked_desk() if is_desk else self._locked_door())
        self.form.granted.connect(self.unlock)
        self.setFocusProxy(self.form)
        self.setWindowTitle(self.tr("sigcapture desk"))
        self.idle = QTimer(self, singleShot=True, interval=_GATE_IDLE_MS)
        self.idle.timeout.connect(self._leave)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.focusWindowChanged.connect(self._watch)

    def unlock(self, granted: Pass) -> None:
        def note() -> None:
            # With a full disk the operator must still get in, to make room or to leave.
            with suppress(SaveError):
                self._session.office.note_entry(Act.PANEL_OPENED, granted)

        self._session.do(self, note, lambda _: self._show_panel(granted), self.form.notice.complain)

    def lock(self) -> None:
        if self.panel:
            for dialog in self.panel.findChildren(QDialog):
                dialog.hide()
        if holder := self.widget(1):
            self.removeWidget(holder)
            holder.hide()
            holder.deleteLater()
        self.panel = None
        self.dropped.hide()
        self.form.field.setText("")
        self.setFocusProxy(self.form)
        self.idle.stop()

    def showEvent(self, event: QShowEvent) -> None:
        self._watch(self.window().windowHandle())
        self.idle.start(_GATE_IDLE_MS)
        if not self._is_desk:
            self._waiting.setVisible(self._session.unconfirmed is not None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.lock()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self._leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ACTIVITY and self.isVisible():
            self.idle.start()
        return False

    def _watch(self, window: QWindow | None) -> None:
        own = self.window().windowHandle()
        if window and own and (window is own or own.isAncestorOf(window)):
            window.installEventFilter(self)

    def _locked_door(self) -> QWidget:
        self.form = PassphraseForm(self._session.gate, Button(self.tr("Back"), self._leave))
        self._waiting = label(self.tr("An enrolment is waiting for you to confirm it."), wrap=True)
        return centred_card(self.tr("Staff only"), self._waiting, self.dropped, self.form)

    def _locked_desk(self) -> QWidget:
        self.form = PassphraseForm(self._session.gate)
        top = row((label(self.tr("Front desk"), "title"), 1), (self.form, 1))
        desk = QWidget()
        desk.setLayout(column(top, (DeskView(self._session), 1), gap=WIDE, margin=MARGIN))
        return ScrollIfNeeded(desk)

    def _show_panel(self, granted: Pass) -> None:
        from sigcapture.gui.kiosk.office.panel import Panel

        if self.panel is None and self.isVisible():
            way_back = self.tr("Lock") if self._is_desk else self.tr("Back to the kiosk")
            with for_the_operator():
                self.panel = Panel(self._session, granted, Button(way_back, self._leave, "primary"))
            self.setCurrentIndex(self.addWidget(ScrollIfNeeded(self.panel)))
            self.setFocusProxy(self.panel)
            self.panel.setFocus()
            self.idle.start(_PANEL_IDLE_MS)

    def _leave(self) -> None:
        self.lock()
        self.left.emit()
