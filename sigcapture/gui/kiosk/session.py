"""An open store as the kiosk's windows share it. All work on it is off the GUI thread."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from sigcapture.gui.tasks import in_background
from sigcapture.kiosk.enrolment import Enrolment
from sigcapture.kiosk.gate import Gate
from sigcapture.kiosk.office import Office
from sigcapture.kiosk.station import Result, Station
from sigcapture.kiosk.store import Store
from sigcapture.kiosk.upkeep import Upkeep
from sigcapture.model.errors import CancelledError
from sigcapture.model.progress import Progress, no_progress

Value = TypeVar("Value")

_UPKEEP_MS = 60_000
_RETRY_SECONDS = 600


class Session(QObject):
    changed = Signal()
    decided = Signal(Result)
    """For other programs."""
    enrolment_wanted = Signal(Enrolment)
    enrolment_dropped = Signal()
    leave_wanted = Signal()
    next_display_wanted = Signal()

    def __init__(self, store: Store, gate: Gate) -> None:
        super().__init__()
        self.store, self.gate = store, gate
        self.station, self.office = Station(store), Office(store)
        self.fault = ""
        """Why the kiosk was last out of service, until it serves somebody again."""
        self.upkeep_fault = ""
        self.unconfirmed: Enrolment | None = None
        """Complete, and waiting for the operator's word."""
        self.unattended = threading.Event()
        """Set while nobody is signing."""
        self.unattended.set()
        self._upkeep, self._long_job = Upkeep(store), threading.Lock()
        self._upkeep_after = 0.0
        self._is_closing = False
        self._timer = QTimer(self, interval=_UPKEEP_MS)
        self._timer.timeout.connect(self.keep_up)

    def do(
        self,
        owner: QObject,
        work: Callable[[], Value],
        done: Callable[[Value], object],
        failed: Callable[[str], object],
    ) -> None:
        """In the order of asking."""

        def finish(reply: Callable[..., object], outcome: object) -> None:
            reply(outcome)
            self.changed.emit()

        in_background(owner, work, partial(finish, done), partial(finish, failed), saves=True)

    def keep_up(self, at_once: bool = False) -> None:
        """Expiry, checks and the backup: now, and from now on whenever they are due."""
        self._timer.start()
        is_due = self.unattended.is_set() and time.monotonic() >= self._upkeep_after
        if at_once or (is_due and not self._long_job.locked()):
            in_background(self, self._run_upkeep, self._note_upkeep, self._note_upkeep)

    def at_leisure(self, work: Callable[[Progress], Value], shown: Progress = no_progress) -> Value:
        """For a worker thread. Long jobs take turns, and each waits while somebody signs."""

        def give_way(done: int, total: int) -> None:
            self.unattended.wait()
            if self._is_closing:
                raise CancelledError
            shown(done, total)

        with self._long_job:
            give_way(0, 0)
            return work(give_way)

    def close(self, closed: Callable[[], object]) -> None:
        def release() -> None:
            with self._long_job:
                self.store.close()

        self._is_closing = True
        self._timer.stop()
        self.unattended.set()
        in_background(self, release, lambda _: closed(), lambda _: closed(), saves=True)

    def _run_upkeep(self) -> str:
        self.at_leisure(self._upkeep.run)
        return ""

    def _note_upkeep(self, fault: str) -> None:
        sentence = self.tr("The backup or the daily check failed. {cause}")
        self.upkeep_fault = fault and sentence.format(cause=fault)
        self._upkeep_after = time.monotonic() + _RETRY_SECONDS * bool(fault)
        self.changed.emit()
