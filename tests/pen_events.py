"""Writes on a widget with constructed tablet events: at once, and with no X server."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QPointingDevice, QTabletEvent
from PySide6.QtWidgets import QApplication, QWidget

from sigcapture.model.signature import Signature
from tests.pen_script import Area, pen_script

NONE = Qt.MouseButton.NoButton
TIP = Qt.MouseButton.LeftButton
BARREL = Qt.MouseButton.RightButton

_NO_KEYS = Qt.KeyboardModifier.NoModifier
_ABILITIES = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
_STYLUS = QInputDevice.DeviceType.Stylus
# Events only point to their device, so these live as long as the process.
PEN = QPointingDevice("test pen", 1, _STYLUS, QPointingDevice.PointerType.Pen, _ABILITIES, 1, 3)
ERASER = QPointingDevice("eraser", 2, _STYLUS, QPointingDevice.PointerType.Eraser, _ABILITIES, 1, 3)


class EventPen:
    """Like Qt, it infers presses and releases from the buttons. Positions are the widget's."""

    kinds = (QEvent.Type.TabletMove, QEvent.Type.TabletPress, QEvent.Type.TabletRelease)

    def __init__(self, widget: QWidget, device: QPointingDevice = PEN, stamp: int = 1000) -> None:
        self.widget, self.device, self.stamp = widget, device, stamp
        self._buttons = NONE

    def send(self, x, y, buttons=NONE, pressure=0.0, *, stamp=None, **channels) -> None:
        """One report, 5 ms after the last unless ``stamp`` says otherwise."""
        QApplication.sendEvent(self.widget, self.event(x, y, buttons, pressure, stamp, **channels))

    def event(self, x, y, buttons=NONE, pressure=0.0, stamp=None, **channels):
        pressed, released = buttons & ~self._buttons, self._buttons & ~buttons
        kind = self.kinds[1 if pressed else 2 if released else 0]
        event = self._build(kind, QPointF(x, y), pressed or released, buttons, pressure, **channels)
        self._buttons, self.stamp = buttons, self.stamp + 5 if stamp is None else stamp
        event.setTimestamp(self.stamp)
        return event

    def tap(self, x: float, y: float) -> None:
        self.send(x, y, TIP, 0.5)
        self.send(x, y)

    def write(self, signature: Signature, area: Area | None = None) -> None:
        """Write a whole signature, fitted into ``area`` or else into most of the widget."""
        width, height = self.widget.width(), self.widget.height()
        start = self.stamp + 100
        for t, x, y, down, pressure, tilt_x, tilt_y in pen_script(
            signature, area or (0.1 * width, 0.15 * height, 0.8 * width, 0.7 * height)
        ):
            stamp = start + round(t * 1000)
            self.send(x, y, TIP if down else NONE, pressure, stamp=stamp, tilt=(tilt_x, tilt_y))

    def _build(self, kind, at, button, buttons, pressure, tilt=(0, 0), rotation=0, height=0):
        place = (at, self.widget.mapToGlobal(at))
        channels = (pressure, *tilt, 0.0, rotation, height)
        return QTabletEvent(kind, self.device, *place, *channels, _NO_KEYS, button, buttons)


class EventMouse(EventPen):
    """The same for a mouse. Given ``PEN`` as its device, it is Qt's echo of a tablet event."""

    kinds = (QEvent.Type.MouseMove, QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease)

    def __init__(self, widget: QWidget, device: QPointingDevice | None = None) -> None:
        super().__init__(widget, device or QPointingDevice.primaryPointingDevice())

    def _build(self, kind, at, button, buttons, pressure, **channels):
        place = (at, self.widget.mapToGlobal(at))
        return QMouseEvent(kind, *place, button, buttons, _NO_KEYS, self.device)


def write_on(widget: QWidget, signature: Signature, area: Area | None = None) -> None:
    """Sign on a pad with a pen."""
    EventPen(widget).write(signature, area)
