"""Plays a hardware check's report into the check again, as the events that it was made from.

    python -m tests.check_replay REPORT.json

prints what today's code makes of somebody's tablet. Qt cannot be given a touch's size, so every
touch is replayed as a fingertip.
"""

import json
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sigcapture.capture.check import Step, judge
from sigcapture.capture.check_report import FORMAT, RawEvent
from sigcapture.gui.app import start_qt
from sigcapture.gui.tablet.check_window import CheckWindow
from sigcapture.gui.tablet.check_words import part_name, result_in_words
from tests.pen_events import ERASER, PEN

_NO_KEYS = Qt.KeyboardModifier.NoModifier


def read_report(path):
    """The report, and each step's events."""
    report = json.loads(Path(path).read_bytes())
    assert report["format"] == FORMAT
    return report, {
        Step(name): [
            _event(dict(zip(report["columns"], row, strict=True))) for row in step["events"]
        ]
        for name, step in report["steps"].items()
    }


def replay(path):
    """What each step gives now."""
    report, steps = read_report(path)
    window, glass = CheckWindow(), QTest.createTouchDevice()
    window.resize(*report["system"]["pad"])
    window.show()
    # Or the check would go on by itself while a touch is being delivered.
    window.watch.setInterval(2**30)
    for step in Step:
        send_all(window.pad, steps.get(step, []), glass)
        window.go_on()
    return window.trials


def send_all(widget, events, glass):
    held, fingers = {}, set()
    for one in events:
        if one.end == "finger":
            _touch(widget, one, glass, fingers)
            continue
        buttons, at = Qt.MouseButton(one.buttons), QPointF(one.x, one.y)
        changed = Qt.MouseButton(one.buttons ^ held.get(one.end, 0))
        held[one.end] = one.buttons
        kind, place = QEvent.Type[one.kind], (at, widget.mapToGlobal(at))
        if one.kind.startswith("Tablet"):
            channels = one.pressure, one.tilt_x, one.tilt_y, 0.0, one.rotation, one.height
            device = ERASER if one.end == "eraser" else PEN
            event = QTabletEvent(kind, device, *place, *channels, _NO_KEYS, changed, buttons)
        else:
            device = PEN if one.end == "echo" else QPointingDevice.primaryPointingDevice()
            event = QMouseEvent(kind, *place, changed, buttons, _NO_KEYS, device)
        event.setTimestamp(one.stamp)
        QApplication.sendEvent(widget, event)


def _touch(widget, one, glass, fingers):
    action = "release" if not one.is_down else "move" if one.number in fingers else "press"
    fingers.add(one.number) if one.is_down else fingers.discard(one.number)
    sequence = QTest.touchEvent(widget, glass, False)
    for other in fingers - {one.number}:
        sequence.stationary(other)
    getattr(sequence, action)(one.number, QPoint(round(one.x), round(one.y)), widget).commit()


def _event(fields):
    """Numbers that JSON lacks are stored as text."""
    garbage = {
        name: float(value) for name, value in fields.items() if value in ("nan", "inf", "-inf")
    }
    return RawEvent(**fields | garbage)


if __name__ == "__main__":
    start_qt()
    for part, result in judge(replay(sys.argv[1])).items():
        print(f"{part_name(part)}: {result.outcome}. {result_in_words(part, result)}")
