"""SVC2004: a count line, then ``x y t button`` and perhaps ``azimuth altitude pressure``."""

import re

import numpy as np

from sigcapture.formats.recording import Label, Recording
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Device, Input
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_SAMPLES
from sigcapture.model.signature import Raw, Signature
from sigcapture.model.take import Kind, Level

_FILE_NAME = re.compile(r"(?:U(\d{1,6})S|USER(\d{1,6})_)(\d{1,6})\.txt", re.IGNORECASE)
_DEVICE = Device("SVC2004 tablet", model="Wacom Intuos")
_COLUMNS = {4: "x y t button", 7: "x y t button azimuth altitude pressure"}
_TOP_PRESSURE = 1023
_PER_VISIT = 10
_GENUINE = 20


def writer_and_number(name: str) -> tuple[int, int] | None:
    match = _FILE_NAME.fullmatch(name)
    return (int(match[1] or match[2]), int(match[3])) if match else None


def decode(data: bytes, name: str) -> Recording:
    table = _table(data.decode("utf-8-sig", errors="replace"))
    x, y, milliseconds, button = table.T[:4]
    has_pen_channels = table.shape[1] > 4
    tilt_x, tilt_y = _tilts(table[:, 4] / 10, table[:, 5] / 10) if has_pen_channels else (None,) * 2
    if has_pen_channels and table[:, 6].max() > _TOP_PRESSURE + 1:
        raise InputError(f"pressure reaches {table[:, 6].max():g}; SVC2004's is 0-{_TOP_PRESSURE}")
    signature = Signature(
        t=(milliseconds - milliseconds[0]) / 1000,
        x=x,
        y=y,
        # Nothing was sampled in the air: button 0 is the first touch of a stroke.
        stroke=np.cumsum(button == 0),
        pressure=table[:, 6] / _TOP_PRESSURE if has_pen_channels else None,
        tilt_x=tilt_x,
        tilt_y=tilt_y,
        input=Input.PEN,
        device=_DEVICE,
    ).with_raw(Raw(milliseconds, x, y, clock="ms"))
    return Recording(signature, _label(name, has_pen_channels))


def _table(text: str) -> Floats:
    lines = text.splitlines()
    filled = [index for index, line in enumerate(lines) if line and not line.isspace()]
    if not filled:
        raise InputError("the file is empty")
    first = lines[filled[0]].strip()
    if not re.fullmatch(r"[0-9]{1,15}", first):
        raise InputError(f"line {filled[0] + 1}: an SVC2004 file starts with its count of samples")
    declared, found = int(first), len(filled) - 1
    if max(declared, found) > MAX_SAMPLES:
        raise LimitError(f"{max(declared, found):,} samples are past the limit of {MAX_SAMPLES:,}")
    if found != declared:
        raise InputError(f"line {filled[0] + 1} promises {declared} samples, but {found} follow")
    if found == 0:
        raise InputError("the file has no samples")
    try:
        table = np.loadtxt(lines[filled[1] :], ndmin=2, comments=None)
    except ValueError:
        raise _first_fault(lines, filled[1:]) from None
    if table.shape[1] not in _COLUMNS or not np.isfinite(table).all():
        raise _first_fault(lines, filled[1:])
    return table


def _first_fault(lines: list[str], rows: list[int]) -> InputError:
    width = len(lines[rows[0]].split())
    if width not in _COLUMNS:
        wanted = " or ".join(f"{count} ({names})" for count, names in _COLUMNS.items())
        return InputError(f"line {rows[0] + 1}: {width} columns; SVC2004 has {wanted}")
    for row in rows:
        cells = lines[row].split()
        if len(cells) != width:
            return InputError(f"line {row + 1}: {len(cells)} columns, where others have {width}")
        for cell in cells:
            if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?", cell):
                return InputError(f"line {row + 1}: {cell[:20]!r} is not a number")
    return InputError("the samples are not rows of numbers")


def _tilts(azimuth: Floats, altitude: Floats) -> tuple[Floats, Floats]:
    """From WinTab's angles, whose azimuth runs clockwise from pointing away from the writer."""
    around, up = np.radians(azimuth), np.radians(altitude)
    right, toward = np.cos(up) * np.sin(around), -np.cos(up) * np.cos(around)
    return np.degrees(np.arctan2(right, np.sin(up))), np.degrees(np.arctan2(toward, np.sin(up)))


def _label(name: str, has_pen_channels: bool) -> Label | None:
    if (named := writer_and_number(name)) is None:
        return None
    writer, number = f"U{named[0]}", named[1]
    is_sample = name.upper().startswith("USER")
    # The tasks reuse file names and folders get renamed, so only the columns tell them apart.
    part = "sample" if is_sample else "Task 2" if has_pen_channels else "Task 1"
    corpus = f"SVC2004 {part}"
    if number > _GENUINE:
        return Label(corpus, writer, Kind.FORGERY, 0, number, Level.DYNAMIC_TRAINED)
    return Label(corpus, writer, Kind.GENUINE, 1 if number <= _PER_VISIT else 2, number)
