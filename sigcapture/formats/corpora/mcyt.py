"""MCYT's ``.fpg``: a header, then float32 rows of x, y, pressure, azimuth and altitude."""

import re
import struct
from collections.abc import Iterator

import numpy as np

from sigcapture.formats.assembly import Conventions, assemble, check_count
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.table import FORMATS
from sigcapture.model.device import Device, Input
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind, Level

_HEADER = struct.Struct("<4sH24xI")
_COLUMNS = ("x", "y", "pressure", "azimuth", "altitude")
_CONVENTIONS = Conventions(
    rate=100,
    y_assumed=True,
    pressure_max=1023,
    input=Input.PEN,
    device=Device("MCYT tablet", "Wacom Intuos"),
)


def read(source: Source, options: ReadOptions) -> Iterator[Recording]:
    data = source.data()
    if len(data) < _HEADER.size or not data.startswith(b"FPG "):
        raise InputError("not an MCYT file, which starts with 'FPG ' and a header")
    _, start, count = _HEADER.unpack_from(data)
    check_count(count)
    if start < _HEADER.size:
        raise InputError(f"a header of {start} bytes is too short to be one")
    if (room := len(data) - start) // (4 * len(_COLUMNS)) != count:
        raise InputError(f"the header promises {count} samples, but {max(room, 0)} bytes follow")
    with np.errstate(invalid="ignore"):
        table = np.frombuffer(data, "<f4", count * len(_COLUMNS), start).astype(float)
    columns = dict(zip(_COLUMNS, table.reshape(-1, len(_COLUMNS)).T, strict=True))
    yield assemble(columns, _CONVENTIONS, options, _label(source.path.name))


def _label(file_name: str) -> Label | None:
    if not (name := re.fullmatch(FORMATS["mcyt"].names, file_name.lower())):
        return None
    number = int(name["number"]) + 1  # Its files count from 00.
    if name["mark"] == "v":
        return Label("MCYT", name["writer"], number=number)
    return Label("MCYT", name["writer"], Kind.FORGERY, 0, number, Level.STATIC_TRAINED)
