"""The tablet profiles as the window knows them. Every change goes from here to the save queue."""

from PySide6.QtCore import QObject, Signal

from sigcapture.capture.profiles import Profiles, load_profiles, save_profiles
from sigcapture.gui.tasks import in_background
from sigcapture.model.errors import DamagedFileError


class _News(QObject):
    """Tells every book of a change that any of them makes."""

    changed = Signal()


_news = _News()
_waiting: list[Profiles] = []
"""In the save queue, oldest first. The file is behind the last of them."""


class ProfileBook(QObject):
    changed = Signal()
    saved = Signal()
    """Pads now use what was changed."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.profiles = Profiles()
        _news.changed.connect(self.reload)

    def reload(self) -> None:
        try:
            self.profiles = (_waiting[-1:] or [load_profiles()])[0]
        except DamagedFileError as error:
            self.profiles = Profiles()
            advice = self.tr("{cause}. Name the tablet again; a copy of that file will be kept.")
            self.failed.emit(advice.format(cause=error))
        self.changed.emit()

    def keep(self, profiles: Profiles) -> None:
        if profiles == self.profiles:
            return
        _waiting.append(profiles)
        _news.changed.emit()
        in_background(
            self, _save_the_oldest, lambda _: self.saved.emit(), self._take_back, saves=True
        )

    def _take_back(self, cause: str) -> None:
        # No page may show a calibration that the pads will not use.
        _news.changed.emit()
        self.failed.emit(cause)


def _save_the_oldest() -> None:
    try:
        save_profiles(_waiting[0])
    finally:
        del _waiting[0]
