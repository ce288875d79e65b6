"""Asks each system to pass on every pen report as it was made. A refusal never stops capture."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakSet

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from sigcapture.gui.platform.pen_interface import pen_interface
from sigcapture.model.log import log_crash

_pads_on_screen: WeakSet[QWidget] = WeakSet()


def keep_every_pen_event() -> None:
    """Call it after making the application object, whose start-up switches compression on."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressTabletEvents, False)


def pad_shown(pad: QWidget) -> None:
    _pads_on_screen.add(pad)
    if QGuiApplication.platformName() == "windows":
        with _guarded():
            from sigcapture.gui.platform.windows import disable_pen_gestures

            disable_pen_gestures(pad.window().winId())
    if pen_interface.has_choice:
        with _guarded():
            from sigcapture.capture.profiles import usable_profiles

            pen_interface.want_wintab(usable_profiles().wants_wintab)
    _merge_events_unless_capturing()
    look_for_pens()


def pad_hidden(pad: QWidget) -> None:
    _pads_on_screen.discard(pad)
    _merge_events_unless_capturing()


def look_for_pens() -> None:
    """On X11, adopts those that Qt takes for mice."""
    if QGuiApplication.platformName() == "xcb":
        with _guarded():
            from sigcapture.gui.platform.x11 import adopt_overlooked_pens

            adopt_overlooked_pens()


def listed_devices() -> dict[str, bool]:
    """The names of those that are plugged in, and whether each is a pen. Only X11 tells."""
    if QGuiApplication.platformName() == "xcb":
        with _guarded():
            from sigcapture.gui.platform.x11_devices import input_devices

            return {name: pen is not None for name, pen in input_devices().values()}
    return {}


def _merge_events_unless_capturing() -> None:
    # With merging off for good, a 1000 Hz mouse makes every window lag.
    if QGuiApplication.platformName() == "cocoa":
        with _guarded():
            from sigcapture.gui.platform.macos import set_event_merging

            set_event_merging(not _pads_on_screen)


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log_crash(error)
