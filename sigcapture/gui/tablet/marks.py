"""The picture of the calibration marks, for paper and for the screen."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from sigcapture.capture.calibration import Box

_ARM = 4.0
_NUMBER_OFFSET = 5.5


def mark_places(box: Box, area: QRectF) -> list[QPointF]:
    """Where the marks lie when the box is drawn as ``area``."""
    across, down = area.width() / box.width_mm, area.height() / box.height_mm
    return [QPointF(area.left() + x * across, area.bottom() - y * down) for x, y in box.marks()]


def paint_mark(painter: QPainter, at: QPointF, number: int, unit: float, colour: QColor) -> None:
    """A numbered cross. ``unit`` is a millimetre, in the painter's coordinates."""
    painter.setPen(QPen(colour, 0.25 * unit))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for arm in (QPointF(_ARM * unit, 0), QPointF(0, _ARM * unit)):
        painter.drawLine(QLineF(at - arm, at + arm))
    painter.drawEllipse(at, 2 * unit, 2 * unit)
    font = QFont(painter.font())
    font.setPixelSize(round(4.5 * unit))
    painter.setFont(font)
    place = QRectF(0, 0, 8 * unit, 8 * unit)
    place.moveCenter(at + QPointF(_NUMBER_OFFSET, -_NUMBER_OFFSET) * unit)
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(number))
