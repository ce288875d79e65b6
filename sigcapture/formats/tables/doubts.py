"""Columns that would be misread or lost in silence. Each stops its signature and names a cell."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from sigcapture.formats.tables.blocks import Block
from sigcapture.formats.tables.cells import CellError, is_number, number_columns
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature
from sigcapture.model.timing import restarts_at_strokes

_FEWEST_SAMPLES = 6
_MOST_SAMPLES_A_TICK = 20
_LONGEST_LIFT = 3.0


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
    """Refuses a column that looks like the times, the strokes or the names of signatures."""
    cells, title = block.cells[at], block.table.title(at)

    def refusal(row: int, what: str, role: str) -> CellError:
        return CellError(
            row,
            f"{cells[row].strip()[:30]!r} in the column {title!r} looks like {what}; "
            f"say --columns {role}={title}, or else unused={title}",
        )

    if len(cells) < _FEWEST_SAMPLES or cells.count(cells[0]) == len(cells):
        return
    if signature.t is None and _rises_like_time(cells):
        raise refusal(1, "a time", "t")
    if block.table.headings[at].role == "t":
        return
    changes = np.array([n for n in range(1, len(cells)) if cells[n] not in ("", cells[n - 1])])
    if not 0 < len(changes) <= len(cells) / 4:
        return
    if signature.t is not None and signature.raw.t is not None:
        stamps = signature.raw.t
        restarts = restarts_at_strokes(stamps, signature.stroke) + 1
        is_break = (stamps[changes] < stamps[changes - 1]) & (len(changes) != len(restarts))
        if (is_break | (np.diff(signature.t)[changes - 1] > _LONGEST_LIFT)).all():
            raise refusal(int(changes[0]), "the start of another signature", "signature")
    is_lost = (signature.stroke[changes] == signature.stroke[changes - 1]).any()
    if is_lost and not has_lifts and _counts_up([cells[0], *(cells[n] for n in changes)]):
        raise refusal(int(changes[0]), "the number of a stroke", "stroke")


def _rises_like_time(cells: Sequence[str]) -> bool:
    with suppress(CellError, KeyError):
        steps = np.diff(number_columns({"t": cells}, "", None)["t"].clip(-1e20, 1e20))
        return bool((steps >= 0).all() and (steps > 0).mean() > 0.5 and (steps != 1).any())
    return False


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [float(cell) for cell in cells if is_number(cell) and cell.strip().isdecimal()]
    return len(numbers) == len(cells) and bool((np.diff(numbers) == 1).all())
