"""Marks on a recording for what was set aside, the same on every screen and in the PDF."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sigcapture.drawing.ink import NIB, Placement, ink_lines
from sigcapture.gui.ink import paint_ink
from sigcapture.gui.theme import PAPER
from sigcapture.matching.finding import Facing, Found

SET_ASIDE = QColor("#8f939e")

_RING = 7


def paint_set_aside(
    painter: QPainter,
    found: Found,
    placement: Placement,
    room: QRectF,
    facing: Facing = Facing.UPRIGHT,
) -> None:
    """Stray ink in grey within a dashed outline, and two bars where the pen rested or paused.

    What lies beyond ``room`` is marked at its edge.
    """
    recording = found.recording
    place = facing.of(recording.x + 1j * recording.y)
    x, y = placement.to_view(place.real, place.imag)
    x, y = x.clip(room.left(), room.right()), y.clip(room.top(), room.bottom())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for aside in found.set_aside:
        own = slice(aside.first, aside.last + 1)
        if not aside.is_ink:
            _paint_bars(painter, QPointF(x[aside.first], y[aside.first]), room)
            continue
        stroke = recording.stroke[own]
        # Wide enough to cover the same ink, where that has been drawn dark.
        paint_ink(
            painter, ink_lines(x[own], y[own], stroke, None, 0.85 * NIB, 0, len(stroke)), SET_ASIDE
        )
        outline = QRectF(x[own].min(), y[own].min(), np.ptp(x[own]), np.ptp(y[own]))
        painter.setPen(QPen(SET_ASIDE, 1.2, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(outline.adjusted(-_RING, -_RING, _RING, _RING), _RING, _RING)
    painter.restore()


def _paint_bars(painter: QPainter, at: QPointF, room: QRectF) -> None:
    """Just above the place, so that they hide none of its ink; below, at the paper's edge."""
    centre = at + QPointF(0, (_RING + 1) * (1 if at.y() < room.top() + _RING else -1))
    painter.setPen(QPen(SET_ASIDE, 1.2))
    painter.setBrush(PAPER)
    painter.drawEllipse(centre, _RING, _RING)
    painter.setPen(QPen(SET_ASIDE.darker(130), 1.8))
    for side in (-2, 2):
        painter.drawLine(QLineF(centre + QPointF(side, -2.5), centre + QPointF(side, 2.5)))
