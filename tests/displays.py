"""Offscreen displays of chosen sizes, for a process of its own."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

from tests.remote_window import RemoteWindow

ROOT = Path(__file__).parent.parent


def with_displays(folder, sizes):
    """An environment with these displays, from left to right. Qt numbers them by name."""
    screens, left = [], 0
    for name, (width, height) in sizes.items():
        screens.append({"name": name, "x": left, "width": width, "height": height})
        left += width
    # Qt would take a drive's colon for the end of the option, so it must be the working drive.
    if folder.drive != ROOT.drive:
        folder = ROOT / "build" / "displays" / str(os.getpid())
        folder.mkdir(parents=True, exist_ok=True)
    (path := folder / "screens.json").write_text(json.dumps({"screens": screens}))
    option = path.as_posix().removeprefix(path.drive)
    return os.environ | {"QT_QPA_PLATFORM": f"offscreen:configfile={option}"}


def window_on(folder, sizes):
    environment = with_displays(folder, sizes)
    return RemoteWindow(SimpleNamespace(pen=None, environ=lambda: environment))
