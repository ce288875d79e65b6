"""A window to take the manual's pictures in, away from the user's own settings."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from sigcapture.gui.app import start_qt
from sigcapture.gui.theme import LIGHT, apply_theme
from sigcapture.gui.window import MainWindow

IMAGES = Path(__file__).parents[1] / "images"
_SCREEN = '{"screens": [{"name": "Display", "width": 1280, "height": 720, "dpi": 96}]}'


@contextmanager
def staged() -> Iterator[tuple[MainWindow, Path]]:
    """The window, and a folder for studies."""
    with tempfile.TemporaryDirectory() as name:
        (screen := Path(name, "screen.json")).write_text(_SCREEN)
        os.environ.update(SIGCAPTURE_HOME=name, QT_QPA_PLATFORM=f"offscreen:configfile={screen}")
        apply_theme(start_qt(), LIGHT)
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        yield window, Path(name)
        window.close()


def pause(milliseconds: int) -> None:
    """QTest.qWait would hold the interpreter's lock, and starve the window's workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        pause(20)
    pause(200)


def snap(widget: QWidget, name: str) -> None:
    pause(400)
    widget.grab().save(str(IMAGES / f"{name}.png"))
