"""Keeps the signer's pen from pressing anything in the operator's windows."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QInputDevice, QMouseEvent, QTabletEvent
from PySide6.QtWidgets import QWidget


class PenGuard(QObject):
    """Lasts as long as the window that it leaves the pen to."""

    def __init__(self, allowed: QWidget) -> None:
        super().__init__(allowed)
        self._allowed = allowed
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.focusWindowChanged.connect(self._watch_the_others)
        self._watch_the_others()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_pen = isinstance(event, QTabletEvent) or (
            isinstance(event, QMouseEvent) and event.deviceType() == QInputDevice.DeviceType.Stylus
        )
        if is_pen and self._allowed.isVisible():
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
