"""Samples lost, the cost of one pen event, and the cost of a frame of ink. Input is synthetic."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

import sigcapture
from sigcapture.gui.pad import Pad
from tests.pen_events import TIP, EventPen
from tests.recording import STALLS, recording, write_fast_stroke
from tests.virtual_pen import VirtualXServer, find_xorg

REPEATS = 7
FRAMES = 60
FRAME_RATE = 60


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or QApplication([])
    pad = Pad()
    pad.resize(1920, 1080)
    pad.show()
    application.processEvents()
    print(samples_lost())
    cost = min(event_seconds(pad) for _ in range(REPEATS))
    print(f"Handling one pen event: {cost * 1e6:.1f} us (must 30, aim 15)")
    for rate in (200, 1000):
        for written in (0, 60_000):
            cost = frame_seconds(pad, rate, written)
            print(
                f"Drawing a frame of new ink at {rate} Hz, after {written:,} samples: "
                f"{cost * 1e3:.2f} ms (must 2, aim 0.5)"
            )
    pad.close()


def samples_lost() -> str:
    name = "Samples lost at 1000 Hz, with 100 ms stalls"
    if find_xorg() is None:
        return f"{name}: not measured, since Xorg is not installed"
    with tempfile.TemporaryDirectory() as folder, VirtualXServer((1280, 720)) as server:
        out = Path(folder, "stroke.h5")
        with recording(server, out, prelude=STALLS, SIGCAPTURE_HOME=folder) as process:
            sent = len(write_fast_stroke(server, 5000))
            process.wait(60)
        saved = sigcapture.read(out)
    stalls = np.count_nonzero(np.diff(saved.raw.arrival) >= 0.1)
    return f"{name}: {sent - len(saved)} of {sent}, in {stalls} stalls (must 0)"


def pen_events(pen: EventPen, count: int, rate: float) -> list:
    """Quick loops, at up to 2500 pixels a second, with changing pressure."""
    t = np.arange(count) / rate
    x, y = 900 + 600 * np.sin(t) + 40 * np.cos(30 * t), 500 + 80 * np.sin(30 * t)
    pressure = 0.55 + 0.3 * np.sin(20 * t)
    return [pen.event(x[i], y[i], TIP, pressure[i], tilt=(10, 20)) for i in range(count)]


def event_seconds(pad: Pad, count: int = 5000) -> float:
    """From Qt's delivery to the sample's being stored."""
    pen = EventPen(pad)
    events = pen_events(pen, count, 1000)
    started = time.perf_counter()
    for event in events:
        QApplication.sendEvent(pad, event)
    elapsed = time.perf_counter() - started
    assert len(pad.signature()) == count
    pen.send(0, 0)
    pad.clear()
    return elapsed / count


def frame_seconds(pad: Pad, rate: int, written: int) -> float:
    """Computing, painting and showing one frame's ink: the best median of several seconds."""
    pen, each = EventPen(pad), round(rate / FRAME_RATE)
    events = iter(pen_events(pen, written + REPEATS * FRAMES * each, rate))

    def frame(count: int) -> float:
        for _ in range(count):
            QApplication.sendEvent(pad, next(events))
        started = time.perf_counter()
        pad.draw_new_ink()
        QApplication.processEvents()
        return time.perf_counter() - started

    frame(written)
    best = min(statistics.median(frame(each) for _ in range(FRAMES)) for _ in range(REPEATS))
    pen.send(0, 0)
    pad.clear()
    return best


if __name__ == "__main__":
    main()
