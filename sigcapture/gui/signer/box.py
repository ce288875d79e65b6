"""The writing box, at its true size and in true proportions."""

from time import perf_counter

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from sigcapture.capture.calibration import pixels_per_millimetre
from sigcapture.gui.pad import Pad
from sigcapture.gui.pad_mirror import PadMirror
from sigcapture.gui.theme import DARK, GAP, INK, PAPER, RULING, colours
from sigcapture.matching.finding import Search
from sigcapture.matching.verifier import is_matchable
from sigcapture.model.device import Calibration, Input

_BASELINE = 0.7
_UNNOTICED_STRETCH = 1.02
_CURSOR_ARM = 9
_NOWHERE = QPointF(-100, -100)
_PEN_GONE_SECONDS = 1.0


class BoxPad(Pad):
    """Larger than its box, so that a stroke that begins outside is recorded too.

    A tablet without a display is stretched over the screen, differently in x and y. The picture is
    shrunk back along one axis, and then has a cursor of its own, since the system's would be off.
    """

    def __init__(self) -> None:
        super().__init__()
        self._size_mm = QSizeF(120, 50)
        self.pixels_per_mm = 4.0, 4.0
        self.is_calibrated = False
        self._pointer = _NOWHERE
        self._pointer_timer = QTimer(self, interval=12)
        self._pointer_timer.timeout.connect(self._move_pointer)

    def set_box(self, width_mm: float, height_mm: float, calibration: Calibration | None) -> None:
        """Without a calibration, the millimetres are the screen's."""
        nominal = self.screen().physicalDotsPerInch() / 25.4
        self._size_mm = QSizeF(width_mm, height_mm)
        self.is_calibrated = calibration is not None
        self.pixels_per_mm = pixels_per_millimetre(calibration) if calibration else (nominal,) * 2
        if self._is_stretched():
            self._pointer_timer.start()
        else:
            self._pointer_timer.stop()
        self.set_frozen(False)
        self.redraw()

    def set_frozen(self, frozen: bool) -> None:
        super().set_frozen(frozen)
        if self._is_stretched() and not frozen:
            self.setCursor(Qt.CursorShape.BlankCursor)

    def box(self) -> QRectF:
        """In the coordinates of the samples. It is shrunk if the screen is too small."""
        across, down = self.pixels_per_mm
        size = QSizeF(self._size_mm.width() * across, self._size_mm.height() * down)
        room = self.paper().adjusted(GAP, GAP, -GAP, -GAP)
        box = QRectF(
            QPointF(), size * min(1, room.width() / size.width(), room.height() / size.height())
        )
        box.moveCenter(room.center())
        return box

    def left_the_box(self) -> bool:
        """The signature, that is, and not a stray tap."""
        box, recorder = self.box(), self.recorder
        inked = enumerate(zip(recorder.samples, recorder.strokes, strict=True))
        outside = {n for n, (at, stroke) in inked if stroke >= 0 and not box.contains(at.x, at.y)}
        if outside and (signature := self.signature()) and is_matchable(signature):
            return not outside.isdisjoint(Search(signature).as_pictured.rows.tolist())
        return bool(outside)

    def view_transform(self) -> QTransform:
        if not self._is_stretched():
            return QTransform()
        x, y = (min(self.pixels_per_mm) / scale for scale in self.pixels_per_mm)
        centre = self.paper().center()
        return QTransform(x, 0, 0, y, centre.x() * (1 - x), centre.y() * (1 - y))

    def paint_paper(self, painter: QPainter) -> None:
        box, zoom = self.box(), max(painter.transform().m11(), 1)
        painter.setPen(QPen(RULING, 1.5 / zoom))
        painter.setBrush(PAPER)
        painter.drawRoundedRect(box, GAP / zoom, GAP / zoom)
        painter.setPen(QPen(RULING, 1 / zoom))
        margin, y = box.width() * 0.06, round(box.top() + box.height() * _BASELINE) + 0.5
        painter.drawLine(QLineF(box.left() + margin, y, box.right() - margin, y))

    def paintEvent(self, event: QPaintEvent) -> None:
        _lay_mat(self)
        super().paintEvent(event)
        if self._is_stretched():
            with QPainter(self) as painter:
                for colour, width in ((PAPER, 3), (INK, 1)):
                    painter.setPen(QPen(colour, width))
                    for arm in (QPointF(_CURSOR_ARM, 0), QPointF(0, _CURSOR_ARM)):
                        painter.drawLine(self._pointer - arm, self._pointer + arm)

    def _is_stretched(self) -> bool:
        return max(self.pixels_per_mm) > _UNNOTICED_STRETCH * min(self.pixels_per_mm)

    def _move_pointer(self) -> None:
        if (latest := self.latest) is None:
            return
        # A pen that has left says nothing, and its cross would stay as if it were a mark.
        is_gone = latest.input is Input.PEN and perf_counter() - latest.arrival > _PEN_GONE_SECONDS
        place = self.view_transform().map(QPointF(latest.x, latest.y))
        before, self._pointer = self._pointer, _NOWHERE if is_gone else place
        reach = QPointF(_CURSOR_ARM + 3, _CURSOR_ARM + 3)
        if self._pointer != before:
            for at in (before, self._pointer):
                self.update(QRectF(at - reach, at + reach).toAlignedRect())


class BoxMirror(PadMirror):
    """The box and a little around it, for the operator."""

    def __init__(self, pad: BoxPad) -> None:
        super().__init__(pad)
        self._pad = pad

    def paper(self) -> QRectF:
        box = self._pad.view_transform().mapRect(self._pad.box())
        margin = box.height() * 0.15
        return box.adjusted(-margin, -margin, margin, margin)

    def view_transform(self) -> QTransform:
        return self._pad.view_transform() * super().view_transform()

    def paint_paper(self, painter: QPainter) -> None:
        self._pad.paint_paper(painter)

    def paintEvent(self, event: QPaintEvent) -> None:
        _lay_mat(self)
        super().paintEvent(event)


def _lay_mat(sheet: QWidget) -> None:
    """Ink that leaves the box would not show on a dark window."""
    if colours() is DARK:
        with QPainter(sheet) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(DARK.faint))
            painter.drawRoundedRect(sheet.rect(), GAP, GAP)
