"""Writes down Qt's pointer events as they come, before anything is made of them."""

from functools import partial
from time import perf_counter

from PySide6.QtGui import QEventPoint, QMouseEvent, QPointingDevice, QTabletEvent, QTouchEvent

from sigcapture.capture.check_report import RawEvent
from sigcapture.gui.pen_input import is_echo


def raw_events(event: QTabletEvent | QMouseEvent | QTouchEvent, since: float) -> list[RawEvent]:
    """One, or one for each finger."""
    arrival = round(perf_counter() - since, 5)
    raw = partial(RawEvent, event.type().name, stamp=event.timestamp(), arrival=arrival)
    if isinstance(event, QTouchEvent):
        return [
            raw(
                end="finger",
                number=point.id(),
                x=point.position().x(),
                y=point.position().y(),
                buttons=int(point.state() != QEventPoint.State.Released),
                size=max(point.ellipseDiameters().width(), point.ellipseDiameters().height()),
            )
            for point in event.points()
        ]
    at = event.position()
    raw = partial(raw, number=0, x=at.x(), y=at.y(), buttons=event.buttons().value)
    if isinstance(event, QMouseEvent):
        return [raw(end="echo" if is_echo(event) else "mouse")]
    is_eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
    return [
        raw(
            end="eraser" if is_eraser else "pen",
            pressure=event.pressure(),
            tilt_x=event.xTilt(),
            tilt_y=event.yTilt(),
            rotation=event.rotation(),
            height=event.z(),
        )
    ]
