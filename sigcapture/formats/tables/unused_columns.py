"""Refuses a column that has no role but looks as if it should have one, and names a cell."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sigcapture.formats.tables.cells import NO, YES, CellError, folded, is_number, number_columns
from sigcapture.formats.tables.headings import is_another_matter
from sigcapture.formats.tables.signature_rows import SignatureRows
from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind
from sigcapture.model.timing import restarts_at_strokes

FEWEST_SAMPLES = 6
"""With fewer, a column's values show nothing of what it is."""

_LONGEST_LIFT, _JUMP = 3.0, 2.0
_OF_LIFTS = "a mark of the lifts, which must be 1 on the surface and 0 in the air"
_NUMBERED = re.compile(r"[^0-9]*([0-9]{1,9})(?:[.,]0)?\s*")


class _Likeness(NamedTuple):
    row: int
    what: str
    role: str


def check_unused(rows: SignatureRows, at: int, signature: Signature, has_lifts: bool) -> None:
    cells, title = rows.cells[at], rows.table.title(at)
    if _names_another_signer(rows, at):
        raise CellError(
            0,
            f"{cells[0].strip()[:30]!r} in the column {title!r} is another signer; if one imitated "
            "the other, say --columns signer=HEADING,author=HEADING, or else unused=HEADING",
        )
    if len(cells) < FEWEST_SAMPLES or cells.count(cells[0]) == len(cells):
        return
    found = _like_times(cells) if signature.t is None else None
    if not found and rows.table.headings[at].role != "t":
        changes = np.flatnonzero([cell not in ("", above) for above, cell in pairwise(cells)]) + 1
        found = _like_signatures(rows, changes, signature)
        if not found and not has_lifts:
            found = _like_strokes(cells, changes, signature)
            found = found or _like_contact(title, cells, signature)
    if found:
        raise CellError(
            found.row,
            f"{cells[found.row].strip()[:30]!r} in the column {title!r} looks like {found.what}; "
            f"say --columns {found.role.format(title)}={title}, or else unused={title}",
        )


def _names_another_signer(rows: SignatureRows, at: int) -> bool:
    label, other = rows.label, rows.cells[at][0].strip()
    if not label or label.kind != Kind.GENUINE or rows.table.says_kinds:
        return False
    title = folded(rows.table.title(at))
    is_person = rows.table.headings[at].role == "signer" or re.search("target|claim|victim", title)
    # A number or a letter may be a signer's label by chance.
    is_name = len(other) > 1 and not is_number(other)
    return bool(is_person or is_name) and other != label.writer and other in rows.signers


def _like_times(cells: Sequence[str]) -> _Likeness | None:
    """It rises, and does not only count the rows."""
    steps = np.diff(_numbers(cells))
    rises = len(steps) and (steps >= 0).all() and (steps > 0).mean() > 0.5
    return _Likeness(1, "a time", "t") if rises and (steps != 1).any() else None


def _like_signatures(rows: SignatureRows, changes: Ints, signature: Signature) -> _Likeness | None:
    """It changes only where time starts again, after a long wait, or past others' rows."""
    if not 0 < len(changes) <= len(signature) / 4:
        return None
    skips = np.diff(rows.lines)
    is_break = skips[changes - 1] > FEWEST_SAMPLES * np.median(skips)
    if signature.t is not None and (stamps := signature.raw.t) is not None:
        restarts = restarts_at_strokes(stamps, signature.stroke)
        is_break |= (stamps[changes] < stamps[changes - 1]) & (len(changes) != len(restarts))
        is_break |= np.diff(signature.t)[changes - 1] > _LONGEST_LIFT
    found = _Likeness(int(changes[0]), "the start of another signature", "signer={0} or signature")
    return found if is_break.all() else None


def _like_strokes(cells: Sequence[str], changes: Ints, signature: Signature) -> _Likeness | None:
    """It numbers strokes that were not found, or comes back to its first value to begin each."""
    if 0 < len(changes) <= len(cells) / 4 and _counts_up([cells[n] for n in (0, *changes)]):
        starts, what = changes, ("the number of a stroke", "stroke")
        is_plain = bool(re.fullmatch(r"[^0-9]*0*[01](?:[.,]0)?\s*", cells[0]))
    elif len(set(cells)) <= 3 or _counts_up(cells[:3]):
        starts = np.flatnonzero([cell == cells[0] for cell in cells])[1:]
        if not 0 < len(starts) < len(cells) / 4 or np.median(np.diff(starts, prepend=0)) < 2:
            return None
        what = ("the start of a stroke", "new_stroke")
        is_plain = len(set(cells)) == 3 and not is_number(cells[0])
    else:
        return None
    lost = starts[signature.stroke[starts] == signature.stroke[starts - 1]]
    # Seconds count up too, and noise comes back, but the pen does not jump for them.
    steps = np.pad(_steps(signature), 1)
    jumps = steps[lost] > _JUMP * np.maximum(steps[lost - 1], steps[lost + 1])
    is_so = len(lost) and (is_plain or jumps.mean() > 0.5)
    return _Likeness(int(starts[0]), *what) if is_so else None


def _like_contact(title: str, cells: Sequence[str], signature: Signature) -> _Likeness | None:
    """It is a flag, takes two values by turns, or stays at 0 while the pen moves on."""
    words = set(map(folded, set(cells)))
    runs = np.diff(np.flatnonzero([True, *(a != b for a, b in pairwise(cells)), True]))
    is_code = all(not is_number(word) or word.lstrip("-").isdigit() for word in words)
    by_turns = len(words) == 2 and is_code and len(runs) > 2 and runs[1:-1].min() > 1
    if words <= YES | NO or (by_turns and not is_another_matter(title)):
        return _Likeness(0, _OF_LIFTS, "contact")
    if signature.pressure is not None or not len(values := _numbers(cells)) or values.min():
        return None
    steps, ends = _steps(signature), (values[:-1] == 0) & (np.cumsum(values[:-1]) > 0)
    stays = ends & (values[1:] == 0)
    is_air = (
        stays.sum() >= max(1, ends.sum() / 2) and np.median(steps[stays]) >= np.median(steps) / 2
    )
    is_pressure = folded(title) == "z" or (is_air and len(words) >= FEWEST_SAMPLES)
    return _Likeness(0, "a pressure", "p") if is_pressure else None


def _steps(signature: Signature) -> Floats:
    return np.hypot(np.diff(signature.x), np.diff(signature.y))


def _numbers(cells: Sequence[str]) -> Floats:
    """Empty if they are neither numbers nor times of day."""
    with suppress(CellError, KeyError):
        return number_columns({"t": cells}, "", None)["t"].clip(-1e20, 1e20)
    return np.zeros(0)


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(found[1]) for cell in cells if (found := _NUMBERED.fullmatch(cell))]
    return len(numbers) == len(cells) and bool((np.diff(numbers) == 1).all())
