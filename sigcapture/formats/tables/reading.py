"""From a table's cells to its recordings. Each column is used, named as unused, or refused."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sigcapture.formats.assembly import Conventions, assemble, touching, unused_notice
from sigcapture.formats.options import SECONDS, ReadOptions
from sigcapture.formats.recording import Recording
from sigcapture.formats.tables import lifts
from sigcapture.formats.tables.cells import YES, CellError, folded, is_clock_time
from sigcapture.formats.tables.grid import Grid
from sigcapture.formats.tables.grouping import signatures_in
from sigcapture.formats.tables.headings import MEASURES, unit_of
from sigcapture.formats.tables.layout import Table
from sigcapture.formats.tables.signature_rows import SignatureRows
from sigcapture.formats.tables.unused_columns import FEWEST_SAMPLES, check_unused
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Input, Unit
from sigcapture.model.errors import InputError

_PER_MM = {"mm": 1.0, "cm": 0.1, "m": 0.001, "in": 1 / 25.4}
_INPUTS = {**{str(each): each for each in Input}, "touch": Input.FINGER, "stylus": Input.PEN}
_ANGLES = ("tilt_x", "tilt_y", "rotation", "azimuth", "altitude")
_FOR_CONTACT = {"air", "buttons", "button"}
_EPOCH_MILLISECONDS = (1e12, 4e12)
_MOST_SAMPLES_A_TICK = 20
_BY_ID = "each id was read as one signature; if they number strokes, say --columns stroke=HEADING"
_NO_POSITION = "rows that have no position were left out"


def read_grid(grid: Grid, options: ReadOptions) -> Iterator[Recording | InputError]:
    """A signature with a bad number is yielded as its fault, so that the rest are read."""
    for rows in signatures_in(Table(grid, options)):
        try:
            notices = [_NO_POSITION] * bool(rows.drop_rows_without_position())
            with rows.placing_faults():
                recording = _Reading(rows, notices).recording()
        except InputError as error:
            yield error
        else:
            yield recording


def _are_sample_times(stamps: Floats, unit: str | None) -> bool:
    """False for a clock that counts whole seconds or was rounded, and for steps between samples."""
    if len(stamps) < FEWEST_SAMPLES or not stamps.any():
        return True
    steps = np.diff(stamps.clip(-1e20, 1e20))
    rises, falls = int((steps > 0).sum()), int((steps < 0).sum())
    if falls > rises * 3:
        return True  # The rows are in reverse, which has a message of its own.
    in_whole_seconds = unit in (None, "s") and (steps == 1).any() and not (stamps % 1).any()
    # A spreadsheet saves 1712345678901 as 1.71235E+12.
    is_rounded = rises < len(steps) / 2 and (in_whole_seconds or not (stamps % 1e6).any())
    return not is_rounded and rises - falls > max(1, len(stamps) / _MOST_SAMPLES_A_TICK, falls)


class _Reading:
    """Makes a recording of one signature's rows."""

    def __init__(self, rows: SignatureRows, notices: list[str]) -> None:
        self._rows, self._table, self._notices = rows, rows.table, notices
        self._used = dict(rows.table.positions)
        """Each role is taken out if its column turns out to say nothing of use."""
        self._is_of_a_screen = any(each.is_of_a_screen for each in rows.table.headings)
        worded = {}
        if not self._table.is_ours:
            worded = self._events("contact") | lifts.named_strokes(rows) | lifts.landings(rows)
        wanted = {r: at for r, at in self._used.items() if r in MEASURES and r not in worded}
        self._columns = rows.numbers(wanted) | worded
        if missing := [axis for axis in "xy" if axis not in self._columns]:
            raise CellError(0, f"{missing[0]} is missing")

    def recording(self) -> Recording:
        rows, table = self._rows, self._table
        time_unit = self._read_times()
        has_lifts = self._read_lifts()
        self._read_channels()
        self._check_one_instrument()
        if "id" in rows.key and not {"signer", "signature"} & rows.key.keys():
            self._notices.append(_BY_ID)
        unused = [
            at
            for at, each in enumerate(table.headings)
            if at not in self._used.values() and each.role != "unused"
            if "".join(rows.cells[at]).strip() or (table.grid.titles[at].strip() and not each.role)
        ]
        self._notices += unused_notice([*map(table.title, unused), *table.grid.unused])
        conventions, notices = self._conventions(time_unit), tuple(self._notices)
        recording = assemble(self._columns, conventions, table.options, rows.label, notices)
        for at in unused:
            if table.headings[at].role in ("", "label", "state", "t", "signer", "signature"):
                check_unused(rows, at, recording.signature, has_lifts)
        return recording

    def _events(self, role: str) -> dict[str, Floats]:
        events = lifts.events_in(self._rows, role)
        self._is_of_a_screen |= events.is_of_a_screen
        return events.columns

    def _drop(self, *roles: str) -> None:
        for role in roles:
            self._columns.pop(role, None)
            self._used.pop(role, None)

    def _read_times(self) -> str | None:
        """Returns their unit, where the table says it."""
        columns, table = self._columns, self._table
        role = "dt" if "dt" in columns and "t" not in columns else "t"
        unit = "s" if is_clock_time(self._rows.first("t")) else table.unit(role)
        if role == "dt":
            columns["t"] = np.cumsum(columns.pop("dt").clip(-1e12, 1e12))
            return unit if unit in SECONDS else None
        self._drop("dt")
        if "t" not in columns or table.is_ours:
            return unit if unit in SECONDS else None
        stated = unit if unit in SECONDS else table.grid.conventions.time_unit
        stamps = columns["t"]
        if not _are_sample_times(stamps, table.options.time_unit or stated):
            if not table.options.rate:
                title = table.title(table.positions["t"])
                raise CellError(
                    1,
                    f"{self._rows.column('t')[1].strip()[:30]!r} in the column {title!r} is no "
                    "sample time, since the column hardly rises; if it was rounded, save it with "
                    "all its digits or give --rate; if it holds the step since the last sample, "
                    f"say --columns dt={title}",
                )
            self._drop("t")
        is_epoch = _EPOCH_MILLISECONDS[0] < stamps[0] < _EPOCH_MILLISECONDS[1]
        # Nanoseconds since a device was started can be as many, but take longer steps.
        return stated or ("ms" if is_epoch and 0 < stamps[-1] - stamps[0] < 1e6 else None)

    def _read_lifts(self) -> bool:
        """Returns whether a column says where they are."""
        rows, columns = self._rows, self._columns
        if "starts" in columns:
            columns.setdefault("stroke", np.cumsum(columns.pop("starts") != 0, dtype=float))
        is_said = bool(({"contact", "stroke", "ends"} | _FOR_CONTACT) & columns.keys())
        try:
            events = {} if "contact" in columns else self._events("state")
        except CellError:
            if not is_said and touching(columns).all():
                raise
            events = {}
        columns.update(events | columns)
        source = "state" if events else "" if "contact" in columns else lifts.add_contact(columns)
        self._drop(*(_FOR_CONTACT | {"state"}) - {source})
        if "contact" in columns:
            lifts.check_contact(columns["contact"])
        if self._table.grid.is_ink:
            columns.setdefault("contact", np.ones(len(rows.lines)))
        if "stroke" in columns and "stroke" in self._used and not self._table.is_ours:
            lifts.check_stroke_numbers(rows, columns)
        if {"stroke", "ends"} & columns.keys():
            return True
        unmarked, notice = lifts.unmarked_lifts(rows, columns)
        if unmarked.any():
            columns["stroke"] = np.cumsum(np.append(False, unmarked), dtype=float)
            self._notices.append(notice)
        return not touching(columns).all()

    def _read_channels(self) -> None:
        columns = self._columns
        if "height" in columns and (columns["height"] == columns["height"][0]).all():
            self._drop("height")  # A canvas's, or a person's.
        has_tilts = {"tilt_x", "tilt_y"} <= columns.keys()
        if not has_tilts:
            self._drop("tilt_x", "tilt_y")
        if has_tilts or not {"azimuth", "altitude"} <= columns.keys():
            self._drop("azimuth", "altitude")
        for name in _ANGLES:
            if name in columns and self._table.unit(name) == "rad":
                columns[name] = np.degrees(columns[name].clip(-1e12, 1e12))
        if folded(self._rows.first("input")) not in _INPUTS:
            self._drop("input")
        if not unit_of(self._rows.first("unit")) and self._rows.first("unit") != Unit.DEVICE:
            self._drop("unit")

    def _check_one_instrument(self) -> None:
        """A browser logs a resting palm among the pen's events."""
        cells = self._rows.column("input")
        if len(set(cells)) < 2:
            return
        inputs = [_INPUTS.get(folded(cell)) for cell in cells]
        ink = [at for at in np.flatnonzero(touching(self._columns)).tolist() if inputs[at]]
        if others := [at for at in ink if inputs[at] != inputs[ink[0]]]:
            raise CellError(
                others[0],
                f"{cells[others[0]][:20]!r} draws here, and {cells[ink[0]][:20]!r} before it; "
                "keep the rows of only one of them",
            )

    def _conventions(self, time_unit: str | None) -> Conventions:
        table, first, given = self._table, self._rows.first, self._table.grid.conventions
        unit_x, unit_y = (table.unit(axis) or unit_of(first("unit")) for axis in "xy")
        direction = table.headings[table.positions["y"]].direction
        is_screen = given.y_assumed and self._is_of_a_screen
        per_x = _PER_MM.get(unit_x)
        return replace(
            given,
            time_unit=time_unit,
            y_down=direction == "down" if direction else given.y_down or is_screen,
            y_assumed=given.y_assumed and not direction and not table.is_ours,
            per_mm=(per_x, _PER_MM.get(unit_y, per_x)) if per_x else None,
            unit=Unit.PIXEL if unit_x == "px" or is_screen else given.unit,
            pressure_max=100 if table.unit("pressure") == "%" else None,
            per_degree=1 if table.unit("altitude") in ("deg", "rad") else given.per_degree,
            input=_INPUTS.get(folded(first("input")), given.input),
            synthetic=first("synthetic").lower() in YES,
            times_repaired=table.is_ours,
        )
