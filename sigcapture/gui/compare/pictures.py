"""The overlay and the aligned curves as widgets."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigcapture.gui.compare.painting import paint_bands, paint_overlay, plot_room
from sigcapture.gui.player.transport import Transport
from sigcapture.gui.theme import colours, theme
from sigcapture.matching.examination import Aligned, Examination


class _Picture(QWidget):
    """Painted once for each examination, size and theme, so that playback stays cheap."""

    def __init__(self) -> None:
        super().__init__()
        self._examination: Examination | None = None
        self._kept = QPixmap()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 110)
        theme.changed.connect(self._forget)

    def show_examination(self, examination: Examination | None) -> None:
        self._examination = examination
        self._forget()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._examination is None:
            return
        if self._kept.size() != (size := self.size() * self.devicePixelRatioF()):
            self._kept = QPixmap(size)
            self._kept.setDevicePixelRatio(self.devicePixelRatioF())
            self._kept.fill(Qt.GlobalColor.transparent)
            with QPainter(self._kept) as painter:
                self._paint(painter, self._examination)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._kept)

    def _paint(self, painter: QPainter, examination: Examination) -> None:
        raise NotImplementedError

    def _forget(self) -> None:
        self._kept = QPixmap()
        self.update()


class OverlayView(_Picture):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("The questioned signature over its references"))

    def _paint(self, painter: QPainter, examination: Examination) -> None:
        paint_overlay(painter, QRectF(self.rect()), examination)


class BandsView(_Picture):
    """Dragging across it scrubs."""

    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Speed and pressure against the range of the references"))
        self._transport = transport
        transport.moved.connect(self._moved)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if aligned := self._aligned:
            room, moment = plot_room(QRectF(self.rect())), self._transport.playback.position
            x = float(np.interp(moment, aligned.span, [room.left(), room.right()]))
            with QPainter(self) as painter:
                painter.setPen(QColor(colours().accent))
                painter.drawLine(QLineF(x, room.top(), x, room.bottom()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if aligned := self._aligned:
            room = plot_room(QRectF(self.rect()))
            ends = [room.left(), room.right()]
            self._transport.scrub(float(np.interp(event.position().x(), ends, aligned.span)))

    @property
    def _aligned(self) -> Aligned | None:
        return self._examination.aligned if self._examination else None

    def _moved(self) -> None:
        self.update()

    def _paint(self, painter: QPainter, examination: Examination) -> None:
        paint_bands(painter, QRectF(self.rect()), examination, colours())
