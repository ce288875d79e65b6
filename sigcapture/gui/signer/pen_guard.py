"""Keeps the signer's pen from pressing anything in the operator's windows."""

from time import perf_counter

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QInputDevice, QMouseEvent, QTabletEvent
from PySide6.QtWidgets import QWidget

from sigcapture.gui.platform.pen_interface import pen_interface

_ECHO_SECONDS = 0.1


class PenGuard(QObject):
    """Lasts as long as the window that it leaves the pen to."""

    def __init__(self, allowed: QWidget) -> None:
        super().__init__(allowed)
        self._allowed, self._echoes_until = allowed, 0.0
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.focusWindowChanged.connect(self._watch_the_others)
        self._watch_the_others()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_pen = isinstance(event, QTabletEvent) or (
            isinstance(event, QMouseEvent) and event.deviceType() == QInputDevice.DeviceType.Stylus
        )
        if pen_interface.wintab_is_on and is_pen:
            # A Wintab driver also works the mouse, and does not say that those events are its own.
            self._echoes_until = perf_counter() + _ECHO_SECONDS
        is_echo = isinstance(event, QMouseEvent) and perf_counter() < self._echoes_until
        if (is_pen or is_echo) and self._allowed.isVisible():
            # Or Qt would send it again, as a mouse.
            event.accept()
            return True
        return False

    def _watch_the_others(self) -> None:
        # Not the whole application, which would slow every event of the pad.
        own = self._allowed.windowHandle()
        for window in QGuiApplication.topLevelWindows():
            if window is not own and window.transientParent() is not own:
                window.installEventFilter(self)
