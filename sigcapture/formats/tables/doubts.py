"""Columns that would be misread or lost in silence. Each stops its signature and names a cell."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sigcapture.formats.tables.blocks import Block
from sigcapture.formats.tables.cells import NO, YES, CellError, folded, number_columns
from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind
from sigcapture.model.timing import restarts_at_strokes

_FEWEST_SAMPLES = 6
_MOST_SAMPLES_A_TICK = 20
_LONGEST_LIFT = 3.0
_NUMBERED = re.compile(r"[^0-9]*([0-9]{1,9})(?:[.,]0)?\s*")


class _Likeness(NamedTuple):
    row: int
    what: str
    role: str


def are_sample_times(stamps: Floats, unit: str | None) -> bool:
    """False for a clock that counts whole seconds or was rounded, and for steps between samples."""
    if len(stamps) < _FEWEST_SAMPLES or not stamps.any():
        return True
    steps = np.diff(stamps.clip(-1e20, 1e20))
    rises, falls = int((steps > 0).sum()), int((steps < 0).sum())
    if falls > rises * 3:
        return True  # The rows are in reverse, which has a message of its own.
    in_whole_seconds = unit in (None, "s") and (steps == 1).any() and not (stamps % 1).any()
    # A spreadsheet saves 1712345678901 as 1.71235E+12.
    is_rounded = rises < len(steps) / 2 and (in_whole_seconds or not (stamps % 1e6).any())
    return not is_rounded and rises - falls > max(1, len(stamps) / _MOST_SAMPLES_A_TICK, falls)


def no_sample_times(block: Block) -> CellError:
    at = block.table.positions["t"]
    title = block.table.title(at)
    return CellError(
        1,
        f"{block.cells[at][1].strip()[:30]!r} in the column {title!r} is no sample time, since the "
        "column hardly rises; if it was rounded, save it with all its digits or give --rate; if it "
        f"holds the step since the last sample, say --columns dt={title}",
    )


def check_unused(block: Block, at: int, signature: Signature, has_lifts: bool) -> None:
    """Refuses a column that looks like the times, the strokes, or labels that matter."""
    cells, title = block.cells[at], block.table.title(at)
    if _names_the_one_imitated(block, at):
        raise CellError(
            0,
            f"{cells[0].strip()[:30]!r} in the column {title!r} is another signer; if one imitated "
            "the other, say --columns signer=HEADING,author=HEADING, or else unused=HEADING",
        )
    if len(cells) < _FEWEST_SAMPLES or cells.count(cells[0]) == len(cells):
        return
    if signature.t is None and _rises_like_time(cells):
        found: _Likeness | None = _Likeness(1, "a time", "t")
    elif block.table.headings[at].role == "t":
        return
    else:
        changes = np.flatnonzero([cell not in ("", above) for above, cell in pairwise(cells)]) + 1
        found = _like_signatures(changes, signature)
        found = found or (None if has_lifts else _like_lifts(title, cells, changes, signature))
    if found:
        raise CellError(
            found.row,
            f"{cells[found.row].strip()[:30]!r} in the column {title!r} looks like {found.what}; "
            f"say --columns {found.role}={title}, or else unused={title}",
        )


def _like_signatures(changes: Ints, signature: Signature) -> _Likeness | None:
    """It changes only where time starts again, or after a long wait."""
    stamps = signature.raw.t
    if signature.t is None or stamps is None or not 0 < len(changes) <= len(stamps) / 4:
        return None
    restarts = restarts_at_strokes(stamps, signature.stroke)
    is_break = (stamps[changes] < stamps[changes - 1]) & (len(changes) != len(restarts))
    if (is_break | (np.diff(signature.t)[changes - 1] > _LONGEST_LIFT)).all():
        return _Likeness(int(changes[0]), "the start of another signature", "signature")
    return None


def _like_lifts(
    title: str, cells: Sequence[str], changes: Ints, signature: Signature
) -> _Likeness | None:
    if 0 < len(changes) <= len(cells) / 4 and _counts_up([cells[n] for n in (0, *changes)]):
        is_lost = (signature.stroke[changes] == signature.stroke[changes - 1]).any()
        return _Likeness(int(changes[0]), "the number of a stroke", "stroke") if is_lost else None
    if folded(title) == "z" and {"0", "0.0"} & set(cells):
        return _Likeness(0, "a pressure", "p")
    is_flag = all(folded(cell) in YES | NO for cell in set(cells))
    return _Likeness(0, "a mark of the lifts", "contact") if is_flag else None


def _names_the_one_imitated(block: Block, at: int) -> bool:
    label, other = block.label, block.cells[at][0].strip()
    if not label or label.kind != Kind.GENUINE or {"kind", "forgery", "genuine"} & block.key.keys():
        return False
    title = folded(block.table.title(at))
    is_person = block.table.headings[at].role == "signer" or re.search("target|claim|victim", title)
    return bool(is_person) and other != label.writer and other in block.signers


def _rises_like_time(cells: Sequence[str]) -> bool:
    with suppress(CellError, KeyError):
        steps = np.diff(number_columns({"t": cells}, "", None)["t"].clip(-1e20, 1e20))
        return bool((steps >= 0).all() and (steps > 0).mean() > 0.5 and (steps != 1).any())
    return False


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(found[1]) for cell in cells if (found := _NUMBERED.fullmatch(cell))]
    return len(numbers) == len(cells) and bool((np.diff(numbers) == 1).all())
