"""Where the pen was lifted, by whichever of a table's columns says so."""

import numpy as np

from sigcapture.formats.assembly import marks_stroke_starts, touching
from sigcapture.formats.tables.cells import MISSING, NO, YES, CellError, folded, is_number
from sigcapture.formats.tables.pen_events import PenEvents, are_events, read_events
from sigcapture.formats.tables.signature_rows import SignatureRows
from sigcapture.model.arrays import Bools, Floats

BY_GAPS = "no column marks the lifts, so they were put where time and position both jump"
BY_BLANKS = "a blank row was read as a lift"

# In usual steps. With SVC2004's marks taken away, these find 96% of its lifts and no false one.
_LONG_STEP, _LONG_JUMP = 3.5, 1.0
_SHORTEST_LIFT_AT_A_BLANK, _JUMP_AT_A_BLANK = 1.5, 2.0


def events_in(rows: SignatureRows, role: str) -> PenEvents:
    """From the column for the pen's state, or for contact, which may have words or codes too."""
    if (at := rows.table.positions.get(role)) is None:
        return PenEvents({})
    cells = rows.cells[at]
    try:
        return read_events(cells)
    except CellError as error:
        if role == "contact" and not are_events({cell.lower() for cell in set(cells)}):
            return PenEvents({})  # They are read as numbers, of which any but 0 is contact.
        title = rows.table.title(at)
        advice = f"; if the column {title!r} is something else, say --columns unused={title}"
        raise CellError(error.at, f"{error}{advice}") from None


def named_strokes(rows: SignatureRows) -> dict[str, Floats]:
    """Numbered, if the column for strokes has names such as s1 or a random code."""
    if not (first := rows.first("stroke")) or is_number(first) or folded(first) in MISSING:
        return {}
    numbers: dict[str, int] = {}
    cells = rows.column("stroke")
    if sum(map(is_number, cells)) > len(cells) / 2:
        return {}
    return {"stroke": np.array([numbers.setdefault(cell, len(numbers)) for cell in cells], float)}


def landings(rows: SignatureRows) -> dict[str, Floats]:
    """Where the column for new strokes is no flag, its first value marks each of them."""
    cells = rows.column("starts")
    if set(map(folded, set(cells))) <= YES | NO | MISSING:
        return {}
    return {"starts": np.array([cell == cells[0] for cell in cells], float)}


def add_contact(columns: dict[str, Floats]) -> str:
    """Adds the column for contact if another can stand for it, and returns that one's role."""
    if "air" in columns:
        columns["contact"] = 1.0 * (columns["air"] == 0)
        return "air"
    if "buttons" in columns and (tip := columns["buttons"] % 2).any():
        columns["contact"] = tip
        return "buttons"
    # A browser's "button" only names the one that changed, and is otherwise -1.
    if (button := columns.get("button")) is None or button.min() < 0 or not button.any():
        return ""
    pressed = columns["pressure"][button == 0] if "pressure" in columns else 1 - button[:1]
    if marks_stroke_starts(button) and pressed.any():
        columns["stroke"] = np.cumsum(button == 0, dtype=float)
        button = np.ones(len(button))
    columns["contact"] = button
    return "button"


def check_contact(values: Floats) -> None:
    """Any number but 0 is contact. With 1 and 2, or 1 and -1, either may be the air."""
    if values.min() < 0 or np.unique(values).tolist() == [1, 2]:
        at = int(np.argmax((values < 0) if values.min() < 0 else values == 2))
        raise CellError(at, "the column for contact is neither 0 nor 1; see --columns")


def check_stroke_numbers(rows: SignatureRows, columns: dict[str, Floats]) -> None:
    """A number that comes back is a flag, or belongs to another signature."""
    ink = np.flatnonzero(touching(columns))
    numbers = columns["stroke"][ink]
    starts = np.flatnonzero(np.diff(numbers, prepend=np.nan) != 0)
    _, firsts = np.unique(numbers[starts], return_index=True)
    if len(firsts) < len(starts):
        at = int(ink[np.delete(starts, firsts)[0]])
        title = rows.table.title(rows.table.positions["stroke"])
        raise CellError(
            at,
            f"stroke {columns['stroke'][at]:g} comes again; give each signature a label, or if 0 "
            f"is the pen in the air, say --columns contact={title}",
        )


def unmarked_lifts(rows: SignatureRows, columns: dict[str, Floats]) -> tuple[Bools, str]:
    """The steps that are lifts though no column says so, and the notice that goes with them."""
    after_blank = np.diff(rows.lines) > 1
    has_blanks = 0 < np.count_nonzero(after_blank) < len(after_blank) / 2
    is_all_ink = touching(columns).all()
    if not has_blanks and not (is_all_ink and "t" in columns):
        return np.zeros(len(after_blank), bool), ""
    jumps = np.hypot(*np.diff(np.clip([columns["x"], columns["y"]], -1e12, 1e12)))
    steps = np.abs(np.diff(columns.get("t", np.zeros(len(rows.lines))).clip(-1e20, 1e20)))
    gaps = (steps > _LONG_STEP * _usual(steps)) & (jumps > _LONG_JUMP * _usual(jumps)) & is_all_ink
    if not has_blanks:
        return gaps, BY_GAPS
    # An empty row in the middle of a movement is only a slip.
    beside = np.maximum(np.append(0, jumps[:-1]), np.append(jumps[1:], 0))
    is_long = steps > _SHORTEST_LIFT_AT_A_BLANK * _usual(steps)
    blanks = after_blank & (is_long | (jumps > _JUMP_AT_A_BLANK * beside))
    if "t" not in columns and blanks.any():
        blanks = after_blank
    return blanks | gaps, BY_GAPS if (gaps & ~blanks).any() else BY_BLANKS


def _usual(sizes: Floats) -> float:
    return float(np.median(sizes[sizes > 0])) if (sizes > 0).any() else 0.0
