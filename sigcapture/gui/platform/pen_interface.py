"""Through what the system passes on the pen's reports. Windows alone has a choice."""

from enum import Enum, auto
from math import inf
from time import perf_counter

from PySide6.QtGui import QGuiApplication, QTabletEvent

from sigcapture.gui.platform import wintab
from sigcapture.gui.settings import settings

_NAMES = {"windows": "Windows Ink", "cocoa": "macOS", "xcb": "X11", "wayland": "Wayland"}
_INK_DEVICE = "wmpointer"
_SILENT_SECONDS = 2.0
_LOADING = "wintab_is_loading"


class Fallback(Enum):
    """Why Windows Ink is in use although Wintab is wanted."""

    OUT_OF_REACH = auto()
    NO_DRIVER = auto()
    CRASHED = auto()
    SILENT = auto()


class PenInterface:
    def __init__(self) -> None:
        self.wintab_is_on = False
        self._refusal: Fallback | None = None
        self._wintab_heard = self._ink_heard = -inf

    @property
    def has_choice(self) -> bool:
        return QGuiApplication.platformName() == "windows"

    @property
    def fallback(self) -> Fallback | None:
        is_silent = self.wintab_is_on and self._ink_heard > self._wintab_heard + _SILENT_SECONDS
        return Fallback.SILENT if is_silent else self._refusal

    @property
    def name(self) -> str:
        if self.wintab_is_on and self.fallback is None:
            return "Wintab"
        return _NAMES.get(plugin := QGuiApplication.platformName(), plugin)

    def want_wintab(self, wanted: bool) -> None:
        if not self.has_choice or (wanted and self.wintab_is_on):
            return
        self._wintab_heard = self._ink_heard = -inf
        if wanted:
            self._refusal = self._turn_on()
            self.wintab_is_on = self._refusal is None
        else:
            self._refusal = None
            self.wintab_is_on = self.wintab_is_on and wintab.set_enabled(False)
            settings().remove(_LOADING)

    def is_repeat(self, event: QTabletEvent) -> bool:
        """Some drivers report through both. Windows Ink counts only while Wintab is silent."""
        if event.device().name() != _INK_DEVICE:
            self._wintab_heard = perf_counter()
            return False
        self._ink_heard = perf_counter()
        return self.fallback is None

    def _turn_on(self) -> Fallback | None:
        if not wintab.is_within_reach():
            return Fallback.OUT_OF_REACH
        # The driver's library runs in this process. If it ends it, the next launch does without.
        if (kept := settings()).contains(_LOADING):
            return Fallback.CRASHED
        kept.setValue(_LOADING, True)
        kept.sync()
        is_on = wintab.set_enabled(True)
        kept.remove(_LOADING)
        kept.sync()
        return None if is_on else Fallback.NO_DRIVER


pen_interface = PenInterface()
