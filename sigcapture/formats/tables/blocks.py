"""The rows of each signature in a table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import itemgetter

from sigcapture.formats.assembly import check_count
from sigcapture.formats.recording import Label
from sigcapture.formats.tables.cells import MISSING, CellError, folded, number_columns
from sigcapture.formats.tables.layout import Table, is_total
from sigcapture.formats.tables.row_labels import RowLabels
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_RECORDINGS, MAX_SAMPLES

# With these, rows belong to different signatures if they differ.
_KEYS = ("corpus", "signer", "signature", "id", "kind", "forgery", "genuine", "visit", "author")
# An empty cell of the others can mean "no".
_CARRIED_DOWN = ("corpus", "signer", "visit")
_WHOLE = re.compile(r"[0-9]{1,9}(?:[.,]0+|(?:\.[0-9]+)?e\+?0?[0-8])")

_Key = tuple[str, ...]


@dataclass
class Block:
    """The rows of one signature."""

    table: Table
    key: dict[str, str]
    label: Label | None
    signers: Container[str]
    """Everyone in the table."""
    lines: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)

    @cached_property
    def cells(self) -> list[tuple[str, ...]]:
        """Column by column."""
        return list(zip(*self.rows, strict=True))

    def first(self, role: str) -> str:
        at = self.table.positions.get(role)
        return "" if at is None else self.rows[0][at].strip()

    def numbers(self, wanted: Mapping[str, int]) -> dict[str, Floats]:
        texts = {role: self.cells[at] for role, at in wanted.items()}
        return number_columns(texts, self.table.grid.separator, self.table.options.decimal)

    def drop_rows_without_position(self) -> int:
        """Some programs write one between strokes. Returns how many there were."""
        at_x, at_y = (self.table.positions[axis] for axis in "xy")
        if self.table.is_ours:
            return 0
        odd = {
            at: {folded(row[at_x]), folded(row[at_y])}
            for at, row in enumerate(self.rows)
            if not row[at_x][:1].isdigit()
        }
        # -1 for both is such a mark too, where no other x is negative.
        marks = MISSING | {"-1", "-1.0"}
        is_marked = len(odd) < len(self.rows) / 3 and all(cells <= marks for cells in odd.values())
        none = marks if is_marked else MISSING
        kept = [at for at in range(len(self.rows)) if at not in odd or odd[at] - none]
        if not kept:
            raise self.table.fault(self.lines[0], "x and y are missing")
        if dropped := len(self.rows) - len(kept):
            self.lines, self.rows = [self.lines[at] for at in kept], [self.rows[at] for at in kept]
        return dropped

    @contextmanager
    def placing_faults(self) -> Iterator[None]:
        """Says where in the file each is."""
        try:
            yield
        except CellError as error:
            raise self.table.fault(self.lines[error.at], str(error)) from None
        except InputError as error:
            if not self.key:
                raise
            place = f"from {self.table.grid.counted_in} {self.lines[0]}"
            raise type(error)(f"{place}: {error}") from None


def blocks(table: Table) -> Iterator[Block]:
    """Each signature once its last row has been read, wherever in the table its rows are.

    A label that cannot be read stops the whole table, since its row may be any signature's.
    """
    counts, firsts = _count(table)
    if table.settle_by_values():
        counts, firsts = _count(table)
    roles = _roles(table)
    labels = _labels(table, counts, firsts)
    signers = {label.writer for label in labels.values() if label and label.writer}
    unfinished: dict[_Key, Block] = {}
    held = 0
    for key, line, row in _keyed(table, counts):
        if (block := unfinished.get(key)) is None:
            if key not in labels:
                continue
            block = unfinished[key] = Block(
                table, dict(zip(roles, key, strict=True)), labels[key], signers
            )
        block.lines.append(line)
        block.rows.append(row)
        if (held := held + 1) > MAX_SAMPLES:
            raise LimitError(
                f"{table.grid.counted_in} {line}: past the limit of {MAX_SAMPLES:,} rows of "
                "unfinished signatures; sort the table by signature"
            )
        if len(block.rows) == counts[key]:
            held -= len(block.rows)
            yield unfinished.pop(key)


def _roles(table: Table) -> list[str]:
    return [role for role in (*_KEYS, "item") if role in table.positions]


def _count(table: Table) -> tuple[Counter[_Key], dict[_Key, tuple[int, str, str]]]:
    """With the number, the day and the level of each signature's first row."""
    counts: Counter[_Key] = Counter()
    firsts = {}
    places = [table.positions.get(role) for role in ("day", "level")]
    for key, line, row in _keyed(table, counts):
        count = counts[key] = counts.get(key, 0) + 1
        if count == 1:
            day, level = ("" if at is None else row[at].strip() for at in places)
            firsts[key] = line, day, level
            if len(counts) > MAX_RECORDINGS:
                raise LimitError(f"past the limit of {MAX_RECORDINGS:,} recordings")
        elif count > MAX_SAMPLES:
            check_count(count)
    if not counts:
        raise InputError("the file has no samples")
    return counts, firsts


def _labels(
    table: Table, counts: Counter[_Key], firsts: Mapping[_Key, tuple[int, str, str]]
) -> dict[_Key, Label | None]:
    roles, longest = _roles(table), max(counts.values())
    reader = RowLabels(table, (dict(zip(roles, key, strict=True)) for key in counts))
    labels = {}
    for key, (line, day, level) in firsts.items():
        is_stray = counts[key] == 1 < longest and not table.is_ours and "item" not in roles
        if is_stray and is_total(next(filter(None, key), "")):
            continue
        try:
            labels[key] = reader.label(dict(zip(roles, key, strict=True)), day, level)
        except InputError as error:
            raise table.fault(line, str(error)) from None
        if is_stray:
            words = " ".join(filter(None, key))[:60]
            raise table.fault(line, f"no other row is labelled {words!r}, so it is no signature")
    return labels


def _keyed(table: Table, signatures: Sized) -> Iterator[tuple[_Key, int, list[str]]]:
    """People write a label once, on the first of the rows that it is for."""
    if not (roles := _roles(table)):
        yield from (((), line, row) for line, row in table.samples(signatures))
        return
    places = [table.positions[role] for role in roles]
    key = above = own = ("",) * len(roles)
    cells_of, cells, run = itemgetter(*places), None, 0
    spellings: dict[tuple[str, str], str] = {}

    @cache
    def spelt(role: str, cell: str) -> str:
        """As it first was, whatever its letter case, and whether or not 12 became 12.0."""
        text, same = unicodedata.normalize("NFC", cell.strip()), folded(cell)
        if _WHOLE.fullmatch(same) and (number := float(same.replace(",", "."))).is_integer():
            text = same = str(int(number))
        same = same.rstrip(".,;!") if role == "kind" else same
        return spellings.setdefault(("signer" if role == "author" else role, same), text)

    for line, row in table.samples(signatures):
        if cells != (cells := cells_of(row)):
            own = tuple([spelt(role, row[at]) for role, at in zip(roles, places, strict=True)])
        if own != above and not (run == 1 and all(map(_is_blank_or, own, key))):
            # Where the cell above was filled on every row, a blank one is meant to be blank.
            carried = (
                earlier if role in _CARRIED_DOWN and (run == 1 or not cell) else ""
                for role, earlier, cell in zip(roles, key, above, strict=True)
            )
            key, run = tuple(a or b for a, b in zip(own, carried, strict=True)), 0
        above, run = own, run + 1
        yield key, line, row


def _is_blank_or(cell: str, label: str) -> bool:
    return cell in ("", label)
