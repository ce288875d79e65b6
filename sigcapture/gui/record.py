"""The full-screen pad of ``sigcapture record``."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut

from sigcapture.gui.app import start_qt
from sigcapture.gui.full_screen import fill_screen, move_to_screen
from sigcapture.gui.next_display_button import NextDisplayButton
from sigcapture.gui.pad import Pad
from sigcapture.gui.pad_window import PadWindow
from sigcapture.gui.signing_display import choose_next_screen, choose_screen
from sigcapture.gui.unsaved import UnsavedBar
from sigcapture.model.signature import Signature
from sigcapture.storage.single import save_signature

_LARGEST_DOT_PX = 12


class RecordWindow(PadWindow):
    """Closes by itself once the signature is on a disk."""

    def __init__(self, path: Path, overwrite: bool, rest_seconds: float) -> None:
        super().__init__(Pad(), "large")
        self.saved: tuple[Path, Signature] | None = None
        self.unsaved = UnsavedBar()
        self._save = partial(save_signature, path, overwrite=overwrite)
        self._warned = False
        self.next_display = NextDisplayButton()
        self.next_display.clicked.connect(self._move_on)
        self.add_aside(self.next_display)
        self.clear_button = self.add_button(self.tr("Clear"), self.pad.clear)
        self.add_button(self.tr("Cancel"), self.close)
        self.overlay.addWidget(self.unsaved)
        for key in ("Backspace", "Delete"):
            QShortcut(QKeySequence(key), self, self.clear_button.click)
        self.pad.rest_seconds = rest_seconds
        self.pad.began.connect(self._invite)
        self.pad.cleared.connect(self._invite)
        self.pad.rested.connect(self._take)
        self.unsaved.saved.connect(partial(self._finish, path))
        self.unsaved.saved_elsewhere.connect(self._finish)
        self.unsaved.failed.connect(self._say_unsaved)
        self._invite()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.unsaved.holding:
            return
        if not self.unsaved.isEnabled():
            # A save is under way, and the exit code depends on it.
            event.ignore()
        elif not self._warned:
            self._warned = True
            self.hint.setText(self.tr("Cancel once more, and this signature is lost."))
            event.ignore()

    def _invite(self) -> None:
        self.instruction.setText(self.tr("Please sign on the line."))
        self.hint.setText(self.tr("When you have finished, lift the pen and wait a moment."))
        self.clear_button.setEnabled(self.pad.recorder.inked > 0)
        # One signature is written on one display.
        self.next_display.setEnabled(not self.pad.recorder.inked)

    def _move_on(self) -> None:
        move_to_screen(self, choose_next_screen(self.screen()), self.pad.clear)

    def _take(self) -> None:
        signature = self.pad.signature()
        if signature is None or _is_a_dot(signature):
            self.pad.clear()
            return
        self.pad.set_frozen(True)
        self.clear_button.setEnabled(False)
        self.instruction.setText(self.tr("One moment, please."))
        self.hint.setText(self.tr("Your signature stays here until it is saved."))
        self.unsaved.save(signature, partial(self._save, signature))

    def _say_unsaved(self) -> None:
        self.instruction.setText(self.tr("The signature could not be saved."))

    def _finish(self, path: Path) -> None:
        if (signature := self.pad.signature()) is not None:
            self.saved = path, signature
        self.close()


def record(
    path: Path,
    overwrite: bool,
    rest_seconds: float,
    ready: Callable[[], object],
    display: str | None = None,
) -> tuple[Path, Signature] | None:
    """Where the signature was saved, and what it is; None if the pad was closed first."""
    application = start_qt()
    screen = choose_screen(display)
    window = RecordWindow(path, overwrite, rest_seconds)
    faults: list[BaseException] = []

    def stop(kind: object, error: BaseException, trace: object) -> None:
        faults.append(error)
        if not window.unsaved.holding:
            application.exit()

    # Qt would print the exception and carry on.
    sys.excepthook = stop
    window.ready.connect(ready)
    fill_screen(window, screen)
    application.exec()
    if faults and window.saved is None:
        raise faults[0]
    return window.saved


def _is_a_dot(signature: Signature) -> bool:
    """Nothing but taps, however far apart."""
    x, y = signature.raw.x, signature.raw.y
    sizes = (np.hypot(np.ptp(x[run]), np.ptp(y[run])) for run in signature.strokes())
    return all(size <= _LARGEST_DOT_PX for size in sizes)
