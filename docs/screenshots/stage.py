"""A window to take the manual's pictures in, away from the user's own settings."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtTest import QTest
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


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        QTest.qWait(20)
    QTest.qWait(200)


def snap(widget: QWidget, name: str) -> None:
    QTest.qWait(400)
    widget.grab().save(str(IMAGES / f"{name}.png"))
