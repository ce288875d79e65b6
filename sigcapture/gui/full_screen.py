"""Giving a window a whole display, and taking it away again."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from sigcapture.gui.screen_layout import keep_track_of

# Longer than macOS's animation, of whose end Qt has no signal.
_LEAVING_MS = 1000


def fill_screen(window: QWidget, screen: QScreen) -> None:
    # A small display must not be overrun for the sake of the layout's smallest size.
    window.setMinimumSize(1, 1)
    # Without a window manager, nobody else would size the window or give it the keyboard.
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()
    window.activateWindow()
    window.setFocus()


def move_to_screen(window: QWidget, screen: QScreen, moved: Callable[[], object] = str) -> None:
    """Window managers take a full-screen window's display only as it appears."""
    find = keep_track_of(screen)

    def reappear() -> None:
        window.setWindowState(Qt.WindowState.WindowNoState)
        # On Wayland, Qt would go on reporting the old display for the same native window.
        window.destroy()
        fill_screen(window, find() or QGuiApplication.primaryScreen())
        moved()

    hide_window(window, reappear)


def hide_window(window: QWidget, hidden: Callable[[], object] = str) -> None:
    """macOS would leave a black Space behind, so there it first leaves full screen."""

    def hide() -> None:
        window.hide()
        hidden()

    if _has_a_space(window):
        window.showNormal()
        QTimer.singleShot(_LEAVING_MS, window, hide)
    else:
        hide()


def dismiss(window: QWidget) -> None:
    """Hides and deletes it. While macOS takes its time over that, it is blank and does nothing."""
    if _has_a_space(window):
        window.blockSignals(True)
        for part in window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            part.hide()
        for timer in window.findChildren(QTimer):
            timer.stop()
        window.setEnabled(False)
    hide_window(window, window.deleteLater)


def _has_a_space(window: QWidget) -> bool:
    is_full = window.isVisible() and window.isFullScreen()
    return is_full and QGuiApplication.platformName() == "cocoa"
