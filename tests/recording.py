"""Runs ``sigcapture record`` on a virtual X server."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from tests.virtual_pen import VirtualXServer

STALLS = """
import time
from PySide6.QtCore import QCoreApplication, Qt, QTimer
from sigcapture.gui.pad import Pad
QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressTabletEvents)
build = Pad.__init__
def build_stalling(pad):
    build(pad)
    pad.began.connect(QTimer(pad, interval=250, timeout=lambda: time.sleep(0.1)).start)
Pad.__init__ = build_stalling
"""
"""A prelude that blocks the GUI thread for 100 ms, four times a second. It also switches Qt's
compression on, which loses samples unless the application switches it off."""


@contextmanager
def recording(
    server: VirtualXServer, *arguments: object, prelude: str = "", **environment: str
) -> Iterator[subprocess.Popen[str]]:
    """The command, once it has said that it is ready. ``prelude`` runs first in its process."""
    code = f"{prelude}\nfrom sigcapture.cli import main\nmain()"
    with subprocess.Popen(
        [sys.executable, "-c", code, "record", *map(str, arguments)],
        env=server.environ() | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            said = []
            while (line := process.stderr.readline()) != "ready\n":
                said.append(line)
                assert line, f"it ended before it was ready: {''.join(said)}"
            yield process
        finally:
            process.kill()


def write_fast_stroke(server: VirtualXServer, count: int = 2000) -> np.ndarray:
    """One stroke at 1000 Hz. Returns each sample's x, which rises and so gives their order."""
    x = np.linspace(100, 1100, count)
    y = 400 + 100 * np.sin(np.arange(count) / 50)
    started = time.perf_counter()
    for i in range(count):
        time.sleep(max(0.0, started + i / 1000 - time.perf_counter()))
        (server.pen.move if i else server.pen.press)(x[i], y[i], 0.3 + 0.4 * i / count)
    server.pen.release()
    server.pen.sync()
    return x
