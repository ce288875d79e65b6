"""Which of a table's rows are samples, and which column holds what."""

import re
from collections.abc import Iterable, Iterator, Sized
from itertools import islice

from sigcapture.formats.labels import KINDS, kind_named_in, kind_of
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.tables.cells import MISSING, NO, YES, folded, is_number
from sigcapture.formats.tables.grid import Grid, Row
from sigcapture.formats.tables.headings import MEASURES, SAY_KIND, Naming, positions, unit_of
from sigcapture.formats.tables.pen_events import are_events
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_RECORDING_BYTES

_SUMMARIES = {"total", "totals", "sum", "mean", "average", "median"}
_ROWS_AT_ONCE, _MOST_VALUES = 200, 64
_KEPT_BYTES, _KEPT_CELLS = 10_000_000, 1_000_000
_INSTRUMENTS = {"pen", "stylus", "touch", "finger", "mouse"}
_OF_KINDS = re.compile(r"genuin|forge[dr]|skilled|fals[ai]|fälsch|sahte|imitat|spoof")


class Table:
    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        self.grid, self.options = grid, options
        self.headings = Naming(options.columns).headings(grid.titles)
        self.positions = positions(self.headings)
        if not {"x", "y"} <= self.positions.keys():
            raise InputError("no columns are headed x and y; name them with --columns")
        self._kept: list[Row] | None = None
        self._values: dict[int, set[str]] = {
            at: set()
            for at, each in enumerate(self.headings)
            if each.role in ("", "label", "state", "author") and each.rank >= 0
        }
        """Some dozens from each column whose heading leaves it open."""
        self._is_surveyed, self._units_row = False, 0
        self._read_first_rows()

    def unit(self, role: str) -> str:
        return self.headings[self.positions[role]].unit if role in self.positions else ""

    def title(self, at: int) -> str:
        return self.grid.titles[at].strip()[:40] or f"column {at + 1}"

    def fault(self, number: int, cause: str) -> InputError:
        return InputError(f"{self.grid.counted_in} {number}: {cause}")

    @property
    def is_ours(self) -> bool:
        return {"t_s", "contact", "stroke"} <= set(self.grid.titles)

    @property
    def says_kinds(self) -> bool:
        return bool(SAY_KIND & self.positions.keys())

    def samples(self, signatures: Sized = ()) -> Iterator[Row]:
        """Each with a cell for every column. The file may be larger the more signatures it has."""
        if self._kept is not None:
            yield from self._kept
            return
        # A small table is kept, so that it is parsed only once.
        kept: list[Row] | None = [] if self.grid.size < _KEPT_BYTES else None
        rows = self._sifted(signatures)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            for at, cells in self._values.items():
                if len(cells) <= _MOST_VALUES and not self._is_surveyed:
                    cells.update([row[at] for _, row in some])
            if kept is not None:
                kept += some
                kept = kept if len(kept) * len(self.headings) < _KEPT_CELLS else None
            yield from some
        self._kept, self._is_surveyed = kept, True

    def find_roles_by_values(self) -> bool:
        """Finds the kinds and the pen's events, whatever heads them. True if labels changed.

        The samples must have been gone through once.
        """
        before, found = dict(self.positions), self.positions
        values = {at: set(map(folded, cells)) - MISSING for at, cells in self._values.items()}
        for role in ("label", "state"):
            if found.get(role) in values:
                del found[role]
        if "label" in found:
            found["kind"] = found.pop("label")
        forgers = values.pop(found.get("author", -1), None)
        if forgers and forgers <= (YES | NO) - {"0", "1", "0.0", "1.0"}:
            found.setdefault("forgery", found.pop("author"))
        # The surest signs first.
        self._give("state", (at for at in values if are_events(values[at])))
        if not self.says_kinds:
            self._give("kind", (at for at in values if _are_kinds(values[at])))
            self._give("kind", (at for at in values if self._must_be_kinds(at, values[at])))
        coded = (at for at in values if all(map(_is_code, values[at])))
        self._give("state", (at for at in coded if self.headings[at].role == "state"))
        return any(before.get(role) != found.get(role) for role in SAY_KIND)

    def _give(self, role: str, columns: Iterable[int]) -> None:
        """To the first of them that has none, unless another has it already."""
        for at in columns:
            if at not in self.positions.values():
                self.positions.setdefault(role, at)

    def _must_be_kinds(self, at: int, cells: set[str]) -> bool:
        """Though it may not be readable as such, so that it stops the import."""
        title, are_flags = folded(self.grid.titles[at]), bool(cells) and cells <= YES | NO
        is_long = bool({"signer", "signature", "item", "id"} & self.positions.keys())
        if self.headings[at].role == "label":
            return are_flags or bool(cells and (is_long or cells <= KINDS.keys()))
        if is_long and title in ("type", "category") and len(cells - _INSTRUMENTS) == 2:
            return True
        is_named = _OF_KINDS.search(title) or (is_long and title in ("type", "target", "category"))
        return bool(is_named) if are_flags else any(map(_OF_KINDS.match, cells))

    def _read_first_rows(self) -> None:
        filled = (row for row in islice(self.grid.rows(), 100) if "".join(row[1]).strip())
        first = list(islice(filled, 20))
        if first and not any(map(str.isdigit, "".join(first[0][1]))):
            self._units_row, units = first.pop(0)
            for at, (each, cell) in enumerate(zip(self.headings, units, strict=False)):
                self.headings[at] = each._replace(unit=each.unit or unit_of(cell))
        # "id" and "line" may only count the rows.
        for role in {"id", "line"} & self.positions.keys():
            at = self.positions[role]
            cells = {"".join(row[at : at + 1]) for _, row in first} - {""}
            if len(cells) > max(1, len(first) / 2) and self.headings[at].rank >= 0:
                del self.positions[role]
        if "line" in self.positions:
            self.positions.setdefault("stroke", self.positions.pop("line"))

    def _sifted(self, signatures: Sized) -> Iterator[Row]:
        titles, width, at_x = self.grid.titles, len(self.headings), self.positions["x"]
        measured = [at for role, at in self.positions.items() if role in MEASURES]
        first = next((at for at, title in enumerate(titles) if title.strip()), 0)
        sentence: Row | None = None
        for number, row in self._within_limit(signatures):
            if len(row) != width or not row[at_x][-1:].isdigit() or is_total(row[first]):
                filled = [cell.strip() for cell in row if cell.strip()]
                has_numbers = any(is_number(row[at]) for at in measured if at < len(row))
                is_comment = not has_numbers and "".join(filled).startswith(("#", "```"))
                is_header = row == titles or number == self._units_row
                if not filled or is_comment or is_header or self._is_summary(row):
                    continue
                if len(filled) == 1 and not has_numbers and not are_events({folded(filled[0])}):
                    sentence = sentence or (number, filled)
                    continue
                if len(row) <= max(measured) or "".join(row[width:]).strip():
                    cause = f"{len(row)} cells, where the table has {width} columns"
                    raise self.fault(number, cause)
                row = row[:width] + [""] * (width - len(row))
            if sentence:
                # Only under the table is it a note. Here it may be a label, or part two signatures.
                cause = f"{sentence[1][0][:20]!r} stands among the samples; put # before a comment"
                raise self.fault(sentence[0], cause)
            yield number, row

    def _within_limit(self, signatures: Sized) -> Iterator[Row]:
        if self.grid.size <= MAX_RECORDING_BYTES:
            yield from self.grid.rows()
            return
        size = self.grid.size if self.positions.keys() <= MEASURES else 0
        for number, row in self.grid.rows():
            size += len(row) + len("".join(row)) or 1
            if size > MAX_RECORDING_BYTES * max(len(signatures), 1):
                limit = MAX_RECORDING_BYTES // 10**6
                raise LimitError(f"past the limit of {limit} MB for one recording")
            yield number, row

    def _is_summary(self, row: list[str]) -> bool:
        at, first = next((at, cell) for at, cell in enumerate(row) if cell.strip())
        return is_total(first) and at != self.positions.get("signer")


def is_total(cell: str) -> bool:
    """Whether it names a spreadsheet's row of totals."""
    return cell.lower().strip(" :") in _SUMMARIES


def _are_kinds(cells: set[str]) -> bool:
    words = (cell for cell in cells if not is_number(cell))
    has_word = any(kind_named_in(cell) or (len(cell) > 3 and kind_of(cell)) for cell in words)
    return has_word or ("g" in cells and cells <= KINDS.keys())


def _is_code(cell: str) -> bool:
    return cell in YES | NO or is_number(cell)
