"""UNIPEN 1.0. A file is one signature, unless it has several sets, writers or items."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sigcapture.formats.angles import azimuth_and_altitude
from sigcapture.formats.assembly import Conventions, assemble, check_count, unused_notice
from sigcapture.formats.labels import kind_named_in
from sigcapture.formats.narrowing import decimal_rows, decimals_of_position, rounded, runs
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.overlap import share_a_box
from sigcapture.formats.recording import Label, NotASignatureError, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.standards.remark import TOP_PRESSURE, remark, with_remark
from sigcapture.formats.standards.unipen_statements import Statement, statements
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Unit
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind

_RANGE = re.compile(r"([0-9]{1,9})(?::([0-9]{1,9}))?(?:-([0-9]{1,9})(?::([0-9]{1,9}))?)?")
_ROLES = {
    "X": "x",
    "Y": "y",
    "T": "t",
    "P": "pressure",
    "Z": "height",
    "RHO": "rotation",
    "THETA": "azimuth",
    "PHI": "altitude",
}
_SETTINGS = {"COORD", "WRITER_ID", "DATA_SOURCE", "POINTS_PER_SECOND"}
_SETTINGS |= {f"{axis}_POINTS_PER_{unit}" for axis in "XY" for unit in ("MM", "INCH")}
_UNSAID = Statement("", "", 0)
_PER_MM = 1000
_OUTSIDE = "strokes that are in no segment were left out"


class _Component(NamedTuple):
    columns: dict[str, Floats]
    settings: dict[str, Statement]
    """As they stood when it was written."""


@dataclass
class _Set:
    """Components are numbered within one, whoever wrote them."""

    components: list[_Component] = field(default_factory=list)
    segments: dict[str, list[tuple[Statement, int]]] = field(default_factory=dict)
    """By their level, such as WORD. Each with the number of components before it."""


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    sets = _sets(source)
    if not any(each.components for each in sets):
        raise NotASignatureError("it has no .PEN_DOWN with points")
    for each in sets:
        signatures, notices = _signatures(each)
        for components in signatures:
            try:
                yield _recording(components, options, notices)
            except InputError as error:
                yield error


def encode(signature: Signature) -> bytes:
    is_calibrated = signature.unit == Unit.MILLIMETRE
    scale = _PER_MM if is_calibrated else 1
    columns = {axis: getattr(signature, axis.lower()) * scale for axis in "XY"}
    for name, factor in (("T", 1000), ("P", TOP_PRESSURE), ("Z", 1), ("RHO", 1)):
        if (values := getattr(signature, _ROLES[name])) is not None:
            columns[name] = values.astype(float) * factor
    if signature.tilt_x is not None:
        azimuth, columns["PHI"] = azimuth_and_altitude(signature)
        columns["THETA"] = (90 - azimuth) % 360
    places = {
        "P": 0,
        **dict.fromkeys("XY", 0 if is_calibrated else decimals_of_position(signature)),
    }
    table = [rounded(values, places.get(name, 4)) for name, values in columns.items()]
    lines = [".VERSION 1.0", ".DATA_SOURCE sigcapture", ".WRITER_ID ?", ".HIERARCHY SIGNATURE"]
    lines += [f".COMMENT {remark(signature)}", f".COORD {' '.join(columns)}"]
    lines += [f".{axis}_POINTS_PER_MM {_PER_MM}" for axis in "XY" if is_calibrated]
    components = runs(signature)
    lines.append(f'.SEGMENT SIGNATURE 0-{len(components) - 1} ? ""')
    for run in components:
        lines.append(".PEN_DOWN" if signature.contact[run.start] else ".PEN_UP")
        lines.append(decimal_rows([column[run] for column in table], " ", "\n")[:-1])
    return "\n".join([*lines, ""]).encode()


def _sets(source: Source) -> list[_Set]:
    sets, samples, pause = [_Set()], 0, 0.0
    settings: dict[str, Statement] = {}
    for statement in statements(source):
        keyword = statement.keyword
        if keyword in ("PEN_DOWN", "PEN_UP") and statement.text.strip():
            columns = _columns(statement, settings.get("COORD", _UNSAID))
            check_count(samples := samples + len(columns["x"]))
            columns["stroke"] = np.full(len(columns["x"]), float(samples))
            columns["pause"] = np.full(len(columns["x"]), pause)
            sets[-1].components.append(_Component(columns, settings))
        elif keyword == "START_SET" and sets[-1].components:
            sets.append(_Set())
        elif keyword == "DT":
            pause += statement.number()
        elif keyword == "SEGMENT" and (words := statement.text.upper().split()):
            segment = statement, len(sets[-1].components)
            sets[-1].segments.setdefault(words[0], []).append(segment)
        elif keyword in _SETTINGS or (keyword == "COMMENT" and "sigcapture" in statement.text):
            # What is said for the first time holds for the points before it too.
            settings = settings.copy() if keyword in settings else settings
            settings[keyword] = statement
    return sets


def _columns(statement: Statement, coordinates: Statement) -> dict[str, Floats]:
    names = coordinates.words().upper().split()
    if not {"X", "Y"} <= set(names):
        raise InputError(f"line {statement.line}: points come before a .COORD with X and Y")
    table = statement.points(len(names))
    columns = {_ROLES[name]: table[:, at] for at, name in enumerate(names) if name in _ROLES}
    return columns | {"contact": np.full(len(table), float(statement.keyword == "PEN_DOWN"))}


def _signatures(found: _Set) -> tuple[list[list[_Component]], tuple[str, ...]]:
    """With notices. Without segments, another writer or another scale begins another."""
    notices: tuple[str, ...] = ()
    if found.components and found.segments:
        # The highest level has the fewest segments. One page may hold several words.
        level = min(found.segments, key=lambda level: len(found.segments[level]))
        level = "WORD" if len(found.segments[level]) == 1 and "WORD" in found.segments else level
        level = "SIGNATURE" if "SIGNATURE" in found.segments else level
        items = _items(found.segments[level], found.components)
        if level == "SIGNATURE" and len(items) == len(found.segments[level]):
            for item, (segment, _) in zip(items, found.segments[level], strict=True):
                item[0] = item[0]._replace(settings=item[0].settings | {"SEGMENT": segment})
        if items and (level == "SIGNATURE" or share_a_box(map(_positions, items))):
            is_whole = sum(map(_ink, items)) >= _ink(found.components)
            return items, () if is_whole else (_OUTSIDE,)
        if len(items) > 1:
            notices = (f"its {level[:20]} segments lie side by side, and were read together",)
    runs = groupby(found.components, lambda each: {k: v.words() for k, v in each.settings.items()})
    return [list(components) for _, components in runs], notices


def _items(
    segments: list[tuple[Statement, int]], components: list[_Component]
) -> list[list[_Component]]:
    """A segment that names no components has those that follow it."""
    ends = [start for _, start in segments[1:]] + [len(components)]
    items = (
        _segment(each, components) if re.match(r"\s*\S+\s+[0-9]", each.text) else components[a:b]
        for (each, a), b in zip(segments, ends, strict=True)
    )
    return list(filter(None, items))


def _ink(components: list[_Component]) -> int:
    return sum(int(each.columns["contact"].sum()) for each in components)


def _positions(components: list[_Component]) -> Floats:
    return np.hstack([(each.columns["x"], each.columns["y"]) for each in components])


def _segment(segment: Statement, components: list[_Component]) -> list[_Component]:
    """``2:10-4,7`` is component 2 from its point 10 through all of 4, and 7."""
    chosen: list[_Component] = []
    ranges = segment.text.split()[1].split(",")
    for text in ranges:
        found = _RANGE.fullmatch(text)
        if not found or not int(found[1]) <= int(found[3] or found[1]) < len(components):
            raise InputError(f"line {segment.line}: the file has no components {text[:20]!r}")
        run = components[int(found[1]) : int(found[3] or found[1]) + 1]
        if len(chosen) + len(run) > len(components) + len(ranges):
            raise InputError(f"line {segment.line}: the segment has some points twice")
        run[-1] = _cut(run[-1], slice(int(found[4]) + 1 if found[4] else None))
        run[0] = _cut(run[0], slice(int(found[2] or 0), None))
        chosen += run
    return chosen


def _cut(component: _Component, kept: slice) -> _Component:
    return component._replace(columns={role: v[kept] for role, v in component.columns.items()})


def _recording(
    components: list[_Component], options: ReadOptions, of_its_set: tuple[str, ...]
) -> Recording:
    def said(keyword: str) -> Statement:
        return components[0].settings.get(keyword, _UNSAID)

    tables = [each.columns for each in components]
    check_count(sum(len(table["x"]) for table in tables))
    roles = [role for role in tables[0] if all(role in table for table in tables)]
    columns = {role: np.concatenate([table[role] for table in tables]) for role in roles}
    per_x, per_y = (
        said(f"{axis}_POINTS_PER_MM").number() or said(f"{axis}_POINTS_PER_INCH").number() / 25.4
        for axis in "XY"
    )
    unused = (name for name in said("COORD").words().upper().split() if name not in _ROLES)
    pause, notices = columns.pop("pause"), [*of_its_set, *unused_notice(unused, "channels")]
    if "t" not in columns and (rate := options.rate or said("POINTS_PER_SECOND").number()):
        columns["t"] = np.arange(len(pause)) * 1000 / rate + pause
        options = replace(options, time_unit="ms")
        notices.append(f"no times of its own; read at {rate:g} points a second")
    if "azimuth" in columns:
        columns["azimuth"] = 90 - columns["azimuth"]  # THETA runs anticlockwise from X.
    per_mm = (per_x, per_y) if per_x and per_y else None
    conventions = Conventions(time_unit="ms", per_mm=per_mm, per_degree=1)
    writer = said("WRITER_ID").words()[:80]
    kind = kind_named_in(said("SEGMENT").text) or Kind.GENUINE
    label = Label(said("DATA_SOURCE").words()[:80], writer, kind)
    return assemble(
        columns,
        with_remark(conventions, said("COMMENT").text),
        options,
        label if writer or kind != Kind.GENUINE else None,
        tuple(notices),
    )
