"""MOBISIG: a finger on a screen, as CSV in which only the velocities show a lift."""

import re
from collections.abc import Iterator

import numpy as np

from sigcapture.formats.assembly import Conventions, assemble, unused_notice
from sigcapture.formats.delimited.text import text_grid
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.table import FORMATS
from sigcapture.formats.tables.grouping import signatures_in
from sigcapture.formats.tables.headings import Naming
from sigcapture.formats.tables.layout import Table
from sigcapture.model.arrays import Bools, Floats
from sigcapture.model.device import Device, Input, Unit
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind

_VELOCITIES = ("velocityx", "velocityy")
_GAP_IN_STEPS = 1.5
_CONVENTIONS = Conventions(
    y_down=True,
    unit=Unit.PIXEL,
    input=Input.FINGER,
    device=Device("MOBISIG touch screen", has_display=True),
)


def read(source: Source, options: ReadOptions) -> Iterator[Recording]:
    table = Table(text_grid(source, Naming(options.columns)), options)
    titled = {title.strip().lower(): at for at, title in enumerate(table.grid.titles)}
    known = titled | table.positions
    wanted = {
        name: known[name] for name in ("x", "y", "t", "pressure", *_VELOCITIES) if name in known
    }
    unused = unused_notice(title for title, at in titled.items() if at not in wanted.values())
    for rows in signatures_in(table):
        with rows.placing_faults():
            columns = rows.numbers(wanted)
        if missing := {"t", *_VELOCITIES} - columns.keys():
            raise InputError(f"no column for {min(missing)}, which MOBISIG's files have")
        at_rest = np.all([columns.pop(name) == 0 for name in _VELOCITIES], axis=0)
        columns["stroke"] = np.cumsum(at_rest & _after_gap(columns["t"]), dtype=float)
        columns["contact"] = np.ones(len(at_rest))
        yield assemble(columns, _CONVENTIONS, options, _label(source.path.name), unused)


def _after_gap(stamps: Floats) -> Bools:
    steps = np.diff(stamps.clip(-1e20, 1e20), prepend=stamps[:1].clip(-1e20, 1e20))
    return steps > _GAP_IN_STEPS * (np.median(steps[steps > 0]) if (steps > 0).any() else 0)


def _label(file_name: str) -> Label | None:
    if not (name := re.fullmatch(FORMATS["mobisig"].names, file_name.lower())):
        return None
    writer, author = (f"USER{int(name[who])}" for who in ("writer", "author"))
    kind = Kind.GENUINE if name["mark"] == "gen" else Kind.FORGERY
    return Label("MOBISIG", writer, kind, 0, int(name["number"]), author=author, name=name[0])
