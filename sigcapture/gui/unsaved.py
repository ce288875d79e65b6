"""Saves a take, and holds on to it until it is on a disk."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal

from sigcapture.gui.dialogs import ask_where_to_save
from sigcapture.gui.notice import Notice
from sigcapture.gui.tasks import in_background
from sigcapture.gui.widgets import Button
from sigcapture.model.signature import Signature


class UnsavedBar(Notice):
    """Appears when a save fails. Keep the ink on screen until it is saved somewhere."""

    saved = Signal()
    """It is where it was meant to go."""
    saved_elsewhere = Signal(Path)
    failed = Signal()

    def __init__(self) -> None:
        self.retry_button = Button("", self.retry, "primary")
        self.elsewhere_button = Button("", self._ask_for_another_place)
        super().__init__(self.retry_button, self.elsewhere_button)
        self.retry_button.show_as(self.tr("Try again"))
        self.elsewhere_button.show_as(self.tr("Save elsewhere…"))
        self._held: tuple[Signature, Callable[[], object]] | None = None

    @property
    def holding(self) -> bool:
        """True while closing the window would lose a signature."""
        return self._held is not None

    def save(self, signature: Signature, work: Callable[[], object]) -> None:
        """``work`` does the saving, off the GUI thread."""
        self._held = signature, work
        self.retry()

    def retry(self) -> None:
        if self._held:
            self._attempt(self._held[1], self.saved.emit)

    def save_to(self, path: Path) -> None:
        if self._held:
            signature = self._held[0]
            self._attempt(
                lambda: save_file(path, signature), lambda: self.saved_elsewhere.emit(path)
            )

    def _ask_for_another_place(self) -> None:
        ask_where_to_save(self, self.tr("Save the signature"), "signature.h5", self.save_to)

    def _attempt(self, work: Callable[[], object], announce: Callable[[], None]) -> None:
        def done(_: object) -> None:
            self._held = None
            self.hide()
            announce()

        self.setEnabled(False)
        in_background(self, work, done, self._show_failure, saves=True)

    def _show_failure(self, cause: str) -> None:
        self.setEnabled(True)
        self.complain(self.tr("The signature is not saved yet. {cause}").format(cause=cause))
        self.failed.emit()


def save_file(path: Path, signature: Signature) -> None:
    """To a place chosen in a dialog, which has already asked before overwriting."""
    # h5py would slow the launch.
    from sigcapture.storage.single import save_signature

    save_signature(path, signature, overwrite=True)
