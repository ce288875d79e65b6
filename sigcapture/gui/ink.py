"""Paints the ink that ``drawing.ink`` computes, and the paper under it."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from sigcapture.drawing.ink import NIB, InkLine, Placement, fit, signature_ink
from sigcapture.model.signature import Signature

# Paper stays paper in a dark theme too.
INK = QColor("#1b2440")
PAPER = QColor("#fdfaf3")
RULING = QColor("#cfc6b2")

_THINNEST_NIB = 1.1
_NIBS_ACROSS = 220


def paint_ink(painter: QPainter, lines: Iterable[InkLine], colour: QColor = INK) -> QRectF:
    """Paint lines and return the area they cover. They overlap, so use an opaque colour."""
    pen = QPen(colour, 1, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    covered = QRectF()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for points, width in lines:
        polyline = QPolygonF([QPointF(x, y) for x, y in points.tolist()])
        bounds = polyline.boundingRect()
        pen.setWidthF(width)
        painter.setPen(pen)
        if bounds.isNull():
            painter.drawPoint(bounds.topLeft())
        else:
            painter.drawPolyline(polyline)
        covered |= bounds.adjusted(-width, -width, width, width)
    painter.restore()
    return covered


def fit_into(signature: Signature, area: QRectF) -> Placement:
    """Where ``paint_signature`` puts a signature, for drawing a cursor or a path over it."""
    inner = area.adjusted(NIB, NIB, -NIB, -NIB)
    return fit(signature, inner.x(), inner.y(), inner.width(), inner.height())


def paint_signature(
    painter: QPainter,
    signature: Signature,
    area: QRectF,
    start: int = 0,
    stop: int | None = None,
    colour: QColor = INK,
    placement: Placement | None = None,
) -> QRectF:
    """Paint samples ``start:stop`` where they lie when the whole signature is fitted into ``area``.

    Whoever paints frame by frame saves the fitting by passing ``placement``.
    """
    nib = min(max(area.width() / _NIBS_ACROSS, _THINNEST_NIB), NIB)
    lines = signature_ink(signature, placement or fit_into(signature, area), nib, start, stop)
    return paint_ink(painter, lines, colour)
