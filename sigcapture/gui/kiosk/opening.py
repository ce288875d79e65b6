"""Before the kiosk opens: the passphrase of a store, or the making of a new one."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigcapture.gui.kiosk.passphrase import (
    NewPassphrase,
    PassphraseForm,
    centred_card,
    recovery_code,
)
from sigcapture.gui.next_display_button import NextDisplayButton
from sigcapture.gui.notice import Notice
from sigcapture.gui.tasks import in_background
from sigcapture.gui.widgets import STRETCH, Button, Item, label, row
from sigcapture.kiosk.founding import create_store
from sigcapture.kiosk.gate import Gate, Pass
from sigcapture.kiosk.keys import is_store


class Opening(QStackedWidget):
    granted = Signal(Pass)
    cancelled = Signal()
    next_display_wanted = Signal()

    def __init__(self, folder: Path, gate: Gate) -> None:
        super().__init__()
        self._folder = folder
        self.setWindowTitle("sigcapture")
        cancel = Button(self.tr("Cancel"), self.cancelled.emit)
        place = label(str(folder), "muted", wrap=True)
        next_display = NextDisplayButton()
        next_display.clicked.connect(self.next_display_wanted)
        if is_store(folder):
            form = PassphraseForm(gate, cancel)
            form.granted.connect(self.granted)
            self._show(self.tr("Start the kiosk"), form, row((place, 1), next_display), form)
            return
        self._typed, self._notice = NewPassphrase(), Notice()
        self._create = Button(self.tr("Create the kiosk"), self._make_store, "primary")
        self._typed.guard(self._create)
        purpose = self.tr("Everything about signers is encrypted under the passphrase you choose.")
        items = row((place, 1), next_display), label(purpose, wrap=True), self._typed, self._notice
        self._show(self.tr("A new kiosk"), self._typed, *items, row(STRETCH, cancel, self._create))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.cancelled.emit()

    def _show(self, title: str, focus: QWidget, *items: Item) -> None:
        self.setCurrentIndex(self.addWidget(centred_card(title, *items)))
        self.setFocusProxy(focus)
        focus.setFocus()

    def _make_store(self) -> None:
        passphrase = self._typed.first.text()

        def make() -> tuple[bytes, str]:
            store, code = create_store(self._folder, passphrase)
            with store:
                return store.key, code

        self._create.setEnabled(False)
        in_background(self, make, lambda made: self._show_code(*made), self._complain, saves=True)

    def _complain(self, cause: str) -> None:
        self._create.setEnabled(True)
        self._notice.complain(cause)

    def _show_code(self, key: bytes, code: str) -> None:
        go_on = Button(self.tr("Continue"), partial(self.granted.emit, Pass(key)), "primary")
        shown = recovery_code(code, go_on.setEnabled)
        self._show(self.tr("Your recovery code"), shown, shown, row(STRETCH, go_on))
