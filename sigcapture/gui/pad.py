"""The one widget that people sign on."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHideEvent,
    QMouseEvent,
    QPointerEvent,
    QResizeEvent,
    QShowEvent,
    QTabletEvent,
    QTouchEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigcapture.capture.recorder import Change, Recorder
from sigcapture.capture.sample import Sample
from sigcapture.gui.pen_input import PenInput, describe_device
from sigcapture.gui.platform import look_for_pens, pad_hidden, pad_shown
from sigcapture.gui.sheet import Sheet
from sigcapture.model.device import Input

# The launch waits for nothing that only ink needs, least of all numpy.
if TYPE_CHECKING:
    from sigcapture.capture.conversion import Setting
    from sigcapture.model.signature import Signature

REST_SECONDS = 2.0

_FRAME_MS = 8
_REST_TICK_MS = 50
_LOOK_SECONDS = 0.5
_MOUSE = Input.MOUSE
_POINTER_EVENTS = (QTabletEvent, QMouseEvent, QTouchEvent)


class Pad(Sheet):
    """Records a pen, a mouse or a finger, under the current tablet profile."""

    began = Signal()
    """The first ink of a signature."""
    touched = Signal()
    """The start of each stroke, the first included."""
    lifted = Signal()
    rested = Signal()
    """There is ink, and nothing has touched the pad for ``rest_seconds``."""
    cleared = Signal()
    refused = Signal()
    """Another device came down than the one that the recorder requires."""
    ink_added = Signal()
    """At most once a frame."""
    resized = Signal(QSize)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(Recorder(), parent)
        self.rest_seconds = REST_SECONDS
        self.latest: Sample | None = None
        """The last report of any device, whether it was recorded or not."""
        self._input = PenInput(self)
        self._setting: Setting | None = None
        self._frozen = False
        self._next_look = 0.0
        self._frame_due = False
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._frame.timeout.connect(self._show_frame)
        # Counted in ticks, so that a stall with strokes queued behind it is not taken for a rest.
        self._rest = QTimer(self, interval=_REST_TICK_MS)
        self._rest.timeout.connect(self._count_rest)
        self._rest_ticks = 0
        self.setAccessibleName(self.tr("Signature pad"))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 120)

    def signature(self) -> "Signature | None":
        """What was written, from the first touch to the last; None on an empty pad."""
        from sigcapture.capture.conversion import to_signature

        return None if self._setting is None else to_signature(self.recorder, self._setting)

    def clear(self) -> None:
        """Blank the paper. The rest of a stroke under way is ignored; a frozen pad stays frozen."""
        self.recorder.clear()
        self._forget()

    def set_frozen(self, frozen: bool) -> None:
        """A frozen pad keeps its ink on screen and takes no more."""
        self._frozen = frozen
        self.setCursor(Qt.CursorShape.ArrowCursor if frozen else Qt.CursorShape.CrossCursor)
        if frozen:
            self._interrupt()

    def set_pen_required(self, required: bool) -> None:
        self.recorder.required = Input.PEN if required else None

    def sizeHint(self) -> QSize:
        return QSize(640, 280)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, _POINTER_EVENTS) or not self.isEnabled():
            return super().event(event)
        sample = self._input.read(event)
        if sample is None or self._frozen:
            return True
        self.latest = sample
        if sample.input is _MOUSE and sample.arrival > self._next_look:
            # It may be a pen that has just been plugged in.
            self._next_look = sample.arrival + _LOOK_SECONDS
            look_for_pens()
        if (change := self.recorder.add(sample)) is not None:
            self._follow(change, event, sample.input)
        if not self._frame_due and (self.recorder.writing or change is Change.LIFTED):
            self._frame_due = True
            self._frame.start()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit(event.size())

    def showEvent(self, event: QShowEvent) -> None:
        pad_shown(self)

    def hideEvent(self, event: QHideEvent) -> None:
        pad_hidden(self)
        self._interrupt()

    def _follow(self, change: Change, event: QPointerEvent, source: Input) -> None:
        match change:
            case Change.BEGAN:
                if self._setting is not None:
                    self._forget()
                self._setting = self._setting_now(event, source)
                self.began.emit()
                self.touched.emit()
            case Change.TOUCHED:
                self._rest.stop()
                self.touched.emit()
            case Change.REJOINED:
                self._rest.stop()
                self.redraw()
            case Change.LIFTED:
                self._rest_ticks = 0
                self._rest.start()
                self.lifted.emit()
            case Change.DISCARDED:
                self._forget()
            case Change.REFUSED:
                self.refused.emit()

    def _setting_now(self, event: QPointerEvent, source: Input) -> "Setting":
        from sigcapture.capture.conversion import Setting
        from sigcapture.capture.profiles import device_in_use
        from sigcapture.gui.screen_layout import screen_layout

        device = device_in_use(source, describe_device(event), screen_layout(self.screen()))
        corner = self.mapToGlobal(QPointF())
        clock = f"ms, {QGuiApplication.platformName()} events"
        return Setting(device, corner.x(), corner.y(), self.height(), clock)

    def _forget(self) -> None:
        self._setting = None
        self._rest.stop()
        self.redraw()
        self.cleared.emit()

    def _interrupt(self) -> None:
        self.recorder.end_stroke()
        self._rest.stop()
        self._show_frame()

    def _show_frame(self) -> None:
        self._frame_due = False
        self.draw_new_ink()
        self.ink_added.emit()

    def _count_rest(self) -> None:
        self._rest_ticks += 1
        if self._rest_ticks * _REST_TICK_MS >= self.rest_seconds * 1000:
            self._rest.stop()
            self.rested.emit()
