"""The kiosk's start, answers and memory, through its real window. Signers are synthetic.

``--attempts 5000`` makes the long run. ``benchmarks.kiosk_accuracy`` measures who gets in.
"""

import argparse
import mmap
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from sigcapture.gui.kiosk.launch import run_kiosk
from sigcapture.gui.kiosk.window import KioskWindow
from sigcapture.kiosk.contents import SIGNERS
from sigcapture.kiosk.entries import Act
from sigcapture.kiosk.gate import Gate
from sigcapture.kiosk.station import Station
from sigcapture.kiosk.store import REMEMBERED_ATTEMPTS, encode_takes, imprints_file
from sigcapture.kiosk.upkeep import Upkeep
from sigcapture.matching.replay import imprint
from sigcapture.model.take import Take
from tests.kiosk.remote_kiosk import RemoteKiosk
from tests.kiosk.rig import ADA, HANDS, PASSPHRASE, STRANGER, Clock, Rig
from tests.pen_events import write_on
from tests.samples import squiggle

TIMED = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--signers", type=int, default=10_000)
    parser.add_argument("--attempts", type=int, default=300)
    parser.add_argument("--drive", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if options.drive:
        drive(options.drive, options.attempts)
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["SIGCAPTURE_HOME"] = home
        entries = fill(folder := Path(home, "store"), options.signers)
        seconds = min(start_seconds(folder) for _ in range(3))
        print(
            f"Start, passphrase included, with {options.signers:,} signers and {entries:,} "
            f"entries: {seconds:.2f} s (must 3)",
            flush=True,
        )
        # A process of its own, so that its first answer is a true first.
        arguments = "--drive", str(folder), "--attempts", str(options.attempts)
        subprocess.run([sys.executable, "-m", "benchmarks.kiosk", *arguments], check=True)


def fill(folder: Path, signers: int) -> int:
    """One signer has as many earlier attempts as are remembered. The others only take up room."""
    rig = Rig(folder, Clock(time.time()))
    (listed := folder.with_suffix(".csv")).write_text(
        "id,name\n" + "".join(f"{number},Signer {number}\n" for number in range(signers - 1))
    )
    with rig.store as store, mock.patch("os.fsync"):
        rig.office.import_members(listed)
        small = encode_takes([Take(squiggle(), "")])
        for who in store.members:
            store.vault.record(Act.ENROLLED, who, files={f"{SIGNERS}/{who}": small})
            store.vault.record(Act.ATTEMPT, who, {"outcome": "accepted", "cause": "match"})
        rig.enrol(ADA)
        earlier = (imprint(rig.genuine()) for _ in range(REMEMBERED_ATTEMPTS))
        who = store.who(ADA.id)
        store.vault.record(Act.EDITED, files=imprints_file(who, store.imprints(who), earlier))
        Upkeep(store).tidy()
        return store.ledger.count


def start_seconds(folder: Path) -> float:
    started = time.perf_counter()
    with RemoteKiosk(os.environ, None, folder) as kiosk:
        kiosk.wait_for("bool(control('Your id'))")
        return time.perf_counter() - started


def drive(folder: Path, attempts: int) -> None:
    def begin() -> None:
        (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, KioskWindow))
        steps = queue_of_people(window, attempts)
        awaited = next(steps)

        def go_on() -> None:
            nonlocal awaited
            if awaited() and not (awaited := next(steps, None)):
                timer.stop()
                window._session.leave_wanted.emit()

        timer = QTimer(window, interval=1, timeout=go_on)
        timer.start()

    run_kiosk(folder, Gate(folder).open(PASSPHRASE), begin, lambda _: None)


def queue_of_people(window: KioskWindow, attempts: int) -> Iterator[Callable[[], bool]]:
    """Yields what it waits for."""
    screens, session, milliseconds = window.screens, window._session, []

    def attempt(id_: str, signature: object) -> Iterator[Callable[[], bool]]:
        yield screens.identify.isVisible
        screens.identify.entered.emit(id_)
        yield screens.signing.isVisible
        write_on(screens.signing.pad, signature)
        started = time.perf_counter()
        screens.signing.done.click()
        yield screens.message.isVisible
        window.repaint()
        milliseconds.append(1000 * (time.perf_counter() - started))
        if session.store.ledger.standing(session.store.who(id_)).failures:
            session.office.unlock(id_)
        screens.signing.cancelled.emit()

    for number in range(2 * TIMED):
        yield from attempt(*visitor(number))
    print(f"From Done to the answer on screen (must 100 ms), the first: {milliseconds[0]:.0f} ms")
    for name, times in (("known", milliseconds[0::2]), ("unknown", milliseconds[1::2])):
        print(f"  {name} ids: median {np.median(times):.0f} ms, slowest {max(times):.0f} ms")
    session.station, sizes = Station(session.store, answer_seconds=0), []
    milliseconds.clear()
    for number in range(attempts):
        yield from attempt(*visitor(2 * TIMED + number))
        sizes.append(megabytes_in_use())
    fifth = attempts // 5
    early, late = np.median(milliseconds[:fifth]), np.median(milliseconds[-fifth:])
    print(
        f"{attempts:,} attempts, not held back: {early:.0f} ms each in the first fifth, {late:.0f} "
        "in the last; MB in use after each fifth (must be flat):",
        *(f"{size:.0f}" for size in sizes[fifth - 1 :: fifth]),
    )


def visitor(number: int) -> tuple[str, object]:
    if number % 2:
        return f"X{number}", STRANGER.sign(number)
    return ADA.id, HANDS[ADA.id].sign(10_000 + number)


def megabytes_in_use() -> float:
    """Linux only."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6


if __name__ == "__main__":
    main()
