"""Reads Qt's tablet, mouse and touch events as samples."""

from time import perf_counter

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QEventPoint,
    QInputDevice,
    QMouseEvent,
    QPointerEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
)
from PySide6.QtWidgets import QWidget

from sigcapture.capture.sample import Sample
from sigcapture.gui.platform.pen_interface import pen_interface
from sigcapture.model.device import Input

# Looked up once: an attribute of a Qt enumeration costs as much as reading a field of an event.
_ERASER = QPointingDevice.PointerType.Eraser
_LEFT = Qt.MouseButton.LeftButton
_NO_BUTTON = Qt.MouseButton.NoButton
_PEN = Input.PEN

_MICE = (QInputDevice.DeviceType.Mouse, QInputDevice.DeviceType.TouchPad)
_WIDEST_FINGER_MM = 25


class PenInput:
    """Makes a widget receive every pointer's events, and translates them."""

    def __init__(self, widget: QWidget) -> None:
        widget.setTabletTracking(True)
        widget.setMouseTracking(True)
        widget.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        # A barrel button is a right click.
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._widget = widget
        self._finger: int | None = None

    def read(self, event: QTabletEvent | QMouseEvent | QTouchEvent) -> Sample | None:
        """The event's sample, or None for an eraser, a palm or an echo of another event."""
        # Qt repeats an event that is not accepted as a mouse event.
        event.accept()
        if isinstance(event, QTabletEvent):
            is_repeat = pen_interface.wintab_is_on and pen_interface.is_repeat(event)
            return None if is_repeat else _pen_sample(event)
        if isinstance(event, QMouseEvent):
            return _mouse_sample(event)
        return self._finger_sample(event)

    def _finger_sample(self, event: QTouchEvent) -> Sample | None:
        if event.deviceType() != QInputDevice.DeviceType.TouchScreen:
            return None
        if event.type() == QEvent.Type.TouchCancel:
            self._finger = None
            return Sample(Input.FINGER, event.timestamp(), perf_counter(), 0.0, 0.0, False)
        if self._finger is None or event.type() == QEvent.Type.TouchBegin:
            self._finger = next((one.id() for one in event.points() if self._lands(one)), None)
        point = next((one for one in event.points() if one.id() == self._finger), None)
        if point is None or point.state() == QEventPoint.State.Stationary:
            return None
        down = point.state() != QEventPoint.State.Released
        if not down:
            self._finger = None
        at = point.position()
        return Sample(Input.FINGER, event.timestamp(), perf_counter(), at.x(), at.y(), down)

    def _lands(self, point: QEventPoint) -> bool:
        """Whether this is a fingertip coming down, and not a palm."""
        size = point.ellipseDiameters()
        millimetres = max(size.width(), size.height()) * 25.4 / self._widget.physicalDpiX()
        return point.state() == QEventPoint.State.Pressed and millimetres <= _WIDEST_FINGER_MM


def describe_device(event: QPointerEvent) -> str:
    """What the system says of the device that an event came from."""
    device = event.pointingDevice()
    abilities = ", ".join(str(ability.name) for ability in device.capabilities())
    return f"{device.name() or 'unnamed'} ({device.type().name}; {abilities})"


def is_echo(event: QMouseEvent) -> bool:
    """Whether it only repeats what a pen or a finger did."""
    # The echo of a tablet event claims not to be synthesized; only its device gives it away.
    is_made_up = event.source() != Qt.MouseEventSource.MouseEventNotSynthesized
    return is_made_up or event.deviceType() not in _MICE


def _pen_sample(event: QTabletEvent) -> Sample | None:
    if event.pointerType() is _ERASER:
        return None
    at, buttons = event.position(), event.buttons()
    barrel = buttons is not _LEFT and buttons is not _NO_BUTTON
    return Sample(
        _PEN,
        event.timestamp(),
        perf_counter(),
        at.x(),
        at.y(),
        _LEFT in buttons if barrel else buttons is _LEFT,
        barrel,
        event.pressure(),
        event.xTilt(),
        event.yTilt(),
        event.rotation(),
        event.z(),
        event.isBeginEvent(),
    )


def _mouse_sample(event: QMouseEvent) -> Sample | None:
    if is_echo(event):
        return None
    at, down = event.position(), _LEFT in event.buttons()
    moment = event.timestamp(), perf_counter()
    return Sample(Input.MOUSE, *moment, at.x(), at.y(), down, is_press=event.isBeginEvent())
