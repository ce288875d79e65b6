"""Offscreen displays of chosen sizes, for a process of its own."""

import json
import os
from types import SimpleNamespace

from tests.remote_window import RemoteWindow


def with_displays(folder, sizes):
    """An environment with one display for each name, from left to right. Qt numbers them by name."""
    screens, left = [], 0
    for name, (width, height) in sizes.items():
        screens.append({"name": name, "x": left, "width": width, "height": height})
        left += width
    (path := folder / "screens.json").write_text(json.dumps({"screens": screens}))
    # Qt would take a drive's colon for the end of the option.
    option = path.as_posix().removeprefix(path.drive)
    return os.environ | {"QT_QPA_PLATFORM": f"offscreen:configfile={option}"}


def window_on(folder, sizes):
    environment = with_displays(folder, sizes)
    return RemoteWindow(SimpleNamespace(pen=None, environ=lambda: environment))
