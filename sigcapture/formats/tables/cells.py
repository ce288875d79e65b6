"""A table's cells as numbers, however a spreadsheet spelt them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError

YES = {"1", "1.0", "true", "yes", "y", "t", "on", "down", "wahr", "vrai", "verdadero", "doğru"}
NO = {"0", "0.0", "false", "no", "n", "f", "off", "up", "falsch", "faux", "falso", "yanliş"}
NO |= {"yanlış"}  # Its capitals fold to the other spelling.
MISSING = {"", "na", "n/a", "nan", "null", "none", "-", "#n/a"}
_PLAIN = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(?:[{mark}][0-9]{{3}})+(?:[{other}][0-9]*)?")
    for mark, other in (",.", ".,")
}
_SPACED = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]))")
_CLOCK = re.compile(
    r"(?:.{6,40}[ T](?=[0-9]+:[0-9]+:))?"  # A date, however it is spelt.
    r"(?:([0-9]{1,2}):)?([0-9]{1,2}):([0-9]{2}(?:[.,][0-9]+)?)"
    r"(?: ?[ap]\.?m\.?)?(?: ?(?:Z|UTC|GMT))?(?: ?[-+][0-9:]{2,5})?",
    re.IGNORECASE,
)
_LONGEST = 60


def is_number(cell: str) -> bool:
    return len(cell) < _LONGEST and bool(_PLAIN.fullmatch(re.sub("[,.]", "", _tidy(cell))))


def is_clock_time(cell: str) -> bool:
    return ":" in cell


def folded(cell: str) -> str:
    """Without what differs between two typings of one word."""
    return unicodedata.normalize("NFKC", cell).strip().casefold()


class CellError(InputError):
    """A fault in one of the cells that were given. The caller knows where in the file that is."""

    def __init__(self, at: int, cause: str) -> None:
        super().__init__(cause)
        self.at = at


def number_columns(
    cells: Mapping[str, Sequence[str]], separator: str, decimal: str | None
) -> dict[str, Floats]:
    """By role. A column with nothing in it is left out."""
    decimal = decimal or _decimal_mark(cells, separator)
    columns = {}
    for role, column in cells.items():
        values = _plainly(column) if decimal == "." else None
        if values is None:
            values = _spelt(role, [_tidy(cell) for cell in column], decimal)
        if np.isnan(values).all():
            continue
        if not (finite := np.isfinite(values)).all():
            at = int(finite.argmin())
            cell = column[at].strip()[:20]
            raise CellError(at, f"{cell!r} is not a number" if cell else f"{role} is missing")
        columns[role] = values
    return columns


def _plainly(column: Sequence[str]) -> Floats | None:
    try:
        return np.array(column, float) if any(column) else np.full(len(column), np.nan)
    except ValueError:
        return None


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFKC", cell.strip()[: _LONGEST + 1])
    return _SPACED.sub("", cell.lstrip("'").replace("−", "-"))


def _decimal_mark(cells: Mapping[str, Sequence[str]], separator: str) -> str:
    """By the first cell that can be read in only one way. 1.234 and 1,234 can be read in two."""
    doubtful = []
    for column in cells.values():
        marked = (at for at, cell in enumerate(column) if "," in cell or "." in cell)
        first = None
        for at in (at for at in marked if is_number(column[at])):
            cell = _tidy(column[at])
            last, other = (",", ".") if cell.rfind(",") > cell.rfind(".") else (".", ",")
            if cell.count(last) > 1:
                return other
            if not _GROUPED[last].fullmatch(cell):
                return last
            first = at if first is None else first
        if first is not None:
            doubtful.append((first, column))
    for at, column in doubtful:
        # Semicolons come from where points part the thousands; so does 987 beside 1.002.
        has_hundreds = any(len(cell) == 3 and cell.isdigit() for cell in column)
        if "," in column[at] or separator == ";" or (separator and has_hundreds):
            raise CellError(
                at,
                f"{column[at].strip()[:20]!r} may be thousands or a fraction; "
                "say which mark starts a fraction with --decimal",
            )
    return "."


def _spelt(role: str, column: Sequence[str], decimal: str) -> Floats:
    if role == "t" and is_clock_time(column[0]):
        return _clock_times(column)
    thousands = "." if decimal == "," else ","
    values = np.empty(len(column))
    for at, cell in enumerate(column):
        plain = cell.replace(thousands, "") if _GROUPED[thousands].fullmatch(cell) else cell
        if thousands not in plain and _PLAIN.fullmatch(plain := plain.replace(",", ".")):
            values[at] = float(plain) if len(cell) <= _LONGEST else np.inf
        elif role == "pressure" and _PLAIN.fullmatch(share := plain.removesuffix("%").strip()):
            values[at] = float(share) / 100
        elif role in ("contact", "button", "air", "ends", "starts") and cell.lower() in YES | NO:
            values[at] = cell.lower() in YES
        elif cell.lower() in MISSING:
            values[at] = np.nan
        else:
            raise CellError(at, f"{cell[:20]!r} is not a number")
    return values


def _clock_times(column: Sequence[str]) -> Floats:
    """Seconds. No pause lasts half an hour, so a date or a half day need not be understood."""
    seconds = np.array([_clock_time(cell, at) for at, cell in enumerate(column)])
    # Where no hour is skipped they stay exactly as they are, since a take's id is a hash of them.
    return np.unwrap(seconds, period=3600)


def _clock_time(cell: str, at: int) -> float:
    with suppress(ValueError):
        moment = datetime.fromisoformat(cell)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    if not (clock := _CLOCK.fullmatch(cell)):
        raise CellError(at, f"{cell[:30]!r} is no time like 12:30:01.25 or 2025-01-31 12:30:01.25")
    hours, minutes, rest = (float(part.replace(",", ".")) for part in clock.groups("0"))
    return 3600 * hours + 60 * minutes + rest
