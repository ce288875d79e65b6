"""Collects reference cycles on the GUI thread only.

Left to itself, Python collects on whichever thread allocates next. A worker would then destroy Qt
objects that the GUI thread is using, and the program would crash.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 100


def collect_on_this_thread(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(collect_what_is_due)
    timer.start(_INTERVAL_MS)


def collect_what_is_due() -> None:
    pairs = enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
    if due := [generation for generation, (count, limit) in pairs if count > limit]:
        gc.collect(due[-1])
