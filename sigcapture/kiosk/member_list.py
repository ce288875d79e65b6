"""Reading members from a CSV file with the columns id, name, expires, suspended and language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from sigcapture.formats.delimited.text import first_lines, rows, split
from sigcapture.formats.source import on_disk
from sigcapture.formats.tables.cells import NO, YES, folded
from sigcapture.formats.tables.grid import Row
from sigcapture.formats.tables.layout import is_total
from sigcapture.kiosk.members import Member, plain_id
from sigcapture.model.errors import InputError, LimitError

MOST_MEMBERS = 100_000
_SEPARATORS = ",;\t"
_ROUNDED = re.compile(r"[0-9]+([.,][0-9]+)?[eE]\+[0-9]+|[0-9]+\.00?")
_WRITTEN_DAY = re.compile(r"([0-9]{1,4})[-./]([0-9]{1,2})[-./]([0-9]{1,4})(?:[ T]0?0:00(?::00)?)?")
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_STANDINGS = {"active", "inactive", "suspended", "blocked", "locked", "banned", "expired"}


def read_members(
    path: Path, known: Callable[[str], Member | None], unused: list[str]
) -> list[Member]:
    """All or none. A ``known`` member keeps whatever the file has no column for.

    The titles of the file's other columns are added to ``unused``.
    """
    source = on_disk(path)
    try:
        source.check_size()
        number, separator, titles = _header(first_lines(source) if source.size else [])
        unused += [title for title in titles if title and title not in _COLUMNS]
        return _members(titles, partial(rows, source, separator, number), known)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line, its separator and its titles. A title may stand above it."""
    for number, line in enumerate(lines, 1):
        separator = max(_SEPARATORS, key=line.count)
        if "id" in (titles := list(map(folded, split(line, separator)))):
            if twice := [title for title in _COLUMNS if titles.count(title) > 1]:
                raise InputError(f"line {number} has two columns named {twice[0]}")
            return number, separator, titles
    raise InputError(f"it needs one column named id; the columns are {', '.join(_COLUMNS)}")


def _members(
    titles: list[str], lines: Callable[[], Iterable[Row]], known: Callable[[str], Member | None]
) -> list[Member]:
    members: dict[str, Member] = {}
    readers = _COLUMNS | {"expires": partial(_day, order=_order_of_dates(titles, lines()))}
    for number, row in lines():
        if not (text := "".join(row).strip()) or text == "```":
            continue
        try:
            member = _member(titles, row, known, readers)
            if members.setdefault(plain_id(member.id), member) is not member:
                raise InputError("this id is on an earlier line too")
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        if len(members) > MOST_MEMBERS:
            raise LimitError(f"past the limit of {MOST_MEMBERS:,} signers")
    return list(members.values())


def _member(
    titles: list[str],
    row: list[str],
    known: Callable[[str], Member | None],
    readers: Mapping[str, Callable[[str], Any]],
) -> Member:
    if "".join(row[len(titles) :]).strip():
        raise InputError("more cells than columns; put a name with a comma in quotes")
    fields = {}
    for title, cell in zip(titles, row + [""] * len(titles), strict=False):
        text = unicodedata.normalize("NFC", " ".join(cell.split()))
        if title in _COLUMNS:
            fields[title] = readers[title](text)
        elif text and (meant := _may_mean(title, text, titles)):
            raise InputError(
                f"it has a column {title[:30]!r}, with {text[:20]!r}; name it {meant} if it means "
                "that, and otherwise delete it"
            )
    if is_total(fields["id"]):
        raise InputError(f"{fields['id']!r} heads a row of totals, and is no id; delete the row")
    if _ROUNDED.fullmatch(fields["id"]):
        raise InputError("a spreadsheet has rounded this id; format the column as text")
    return replace(known(fields["id"]) or Member(fields["id"]), **fields)


def _may_mean(title: str, cell: str, titles: list[str]) -> str:
    """An "expires" or a "suspended" under another title would let people in who should not be."""
    is_date = bool(_WRITTEN_DAY.match(cell) or _by_month_name(cell))
    if "expires" not in titles and (is_date or "expir" in title):
        return "expires"
    if "suspended" not in titles and folded(cell) in YES | NO | _STANDINGS:
        return "suspended"
    return _closest(title, tuple(each for each in _COLUMNS if each not in titles))


@lru_cache(256)
def _closest(title: str, absent: tuple[str, ...]) -> str:
    return "".join(get_close_matches(title[:40], absent, 1))


def _order_of_dates(titles: list[str], lines: Iterable[Row]) -> str:
    """Such as "dmy", if a date like 31/12/2030 shows it and no other date disagrees."""
    if "expires" not in titles:
        return ""
    at = titles.index("expires")
    cells = {row[at] for _, row in islice(lines, 2 * MOST_MEMBERS) if at < len(row)}
    shown = {order for days in map(_readings, cells) if len(days) == 1 for order in days}
    return "".join(shown - {"ymd"}) if len(shown - {"ymd"}) == 1 else ""


def _day(cell: str, order: str = "") -> date | None:
    if not cell:
        return None
    readings = _readings(cell)
    days = {readings[order]} if order in readings else set(readings.values())
    days.update(filter(None, [_by_month_name(cell)]))
    with suppress(ValueError):
        days.add(datetime.fromisoformat(cell).date())
    if len(days) != 1:
        doubt = ", and its day and month could be either way round" * bool(days)
        raise InputError(f"{cell[:20]!r} is not a date such as 2030-12-31{doubt}")
    return days.pop()


def _readings(cell: str) -> dict[str, date]:
    """The days that three numbers can mean, by their order."""
    days = {}
    if parts := _WRITTEN_DAY.fullmatch(folded(cell).upper()):
        for order in ("ymd", "dmy", "mdy"):
            year, month, day = (int(parts[order.index(part) + 1]) for part in "ymd")
            with suppress(ValueError):
                days[order] = date(year if year >= 1000 else 0, month, day)
    return days


def _by_month_name(cell: str) -> date | None:
    if cell[-4:].isdigit() and re.search("[A-Za-z]{3}", cell):
        for spelling in _NAMED_MONTHS:
            with suppress(ValueError):
                return datetime.strptime(" ".join(re.findall(r"\w+", cell)), spelling).date()
    return None


def _yes_or_no(cell: str) -> bool:
    if cell and folded(cell) not in YES | NO:
        raise InputError(f"suspended is yes or no, not {cell[:20]!r}")
    return folded(cell) in YES


def _language(cell: str) -> str:
    language, dash, region = unicodedata.normalize("NFKC", cell).replace("_", "-").partition("-")
    return language.lower() + dash + region


_COLUMNS: dict[str, Callable[[str], Any]] = {
    "id": str,
    "name": str,
    "expires": _day,
    "suspended": _yes_or_no,
    "language": _language,
}
