"""Names an arrangement of screens, since a calibration holds for one only."""

from collections.abc import Callable
from itertools import count

from PySide6.QtGui import QGuiApplication, QScreen

from sigcapture.model.device import Device

_marks = count()


def screen_layout(in_use: QScreen) -> str:
    """Every screen's place, size and scaling, with a star on the one that is written on."""
    return "; ".join(
        sorted(
            _described(screen) + ("*" if screen == in_use else "")
            for screen in QGuiApplication.screens()
        )
    )


def calibrated_screen(device: Device | None) -> QScreen | None:
    """The screen that a device's calibration holds on, if it still holds on any."""
    layout = device.calibration.screen_layout if device and device.calibration else None
    return next((one for one in QGuiApplication.screens() if screen_layout(one) == layout), None)


def keep_track_of(screen: QScreen) -> Callable[[], QScreen | None]:
    """Finds it again for as long as it is plugged in.

    PySide takes a QScreen for a child of the first widget that asked for its screen, and calls it
    deleted when that widget is.
    """
    mark = f"tracked_{next(_marks)}"
    screen.setProperty(mark, True)
    return lambda: next((one for one in QGuiApplication.screens() if one.property(mark)), None)


def on_displays_changed(slot: Callable[[], object]) -> None:
    """When one is plugged in or out. A QObject's method is called for as long as that lives."""
    application = QGuiApplication.instance()
    if isinstance(application, QGuiApplication):
        application.screenAdded.connect(slot)
        application.screenRemoved.connect(slot)


def _described(screen: QScreen) -> str:
    area = screen.geometry()
    return f"{area.width()}x{area.height()}{area.x():+}{area.y():+}@{screen.devicePixelRatio():g}"
