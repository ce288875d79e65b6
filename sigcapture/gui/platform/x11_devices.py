"""Asks the X server which devices have a pen's axes. Qt shares its connection, but not these."""

import ctypes
import re
import struct
import sys
from ctypes import POINTER, byref, c_int, c_size_t, c_uint, c_uint8, c_void_p
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication

_INTERN_ATOM, _QUERY_EXTENSION, _QUERY_DEVICE = 16, 98, 48
_SLAVE_POINTER, _SLAVE_KEYBOARD = 3, 4
# Some touch screens, and a tablet's own buttons, have a pressure axis too.
_NO_PEN = re.compile(r"\b(touch ?screen|touch|finger|pad)$", re.IGNORECASE)
_VALUATOR_CLASS, _TOUCH_CLASS = 2, 8
_LABELS = ("Abs X", "Abs Y", "Abs Pressure", "Abs Tilt X", "Abs Tilt Y")
_REPLY_BYTES = 32


class Axis(NamedTuple):
    number: int
    least: float
    most: float


class PenAxes(NamedTuple):
    pressure: Axis
    tilt_x: Axis | None
    tilt_y: Axis | None


class InputDevice(NamedTuple):
    name: str
    pen: PenAxes | None


class _Part(ctypes.Structure):
    _fields_ = (("start", c_void_p), ("size", c_size_t))


class _Request(ctypes.Structure):
    _fields_ = (
        ("parts", c_size_t),
        ("extension", c_void_p),
        ("opcode", c_uint8),
        ("is_void", c_uint8),
    )


@cache
def input_extension() -> int:
    """The number that marks XInput's requests and events on this server."""
    return _ask(_QUERY_EXTENSION, 0, _named("XInputExtension"))[9]


def input_devices() -> dict[int, InputDevice]:
    """Those that are in use, by their ids. A pen has an absolute position, and pressure."""
    labels = {_atom(label): label for label in _LABELS}
    reply = _ask(input_extension(), _QUERY_DEVICE, bytes(4))
    found, at = {}, _REPLY_BYTES
    for _ in range(struct.unpack_from("=H", reply, 8)[0]):
        id_, use, _, classes, letters = struct.unpack_from("=5H", reply, at)
        name = reply[at + 12 : at + 12 + letters].decode(errors="backslashreplace")
        at += 12 + letters + -letters % 4
        axes, kinds = {}, set()
        for _ in range(classes):
            kind, words = struct.unpack_from("=2H", reply, at)
            kinds.add(kind)
            if kind == _VALUATOR_CLASS:
                number, label, least, most = struct.unpack_from("=HIi4xi", reply, at + 6)
                axes[labels.get(label)] = Axis(number, least, most) if least < most else None
            at += 4 * words
        x, y, pressure, tilt_x, tilt_y = map(axes.get, _LABELS)
        is_pen = x and y and _TOUCH_CLASS not in kinds and not _NO_PEN.search(name)
        if use in (_SLAVE_POINTER, _SLAVE_KEYBOARD):
            pen = PenAxes(pressure, tilt_x, tilt_y) if pressure and is_pen else None
            found[id_] = InputDevice(name, pen)
    return found


@cache
def _atom(name: str) -> int:
    return int.from_bytes(_ask(_INTERN_ATOM, 0, _named(name))[8:12], sys.byteorder)


def _named(name: str) -> bytes:
    return struct.pack("=H2x", len(name)) + name.encode() + bytes(-len(name) % 4)


def _ask(opcode: int, detail: int, body: bytes) -> bytes:
    """One request and its reply. libxcb fills in the opcode and the length."""
    xcb, libc = ctypes.CDLL("libxcb.so.1"), ctypes.CDLL(None)
    xcb.xcb_send_request.argtypes = (c_void_p, c_int, c_void_p, POINTER(_Request))
    xcb.xcb_send_request.restype = c_uint
    xcb.xcb_wait_for_reply.argtypes = (c_void_p, c_uint, c_void_p)
    xcb.xcb_wait_for_reply.restype = c_void_p
    connection = QGuiApplication.instance().nativeInterface().connection()  # type: ignore[union-attr]
    request = ctypes.create_string_buffer(bytes((0, detail, 0, 0)) + body, 4 + len(body))
    # It may write to the two parts before the first.
    parts = (_Part * 3)(_Part(), _Part(), _Part(ctypes.addressof(request), len(request)))
    first = ctypes.addressof(parts[2])
    number = xcb.xcb_send_request(connection, 1, first, byref(_Request(1, None, opcode, 0)))
    if not (reply := xcb.xcb_wait_for_reply(connection, number, None)):
        raise OSError(f"the X server refused request {opcode}")
    try:
        (words,) = struct.unpack("=4xI", ctypes.string_at(reply, 8))
        return ctypes.string_at(reply, _REPLY_BYTES + 4 * words)
    finally:
        libc.free(c_void_p(reply))
