"""Qt's switch between Windows Ink and Wintab.

PySide does not wrap the interface that has it, but hands over its address. Its two methods are
called by their places in its table, and only in releases of Qt where those places were verified.
"""

import ctypes
from ctypes import POINTER, c_bool, c_void_p
from typing import cast

from PySide6.QtCore import QLibraryInfo
from PySide6.QtGui import QGuiApplication

VERIFIED = [(6, minor) for minor in range(8, 13)]

_INTERFACE, _REVISION = "QWindowsApplication", 1
_IS_ENABLED, _SET_ENABLED = 7, 8


def is_within_reach() -> bool:
    return bool(_interface())


def set_enabled(enabled: bool) -> bool:
    """Returns whether Wintab is now on. Qt stays with Windows Ink if no driver offers it."""
    if not (interface := _interface()):
        return False
    methods = ctypes.cast(interface, POINTER(POINTER(c_void_p))).contents
    ctypes.CFUNCTYPE(c_bool, c_void_p, c_bool)(methods[_SET_ENABLED])(interface, enabled)
    return bool(ctypes.CFUNCTYPE(c_bool, c_void_p)(methods[_IS_ENABLED])(interface))


def _interface() -> int:
    version, application = QLibraryInfo.version(), QGuiApplication.instance()
    if (version.majorVersion(), version.minorVersion()) not in VERIFIED or application is None:
        return 0
    address: object = application.resolveInterface(_INTERFACE, _REVISION)  # type: ignore[arg-type]
    return 0 if address is None else int(cast(int, address))
