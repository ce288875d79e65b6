"""The writing box with a blueprint in it: a picture to trace, or a pointer to follow."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QTransform

from sigcapture.drawing.ink import NIB, ink_lines
from sigcapture.gui.ink import paint_ink
from sigcapture.gui.player.transport import Transport
from sigcapture.gui.signer.box import BoxPad
from sigcapture.gui.signer.picture import paint_picture, picture_bounds
from sigcapture.gui.theme import LIGHT
from sigcapture.model.device import Unit
from sigcapture.model.signature import Signature

if TYPE_CHECKING:
    from sigcapture.synthesis.picture import Picture

BLUEPRINT = QColor("#9db8d9")
POINTER = QColor(LIGHT.forgery)

_RADIUS = 5.0
_TAIL_SECONDS = 0.12
_FITTED_SHARE = 0.8


class GuidedPad(BoxPad):
    def __init__(self) -> None:
        super().__init__()
        self.pointer = Transport(self)
        self._picture_to_trace: Picture | None = None
        self._movement: Signature | None = None
        self._bounds, self._unit = QRectF(), Unit.DEVICE
        self._pointer_area = QRectF()
        self._moment = 0.0
        self.pointer.moved.connect(self._show_moment)
        self.began.connect(self._start_pointer)
        self.cleared.connect(self._rewind)

    def lay_under(
        self, picture: "Picture | None" = None, movement: Signature | None = None
    ) -> None:
        """With neither, the box is blank again."""
        if (picture, movement) == (self._picture_to_trace, self._movement):
            return
        self._picture_to_trace, self._movement = picture, movement
        if picture:
            self._bounds, self._unit = picture_bounds(picture), picture.unit
        elif movement:
            x, y = movement.x[movement.contact], movement.y[movement.contact]
            self._bounds = QRectF(QPointF(x.min(), y.min()), QPointF(x.max(), y.max()))
            self._unit = movement.unit
        self.pointer.load(movement)
        self._rewind()
        self.redraw()

    @property
    def is_true_size(self) -> bool:
        return self.is_calibrated and self._unit == Unit.MILLIMETRE and self._room() >= 1

    def blueprint_transform(self) -> QTransform:
        """From the target's coordinates to those of the samples."""
        across, down = self.pixels_per_mm
        room = self._room()
        scale = 1 if self.is_true_size else room * _FITTED_SHARE
        centre, middle = self.box().center(), self._bounds.center()
        placed = QTransform(across * scale, 0, 0, -down * scale, centre.x(), centre.y())
        return placed.translate(-middle.x(), -middle.y())

    def paint_paper(self, painter: QPainter) -> None:
        super().paint_paper(painter)
        if self._picture_to_trace:
            paint_picture(painter, self._picture_to_trace, self.blueprint_transform(), BLUEPRINT)
        elif movement := self._movement:
            to = self.blueprint_transform()
            x, y = to.m11() * movement.x + to.dx(), to.m22() * movement.y + to.dy()
            lines = ink_lines(x, y, movement.stroke, movement.pressure, NIB, 0, len(movement))
            paint_ink(painter, lines, BLUEPRINT)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._movement is None:
            return
        tail = self._tail()
        touching = self.pointer.playback.pen_at(self._moment).touching
        with QPainter(self) as painter:
            # A filled dot on the paper, a ring in the air.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(POINTER, 2))
            if touching:
                painter.drawPolyline(tail)
            painter.setBrush(POINTER if touching else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(tail.last(), _RADIUS, _RADIUS)

    def _room(self) -> float:
        """How many times the blueprint would fit into the box if its unit were the millimetre."""
        box, (across, down) = self.box(), self.pixels_per_mm
        shares = (
            self._bounds.width() * across / box.width(),
            self._bounds.height() * down / box.height(),
        )
        return 1 / (max(shares) or 1)

    def _tail(self) -> QPolygonF:
        """The last of the stroke, up to the pointer, in the widget's coordinates."""
        playback = self.pointer.playback
        signature, pen = playback.signature, playback.pen_at(self._moment)
        recent = np.arange(playback.pen_at(self._moment - _TAIL_SECONDS).samples - 1, pen.samples)
        recent = recent[signature.stroke[recent] == signature.stroke[pen.samples - 1]]
        points = [*map(QPointF, signature.x[recent], signature.y[recent]), QPointF(pen.x, pen.y)]
        return (self.blueprint_transform() * self.view_transform()).map(QPolygonF(points))

    def _show_moment(self, moment: float) -> None:
        self._moment = moment
        if self._movement is not None:
            reach = _RADIUS + 3
            area = self._tail().boundingRect().adjusted(-reach, -reach, reach, reach)
            self.update((area | self._pointer_area).toAlignedRect())
            self._pointer_area = area

    def _start_pointer(self) -> None:
        if self._movement is not None:
            self._rewind()
            self.pointer.play()

    def _rewind(self) -> None:
        """To the first touch, where the pointer waits for the forger's."""
        if self._movement is not None:
            self.pointer.scrub(float(self.pointer.playback.times[self._movement.contact.argmax()]))
