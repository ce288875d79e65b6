"""Qt takes a pen for a mouse unless its name has certain words. This makes its tablet events."""

import ctypes
import struct
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractNativeEventFilter, QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtWidgets import QApplication, QWidget

from sigcapture.gui.platform.x11_devices import Axis, PenAxes, input_devices, input_extension

_GENERIC_EVENT = 35
_PRESS, _RELEASE, _MOTION, _DEVICES_CHANGED = 4, 5, 6, 11
_KINDS = {
    _PRESS: QEvent.Type.TabletPress,
    _RELEASE: QEvent.Type.TabletRelease,
    _MOTION: QEvent.Type.TabletMove,
}
_BUTTONS = {
    1: Qt.MouseButton.LeftButton,
    2: Qt.MouseButton.MiddleButton,
    3: Qt.MouseButton.RightButton,
}
_NO_BUTTON = Qt.MouseButton.NoButton
# XInput 2's events, as libxcb hands them over: with four bytes of its own after the first 32.
_HEAD = struct.Struct("=BB2xIH")
_BODY = struct.Struct("=10xHII4xI16xiiHHH26x")
_LEAST_BYTES = 36


class _Pen:
    def __init__(self, id_: int, name: str, axes: PenAxes) -> None:
        self.identity, self.axes = (name, axes), axes
        self.values: dict[int, float] = {}
        """An event holds only the axes that changed."""
        abilities = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
        ends = QPointingDevice.PointerType
        kind = QInputDevice.DeviceType.Stylus, ends.Eraser if "eraser" in name.lower() else ends.Pen
        self.device = QPointingDevice(name, id_, *kind, abilities, 1, len(_BUTTONS))

    def read(self, mask: int, values: bytes) -> tuple[float, float, float]:
        """Pressure from 0 to 1, and the two tilts as the driver gives them."""
        numbers = (number for number in range(mask.bit_length()) if mask >> number & 1)
        pairs = zip(numbers, struct.iter_unpack("=iI", values), strict=False)
        self.values.update({number: whole + part / 2**32 for number, (whole, part) in pairs})
        axis, tilt_x, tilt_y = self.axes
        pressure = (self.values.get(axis.number, axis.least) - axis.least) / (
            axis.most - axis.least
        )
        return pressure, self._value(tilt_x), self._value(tilt_y)

    def _value(self, axis: Axis | None) -> float:
        return self.values.get(axis.number, 0.0) if axis else 0.0


class _OverlookedPens(QAbstractNativeEventFilter):
    def __init__(self) -> None:
        super().__init__()
        self.pens: dict[int, _Pen] = {}
        self._extension = input_extension()

    def look(self) -> None:
        mice = QInputDevice.DeviceType.Mouse, QInputDevice.DeviceType.Unknown
        known = {one.systemId() for one in QInputDevice.devices() if one.type() not in mice}
        self.pens = {
            id_: self.pens.get(id_) or _Pen(id_, name, axes)
            for id_, (name, axes) in input_devices().items()
            if axes and id_ not in known
        }

    def nativeEventFilter(self, _: object, message: Any) -> bool:
        code, extension, words, kind = _HEAD.unpack(ctypes.string_at(int(message), _HEAD.size))
        if code & 0x7F != _GENERIC_EVENT or extension != self._extension:
            return False
        if kind == _DEVICES_CHANGED:
            # A mouse may be given the id of a pen that was unplugged.
            now = input_devices()
            self.pens = {id_: pen for id_, pen in self.pens.items() if now.get(id_) == pen.identity}
        return kind in _KINDS and self._deliver(
            kind, ctypes.string_at(int(message), _LEAST_BYTES + 4 * words)
        )

    def _deliver(self, kind: int, data: bytes) -> bool:
        """What no widget accepts is left to Qt, which makes of it the mouse that buttons need."""
        device, stamp, detail, window_id, x, y, *sizes, source = _BODY.unpack_from(data)
        # Each report comes twice: from the pen itself, and from the pointer that it moves.
        if (pen := self.pens.get(source)) is None or device == source:
            return False
        mask_at = _BODY.size + 4 * sizes[0]
        values_at = mask_at + 4 * sizes[1]
        channels = pen.read(int.from_bytes(data[mask_at:values_at], "little"), data[values_at:])
        widget = QWidget.find(window_id)
        if widget is None or QApplication.activeModalWidget() not in (None, widget):
            return False
        # The mask is that from before the event.
        held = int.from_bytes(data[_BODY.size : mask_at], "little")
        button, buttons = _NO_BUTTON if kind == _MOTION else _BUTTONS.get(detail), _NO_BUTTON
        if button is None:
            return False
        for number, one in _BUTTONS.items():
            if kind == _PRESS if one == button else held >> number & 1:
                buttons |= one
        at = QPointF(x, y) / (2**16 * widget.devicePixelRatioF())
        place, keys = (at, widget.mapToGlobal(at)), QGuiApplication.keyboardModifiers()
        event = QTabletEvent(
            _KINDS[kind], pen.device, *place, *channels, 0.0, 0.0, 0.0, keys, button, buttons
        )
        event.setTimestamp(stamp)
        event.ignore()
        QCoreApplication.sendEvent(widget.windowHandle(), event)
        return event.isAccepted()


def adopt_overlooked_pens() -> None:
    """Events pass through Python only once there is such a pen."""
    (adopted := _overlooked_pens()).look()
    if adopted.pens and (application := QCoreApplication.instance()):
        application.installNativeEventFilter(adopted)


@cache
def _overlooked_pens() -> _OverlookedPens:
    return _OverlookedPens()
