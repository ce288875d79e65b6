"""A count of samples and then rows of numbers: the text that most corpora are kept in."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sigcapture.formats.assembly import check_count
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.tables import headings
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError

NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_COUNT = re.compile(r"\s*([0-9]{1,15})\s*")
_LONGEST_LINE = 2000


class Counted(NamedTuple):
    table: Floats
    count_fault: str
    """Empty if there are as many rows as the file says."""

    def strictly(self) -> Floats:
        """A wrong count is the only sign of a file that was cut short."""
        if self.count_fault:
            raise InputError(self.count_fault)
        return self.table


def read_counted(text: str, count_line: re.Pattern[str] = _COUNT, skip: int = 0) -> Counted:
    """``skip`` lines come before the count."""
    # Before the lines take up memory. Every other one may be blank.
    check_count(max(text.count("\n"), text.count("\r") // 2) // 2)
    lines = text.rstrip("\x1a").splitlines()
    if len(longest := max(lines, key=len, default="")) > _LONGEST_LINE:
        raise InputError(f"line {lines.index(longest) + 1}: too long to be one sample")
    filled = [index for index, line in enumerate(lines) if line and not line.isspace()][skip:]
    if not filled:
        raise InputError("the file is empty")
    first, rows = filled[0], filled[1:]
    if not (count := count_line.fullmatch(lines[first][:200])):
        raise InputError(f"line {first + 1}: {lines[first][:20]!r} is not a count of samples")
    declared = int(count[1])
    check_count(max(declared, len(rows)))
    if not rows:
        raise InputError("the file has no samples")
    fault = f"line {first + 1} promises {declared} samples, but {len(rows)} follow"
    return Counted(number_rows(lines, rows), fault if declared != len(rows) else "")


def number_rows(lines: Sequence[str], rows: Sequence[int]) -> Floats:
    """Those of the lines, as a table."""
    try:
        table = np.loadtxt([lines[row] for row in rows], ndmin=2, comments=None)
    except ValueError:
        raise _first_fault(lines, rows) from None
    if not np.isfinite(table).all():
        raise _first_fault(lines, rows)
    return table


def named(table: Floats, layouts: Mapping[int, str], options: ReadOptions) -> dict[str, Floats]:
    """The columns, by the layout of their number or by ``--columns``."""
    width = table.shape[1]
    if options.columns:
        if "=" in options.columns:
            raise InputError("it has no headings; give --columns by position, like x,y,t,-,p")
        if len(asked := headings.by_position(options.columns)) != width:
            raise InputError(f"{width} columns, but --columns names {len(asked)}")
        return {role: table[:, position] for role, position in headings.positions(asked).items()}
    if width not in layouts:
        wanted = " or ".join(f"{count} ({names})" for count, names in layouts.items())
        raise InputError(f"{width} columns, where this format has {wanted}; see --columns")
    return dict(zip(layouts[width].split(), table.T, strict=True))


def write_counted(columns: Sequence[Floats], before_count: str = "") -> bytes:
    table = np.rint(np.column_stack(columns)).astype(np.int64)
    row = " ".join(["%d"] * len(columns)) + "\n"
    return (
        f"{before_count}{len(table)}\n{row * len(table) % tuple(table.ravel().tolist())}".encode()
    )


def _first_fault(lines: Sequence[str], rows: Sequence[int]) -> InputError:
    width = len(lines[rows[0]].split())
    for row in rows:
        cells = lines[row].split()
        for cell in cells:
            if not NUMBER.fullmatch(cell):
                return InputError(f"line {row + 1}: {cell[:20]!r} is not a number")
        if len(cells) != width:
            return InputError(f"line {row + 1}: {len(cells)} columns, where others have {width}")
    return InputError("the samples are not rows of numbers")
