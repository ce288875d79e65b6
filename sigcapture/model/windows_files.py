"""The calls on files that Windows has and Python lacks. Import it on Windows only."""

import ctypes
import os
import sys
from ctypes import wintypes
from functools import cache
from pathlib import Path

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_security = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel.CreateFileW.restype = wintypes.HANDLE

_REPLACE_EXISTING, _WRITE_THROUGH = 0x1, 0x8
_DELETE, _SHARE_ALL, _OPEN_EXISTING, _SHARING_VIOLATION = 0x10000, 0x7, 3, 32
_NO_HANDLE = _THIS_PROCESS = wintypes.HANDLE(-1)
_QUERY, _TOKEN_USER = 0x8, 1
_ACCESS_LIST, _NOT_INHERITED = 0x4, 0x80000000

OPEN_FOLDER = os.O_RDWR | 0x2000
"""Flags for ``os.open``. The second is the C runtime's ``_O_OBTAIN_DIR``."""


def replace(source: Path, target: Path) -> None:
    """As ``os.replace``, but the new name is on the disk when it returns."""
    if not _kernel.MoveFileExW(str(source), str(target), _REPLACE_EXISTING | _WRITE_THROUGH):
        raise _refusal(source, target)


def is_held_open(path: str | Path) -> bool:
    """Whether a program has the file open in a way that bars replacing or removing it."""
    opened = _kernel.CreateFileW(str(path), _DELETE, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
    if opened == _NO_HANDLE.value:
        return ctypes.get_last_error() == _SHARING_VIOLATION
    _kernel.CloseHandle(wintypes.HANDLE(opened))
    return False


def make_private(path: Path) -> None:
    """Closes a file, or a folder and all that is later made in it, to other accounts."""
    which = wintypes.DWORD(_ACCESS_LIST | _NOT_INHERITED)
    if not _security.SetFileSecurityW(str(path), which, _private_descriptor(path.is_dir())):
        raise _refusal(path)


@cache
def _private_descriptor(is_inherited: bool) -> ctypes.c_void_p:
    # The owner may be another than the user: when run as administrator, and on a file server.
    allowed = "SY", "BA", "OW", _this_user()
    text = "D:P" + "".join(f"(A;{'OICI' * is_inherited};FA;;;{who})" for who in allowed)
    descriptor = ctypes.c_void_p()
    convert = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
    if not convert(text, 1, ctypes.byref(descriptor), None):
        raise ctypes.WinError(ctypes.get_last_error())
    return descriptor


def _this_user() -> str:
    """The security identifier of the account that runs this process."""
    token, size, text = wintypes.HANDLE(), wintypes.DWORD(), wintypes.LPWSTR()
    # A pointer to the identifier comes first, and the identifier follows.
    user = (ctypes.c_void_p * 32)()
    room = ctypes.sizeof(user)
    try:
        if not (
            _security.OpenProcessToken(_THIS_PROCESS, _QUERY, ctypes.byref(token))
            and _security.GetTokenInformation(token, _TOKEN_USER, user, room, ctypes.byref(size))
            and _security.ConvertSidToStringSidW(ctypes.c_void_p(user[0]), ctypes.byref(text))
        ):
            raise ctypes.WinError(ctypes.get_last_error())
        return str(text.value)
    finally:
        _kernel.LocalFree(text)
        _kernel.CloseHandle(token)


def _refusal(path: Path, other: Path | None = None) -> OSError:
    code = ctypes.get_last_error()
    return OSError(None, ctypes.FormatError(code), str(path), code, other and str(other))
