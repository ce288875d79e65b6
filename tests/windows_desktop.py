"""The Windows desktop and its mouse, for using an application from outside."""

import ctypes
import os
import time
from contextlib import nullcontext
from ctypes import wintypes

from PIL import ImageGrab

from tests.pen_script import pen_script

_DOWN, _UP = 0x2, 0x4


class WindowsDesktop(nullcontext):
    """Stands in for a ``VirtualXServer``. Positions are those of the window in front."""

    def __init__(self):
        super().__init__(self)
        self._user = ctypes.WinDLL("user32")
        self._user.GetForegroundWindow.restype = wintypes.HWND
        self.pen = self

    def environ(self):
        return dict(os.environ)

    def tap(self, x, y):
        self._move(x, y)
        for change in (_DOWN, _UP):
            self._user.mouse_event(change, 0, 0, 0, None)

    def write(self, signature, area):
        down, started = False, time.perf_counter()
        for report in pen_script(signature, area):
            time.sleep(max(0.0, started + report.t - time.perf_counter()))
            self._move(report.x, report.y)
            if report.down != down:
                self._user.mouse_event(_DOWN if (down := report.down) else _UP, 0, 0, 0, None)

    def picture(self):
        size = wintypes.RECT()
        self._user.GetClientRect(self._front(), ctypes.byref(size))
        return ImageGrab.grab((*self._on_desktop(0, 0), *self._on_desktop(size.right, size.bottom)))

    def _front(self):
        return wintypes.HWND(self._user.GetForegroundWindow())

    def _on_desktop(self, x, y):
        point = wintypes.POINT(round(x), round(y))
        self._user.ClientToScreen(self._front(), ctypes.byref(point))
        return point.x, point.y

    def _move(self, x, y):
        self._user.SetCursorPos(*self._on_desktop(x, y))
