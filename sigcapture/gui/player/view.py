"""A signature on paper, written up to the transport's position."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigcapture.drawing.ink import Placement
from sigcapture.gui.ink import paint_signature
from sigcapture.gui.paper import fit_together, ink_of, paint_paper, room_on
from sigcapture.gui.player.transport import Transport
from sigcapture.gui.set_aside import paint_set_aside
from sigcapture.gui.theme import LIGHT, PAPER
from sigcapture.matching.finding import Found
from sigcapture.training.playback import PenPosition

_FAINT_INK = QColor("#e2ddd2")
_AIR = QColor("#8d94a8")
_BESIDE = QColor(LIGHT.forgery)


def lay_paper(painter: QPainter, widget: QWidget) -> None:
    paint_paper(painter, QRectF(widget.rect()))


class PlaybackView(QWidget):
    """Ink is added to a kept picture, so a frame costs the same wherever playback is."""

    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self._transport = transport
        self._air_shown = True
        self._blank = self._picture = QPixmap()
        self._placement = Placement(1, 0, 0)
        self._scale: float | None = None
        self._numbered: list[int] = []
        self._found: Found | None = None
        self._drawn = self._drawn_beside = 0
        self._position = 0.0
        self.setAccessibleName(self.tr("Playback of the signature"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 110)
        transport.loaded.connect(self._start_again)
        transport.loaded.connect(self.mark)
        transport.moved.connect(self._move)

    def show_air(self, shown: bool) -> None:
        self._air_shown = shown
        self._start_again()

    def set_scale(self, scale: float | None) -> None:
        """Pixels a unit, for true size. With None, or where that would not fit, it is fitted."""
        self._scale = scale
        self._start_again()

    def number_strokes(self, numbers: Iterable[int]) -> None:
        """Writes each one's number, from 1, where it begins."""
        self._numbered = sorted(numbers)
        self.update()

    def mark(self, found: Found | None = None) -> None:
        """Shows what was set aside in the recording, until another is loaded."""
        self._found = found
        self.update()

    @property
    def is_at_scale(self) -> bool:
        return self._place().scale == self._scale

    def sizeHint(self) -> QSize:
        return QSize(420, 200)

    def hideEvent(self, event: QHideEvent) -> None:
        self._transport.pause()

    def paintEvent(self, event: QPaintEvent) -> None:
        playback = self._transport.playback
        pen = playback.pen_at(self._position)
        if self._blank.size() != self.size() * self.devicePixelRatioF():
            self._lay_paper()
        beside = self._transport.beside
        other = beside.pen_at(self._position) if beside else None
        if pen.samples < self._drawn or (other and other.samples < self._drawn_beside):
            self._wipe()
        if beside and other and other.samples > self._drawn_beside:
            with QPainter(self._picture) as painter:
                span, area = (self._drawn_beside, other.samples), self._area()
                paint_signature(painter, beside.signature, area, *span, _BESIDE, self._placement)
            self._drawn_beside = other.samples
        if pen.samples > self._drawn:
            self._write_up_to(pen.samples)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self._found:
                paint_set_aside(painter, self._found, self._placement, self._area())
            for number in self._numbered:
                self._paint_number(painter, number)
            if self._position < playback.length:
                self._paint_pen(painter, pen, QColor(LIGHT.accent))
                if other:
                    self._paint_pen(painter, other, _BESIDE)

    def _paint_number(self, painter: QPainter, number: int) -> None:
        signature = self._transport.playback.signature
        first = (signature.stroke == number - 1).argmax()
        x, y = self._placement.to_view(signature.x[first], signature.y[first])
        badge = QRectF(max(float(x) - 20, 2), max(float(y) - 20, 2), 18, 18)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(LIGHT.accent))
        painter.drawEllipse(badge)
        painter.setPen(PAPER)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))

    def _paint_pen(self, painter: QPainter, pen: PenPosition, colour: QColor) -> None:
        """A filled dot on the paper, a ring in the air."""
        if pen.touching or self._air_shown:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 2))
            painter.setBrush(colour if pen.touching else Qt.BrushStyle.NoBrush)
            x, y = self._placement.to_view(np.array(pen.x), np.array(pen.y))
            painter.drawEllipse(QPointF(float(x), float(y)), 4.5, 4.5)

    def _move(self, position: float) -> None:
        self._position = position
        self.update()

    def _start_again(self) -> None:
        self._blank = QPixmap()
        self.update()

    def _area(self) -> QRectF:
        return room_on(QRectF(self.rect()))

    def _place(self) -> Placement:
        playing = filter(None, (self._transport.playback, self._transport.beside))
        fitted = fit_together((ink_of(one.signature) for one in playing), self._area())
        if self._scale is None or self._scale > fitted.scale:
            return fitted
        share, centre = self._scale / fitted.scale, self._area().center()
        x, y = fitted.origin_x - centre.x(), fitted.origin_y - centre.y()
        return Placement(self._scale, centre.x() + share * x, centre.y() + share * y)

    def _wipe(self) -> None:
        self._picture, self._drawn, self._drawn_beside = self._blank.copy(), 0, 0

    def _lay_paper(self) -> None:
        signature = self._transport.playback.signature
        self._placement = self._place()
        self._blank = QPixmap(self.size() * self.devicePixelRatioF())
        self._blank.setDevicePixelRatio(self.devicePixelRatioF())
        self._blank.fill(Qt.GlobalColor.transparent)
        with QPainter(self._blank) as painter:
            lay_paper(painter, self)
            area, placement = self._area(), self._placement
            paint_signature(painter, signature, area, colour=_FAINT_INK, placement=placement)
        self._wipe()

    def _write_up_to(self, stop: int) -> None:
        signature = self._transport.playback.signature
        with QPainter(self._picture) as painter:
            if self._air_shown:
                self._paint_air(painter, slice(max(self._drawn - 1, 0), stop))
            area, placement = self._area(), self._placement
            paint_signature(painter, signature, area, self._drawn, stop, placement=placement)
        self._drawn = stop

    def _paint_air(self, painter: QPainter, samples: slice) -> None:
        """A dot for each sample in the air; a dashed line for a lift that nothing saw."""
        signature = self._transport.playback.signature
        x, y = self._placement.to_view(signature.x[samples], signature.y[samples])
        stroke = signature.stroke[samples]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(_AIR, 1.6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawPoints(QPolygonF(list(map(QPointF, x[stroke < 0], y[stroke < 0]))))
        painter.setPen(QPen(_AIR, 1, Qt.PenStyle.DashLine))
        for lift in np.flatnonzero((stroke[:-1] >= 0) & (stroke[1:] > stroke[:-1])):
            painter.drawLine(QPointF(x[lift], y[lift]), QPointF(x[lift + 1], y[lift + 1]))
