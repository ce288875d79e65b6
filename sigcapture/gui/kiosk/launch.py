"""A kiosk from its opening to its end: the windows, the displays, and what it ends with."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from sigcapture.gui.app import start_qt
from sigcapture.gui.full_screen import dismiss, fill_screen, hide_window, move_to_screen
from sigcapture.gui.kiosk.office.staff import StaffArea
from sigcapture.gui.kiosk.opening import Opening
from sigcapture.gui.kiosk.session import Session
from sigcapture.gui.kiosk.window import KioskWindow
from sigcapture.gui.screen_layout import keep_track_of, on_displays_changed
from sigcapture.gui.signer.pen_guard import PenGuard
from sigcapture.gui.signing_display import choose_next_screen, choose_screen, signing_screen
from sigcapture.gui.tasks import in_background, in_words
from sigcapture.kiosk.entries import Act
from sigcapture.kiosk.founding import check_unused
from sigcapture.kiosk.gate import Gate, Pass, kept_pass
from sigcapture.kiosk.keys import is_store
from sigcapture.kiosk.office import Office
from sigcapture.kiosk.station import Result, warm_station
from sigcapture.kiosk.store import Store
from sigcapture.model.errors import SaveError, SigcaptureError


class Launch(QObject):
    ready = Signal()
    decided = Signal(Result)
    finished = Signal(str)
    """With the fault that ended it, if one did."""

    def __init__(
        self, folder: Path, claim: str | None = None, desk: bool = True, display: str | None = None
    ) -> None:
        super().__init__()
        self.opening: Opening | None = None
        self.window: KioskWindow | None = None
        self.desk: StaffArea | None = None
        self.session: Session | None = None
        self._folder, self._claim = folder, claim
        self._wants_desk = desk and claim is None
        self.is_over = False
        if not is_store(folder):
            check_unused(folder)
        self._gate, self._find_screen = Gate(folder), keep_track_of(choose_screen(display))
        self._usual_hook = sys.excepthook

    def start(self, granted: Pass | None) -> None:
        # Qt would print the exception and carry on.
        sys.excepthook = lambda _, error, __: self._fail(in_words(error))
        if granted:
            self._open(granted)
            return
        self.opening = Opening(self._folder, self._gate)
        self.opening.granted.connect(self._open)
        self.opening.cancelled.connect(self.finish)
        self.opening.next_display_wanted.connect(self._move_on)
        fill_screen(self.opening, self._find_screen() or signing_screen())
        # While the passphrase is typed.
        in_background(self, warm_station, str, str)

    def finish(self, fault: str = "") -> None:
        if self.is_over:
            return
        self.is_over = True
        sys.excepthook = self._usual_hook
        for window in filter(None, (self.opening, self.window, self.desk)):
            dismiss(window)
        self.opening = self.window = self.desk = None
        if self.session:
            self.session.close(partial(self.finished.emit, fault))
        else:
            self.finished.emit(fault)

    def _open(self, granted: Pass) -> None:
        def open_store() -> Store:
            store = Store(self._folder, granted.key)
            # With a full disk the kiosk opens all the same, out of service.
            with suppress(SaveError):
                Office(store).note_entry(Act.STARTED, granted)
            return store

        is_attended = self.opening is not None
        if self.opening:
            self.opening.setEnabled(False)
        serve = partial(self._serve, granted, is_attended)
        in_background(self, open_store, serve, self.finish, saves=True)

    def _serve(self, granted: Pass, is_attended: bool, store: Store) -> None:
        if self.is_over:
            store.close()
            return
        self.session = session = Session(store, self._gate)
        self.window = window = KioskWindow(session, self._claim)
        session.decided.connect(self.decided)
        session.leave_wanted.connect(self._leave)
        session.next_display_wanted.connect(self._move_on)
        window.ended.connect(self.finish)
        window.ready.connect(self.ready)
        fill_screen(window, self._find_screen() or signing_screen())
        if self.opening:
            dismiss(self.opening)
            self.opening = None
        if self._claim is None:
            window.ready.connect(session.keep_up)
            on_displays_changed(self._place_desk)
            self._place_desk()
            if is_attended and (granted.by_recovery_code or not store.members):
                window.show_staff()
                window.staff.unlock(granted)

    def _move_on(self) -> None:
        if window := self.window or self.opening:
            screen = choose_next_screen(self._find_screen())
            self._find_screen = keep_track_of(screen)
            move_to_screen(window, screen, self._place_desk)

    def _place_desk(self) -> None:
        """A desk whose display is unplugged must not land in front of the signers."""
        if self.window is None or self.session is None or not self._wants_desk:
            return
        if self.desk:
            dismiss(self.desk)
        self.desk, own = None, self._find_screen()
        if own and (others := [s for s in QGuiApplication.screens() if s is not own]):
            self.desk = StaffArea(self.session, is_desk=True)
            # The badge reader types into whichever window is active.
            self.desk.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            self.desk.left.connect(self.window.activateWindow)
            _show_desk(self.desk, others[0])
            PenGuard(self.window)
        self.window.has_desk = self.desk is not None

    def _leave(self) -> None:
        if self.session:
            work = partial(self.session.store.vault.record, Act.LEFT)
            self.session.do(self, work, lambda _: self.finish(), lambda _: self.finish())

    def _fail(self, fault: str) -> None:
        if self.window and self._claim is None:
            self.window.fail(fault)
        else:
            self.finish(fault)


def _show_desk(desk: QWidget, screen: QScreen) -> None:
    desk.setMinimumSize(1, 1)
    desk.setScreen(screen)
    desk.setGeometry(screen.availableGeometry())
    # On Wayland, only a full-screen window may choose its display.
    is_wayland = QGuiApplication.platformName().startswith("wayland")
    desk.showFullScreen() if is_wayland else desk.showMaximized()


def run_kiosk(
    folder: Path,
    granted: Pass | None,
    ready: Callable[[], object],
    decided: Callable[[Result], object],
    claim: str | None = None,
    timeout: float | None = None,
    desk: bool = True,
    display: str | None = None,
) -> None:
    """Returns when the kiosk ends, and raises if a fault ended it, or ``decided`` raised."""
    application = start_qt()
    application.setQuitOnLastWindowClosed(False)
    launch = Launch(folder, claim, desk, display)
    faults: list[str] = []

    def pass_on(result: Result) -> None:
        try:
            decided(result)
        except SigcaptureError as error:
            # "Out of service" is a result too, so that could not be passed on either.
            launch.finish(str(error))

    launch.finished.connect(faults.append)
    launch.finished.connect(lambda _: application.exit(), Qt.ConnectionType.QueuedConnection)
    # A full collection of all that was loaded takes longer than an answer may.
    launch.ready.connect(gc.freeze)
    launch.ready.connect(ready)
    launch.decided.connect(pass_on)
    if timeout is not None:
        QTimer.singleShot(round(timeout * 1000), launch, launch.finish)
    launch.start(granted)
    application.exec()
    if any(faults):
        raise SigcaptureError(faults[0])


def open_from(window: QWidget, complain: Callable[[str], object], folder: Path) -> Launch:
    """The application's window stays hidden meanwhile, out of the signers' reach."""

    def come_back(fault: str) -> None:
        window.show()
        launch.deleteLater()
        if fault:
            complain(fault)

    launch = Launch(folder)
    launch.setParent(window)
    launch.finished.connect(come_back)
    launch.start(kept_pass(folder))
    # A kiosk that fails at once may be over before macOS has let the window go.
    hide_window(window, lambda: window.setVisible(launch.is_over))
    return launch
