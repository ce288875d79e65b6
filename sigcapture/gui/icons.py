"""The icon set in ``resources/icons``, in the theme's colours."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from sigcapture.gui.theme import RESOURCES, colours

_PIXELS = 96


def icon(name: str, colour: str | None = None) -> QIcon:
    return _icon(name, colour or colours().text)


@lru_cache(128)
def _icon(name: str, colour: str) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    picture = QPixmap(_PIXELS, _PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        renderer = QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))
        renderer.render(painter, QRectF(picture.rect()))
    return QIcon(picture)
