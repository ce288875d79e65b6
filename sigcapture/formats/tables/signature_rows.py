"""The rows of one signature in a table, and their cells as numbers."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sigcapture.formats.recording import Label
from sigcapture.formats.tables.cells import MISSING, CellError, folded, number_columns
from sigcapture.formats.tables.layout import Table
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError

_STAND_INS = {(mark, mark) for mark in ("0", "0.0", "9999", "-999", "-9999", "65535")}
_FAR_STEPS = 5


@dataclass
class SignatureRows:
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

    def column(self, role: str) -> tuple[str, ...]:
        """Empty if the table has none."""
        return self.cells[self.table.positions[role]] if role in self.table.positions else ()

    def numbers(self, wanted: Mapping[str, int]) -> dict[str, Floats]:
        texts = {role: self.cells[at] for role, at in wanted.items()}
        return number_columns(texts, self.table.grid.separator, self.table.options.decimal)

    def drop_rows_without_position(self) -> int:
        """Some programs write one between strokes. Returns how many there were."""
        at_x, at_y = (self.table.positions[axis] for axis in "xy")
        if self.table.is_ours:
            return 0
        cells = [(row[at_x], row[at_y]) for row in self.rows]
        odd = {pair: set(map(folded, pair)) for pair in cells if not pair[0][:1].isdigit()}
        # -1 for both is such a mark too, where no other x is negative.
        marks = MISSING | {"-1", "-1.0"}
        is_marked = sum(map(odd.__contains__, cells)) < len(cells) / 3
        none = marks if is_marked and all(each <= marks for each in odd.values()) else MISSING
        gone = {pair for pair in odd if odd[pair] <= none} | self._far_marks(cells)
        kept = [at for at, pair in enumerate(cells) if pair not in gone]
        if not kept:
            raise self.table.fault(self.lines[0], "x and y are missing")
        if dropped := len(self.rows) - len(kept):
            self.lines, self.rows = [self.lines[at] for at in kept], [self.rows[at] for at in kept]
        return dropped

    def _far_marks(self, cells: list[tuple[str, str]]) -> set[tuple[str, str]]:
        """Positions such as 0, 0 that lie far from all ink, where no column marks the lifts."""
        marks = _STAND_INS.intersection(cells[1:-1])
        if not marks or {"pressure", "contact", "air", "stroke"} & self.table.positions.keys():
            return set()
        with suppress(ValueError):
            ink = np.array([pair for pair in cells if pair not in marks], float).clip(-1e12, 1e12)
            if len(ink) > len(cells) / 2:
                reach = _FAR_STEPS * np.median(np.hypot(*np.diff(ink, axis=0).T))
                return {m for m in marks if np.hypot(*(ink - float(m[0])).T).min() > reach > 0}
        return set()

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
