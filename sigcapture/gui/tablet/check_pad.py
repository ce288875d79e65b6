"""The hardware check's paper: a guide for each step, and a mark for all that the tablet sends."""

from collections import deque
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTabletEvent,
    QTouchEvent,
)

from sigcapture.capture.check import Step, Trial
from sigcapture.capture.check_report import RawEvent
from sigcapture.gui.pad import Pad
from sigcapture.gui.pen_input import describe_device
from sigcapture.gui.raw_events import raw_events
from sigcapture.gui.theme import LIGHT, PAPER, RULING

_MOST_EVENTS = 20_000
_MOST_MARKS = 400
_ZIGZAGS = 16
_TOP_OF_GUIDE, _GUIDE_SIZE = 0.46, (0.6, 0.26)
_MARKS = {"pen": (LIGHT.accent, 2.5), "eraser": (LIGHT.model, 9), "finger": (LIGHT.warning, 24)}
"""Colours and radii, for what leaves no ink."""


class CheckPad(Pad):
    def __init__(self) -> None:
        self.step = Step.HOVER
        self.devices: set[str] = set()
        self._events: deque[RawEvent] = deque(maxlen=_MOST_EVENTS)
        self._marks: deque[RawEvent] = deque(maxlen=_MOST_MARKS)
        self._since = perf_counter()
        super().__init__()
        self.setAccessibleName(self.tr("Paper for the check"))

    def begin(self, step: Step) -> None:
        self.step = step
        self._events.clear()
        self._marks.clear()
        self.clear()

    def trial(self) -> Trial:
        return Trial(list(self._events), self.signature())

    def is_touched(self) -> bool:
        """By anything but a hand, which may stay where it is."""
        downs = (one.is_down for one in reversed(self._events) if one.end not in ("finger", "echo"))
        return next(downs, False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTabletEvent | QMouseEvent | QTouchEvent):
            for raw in raw_events(event, self._since):
                self._note(raw)
            if event.isBeginEvent():
                self.devices.add(describe_device(event))
        return super().event(event)

    def paint_paper(self, painter: QPainter) -> None:
        paper = self.paper()
        painter.fillRect(paper, PAPER)
        across, down = _GUIDE_SIZE
        area = QRectF(0, 0, paper.width() * across, paper.height() * down)
        area.moveTo((paper.width() - area.width()) / 2, paper.height() * _TOP_OF_GUIDE)
        places = [(0.0, 0.5), (1.0, 0.5)]
        if self.step is Step.SCRIBBLE:
            places = [(n / _ZIGZAGS, 1 - n % 2) for n in range(_ZIGZAGS + 1)]
        path = [area.topLeft() + QPointF(x * area.width(), y * area.height()) for x, y in places]
        thickness = {Step.LIGHT: 1.5, Step.HARD: 8}.get(self.step, 3)
        style = Qt.PenStyle.DotLine if self.step is Step.HOVER else Qt.PenStyle.DashLine
        painter.setPen(QPen(RULING, thickness, style, Qt.PenCapStyle.RoundCap))
        painter.drawPolyline(QPolygonF(path))
        painter.setPen(QPen(RULING, 3))
        for end, filling in ((path[0], RULING), (path[-1], PAPER)):
            painter.setBrush(filling)
            painter.drawEllipse(end, 11, 11)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setOpacity(0.3)
            for mark in self._marks:
                painter.setBrush(QColor(_MARKS[mark.end][0]))
                painter.drawEllipse(_area_of(mark))

    def _note(self, raw: RawEvent) -> None:
        self._events.append(raw)
        is_hover = raw.end == "pen" and self.step is Step.HOVER and not raw.is_down
        if is_hover or (raw.end in ("eraser", "finger") and raw.is_down):
            leaving = [self._marks[0]] if len(self._marks) == _MOST_MARKS else []
            self._marks.append(raw)
            for mark in (*leaving, raw):
                self.update(_area_of(mark).toAlignedRect().adjusted(-1, -1, 1, 1))


def _area_of(mark: RawEvent) -> QRectF:
    radius = _MARKS[mark.end][1]
    return QRectF(mark.x - radius, mark.y - radius, 2 * radius, 2 * radius)
