"""Giving a window a whole display."""

from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget


def fill_screen(window: QWidget, screen: QScreen) -> None:
    # Without a window manager, nobody else would size the window or give it the keyboard.
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()
    window.activateWindow()
    window.setFocus()
