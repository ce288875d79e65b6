"""W3C InkML. All the traces of a document are one signature."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException, ElementTree

from sigcapture.formats.assembly import Conventions, assemble, check_count, unused_notice
from sigcapture.formats.labels import kind_named_in
from sigcapture.formats.narrowing import decimal_rows, decimals_of_position, rounded, runs
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Label, NotASignatureError, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.standards import inkml_trace
from sigcapture.formats.standards.inkml_context import Channel, TraceFormat, number, traces
from sigcapture.formats.standards.remark import TOP_PRESSURE, remark, with_remark
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Unit
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_SAMPLES
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind

_ROLES = {
    "X": "x",
    "Y": "y",
    "T": "t",
    "F": "pressure",
    "S": "contact",
    "Z": "height",
    "OTx": "tilt_x",
    "OTy": "tilt_y",
    "OR": "rotation",
    "OA": "azimuth",
    "OE": "altitude",
}
_MILLIMETRES = {"m": 1e3, "cm": 10, "mm": 1, "himetric": 0.01, "in": 25.4, "pt": 25.4 / 72}
_MILLISECONDS = {"s": 1e3, "ms": 1, "dev": 1, "": 1}  # Office's "dev" is milliseconds.
_NAME_THE_KIND = "kind", "label", "class", "category", "type", "truth", "authenticity"
_ANTICLOCKWISE = "rotation=anticlockwise"
_PAST_THE_MAXIMUM = 1.1
_PIXELS_PER_MM, _WIDEST_MM = (2, 15), 300
_NO_SIZE = "its range and resolution seem to be a screen's, so its unit of length was not used"


class _Trace(NamedTuple):
    columns: dict[str, Floats]
    channels: dict[str, Channel]
    offset: float | None


def read(source: Source, options: ReadOptions) -> Iterator[Recording]:
    ink = _parse(source.data())
    found: list[_Trace] = []
    samples = stroke = 0
    unused: dict[str, None] = {}
    for count, (element, trace_format) in enumerate(traces(ink), 1):
        if (element.text or "").strip():
            stroke += element.get("continuation") not in ("middle", "end")
            try:
                found.append(_trace(element, trace_format, stroke))
            except InputError as error:
                raise type(error)(f"trace {count}: {error}") from None
            unused |= {each.name: None for each in trace_format.channels if each.name not in _ROLES}
            check_count(samples := samples + len(found[-1].columns["x"]))
    if not found:
        raise InputError("it has no traces with points")
    columns, notices = _joined(found)
    remarks = " ".join(each.text or "" for each in ink.iterfind("annotation"))
    conventions = with_remark(_conventions(found[0].channels, columns), remarks)
    # InkML's rotation is anticlockwise. Ours is clockwise, and version 0.2 wrote it unchanged.
    if "rotation" in columns and (_ANTICLOCKWISE in remarks or not conventions.times_repaired):
        columns["rotation"] = 0.0 - columns["rotation"]
    if conventions.per_mm and _describes_a_screen(found, columns):
        conventions, notices = replace(conventions, per_mm=None), (*notices, _NO_SIZE)
    notices += unused_notice(unused, "channels")
    kind = kind_named_in(" ".join(_annotations(ink)))
    label = Label("", "", kind) if kind == Kind.FORGERY else None
    yield assemble(columns, conventions, options, label, notices)


def _annotations(ink: Element) -> Iterator[str]:
    """Those that may say what kind of signature it is. A description may be about anything."""
    for each in ink.iter("annotation"):
        if each.get("type", "").lower() in _NAME_THE_KIND:
            yield each.text or ""


def encode(signature: Signature) -> bytes:
    # Without units, InkML's positions are millimetres.
    length = ' units="mm"' if signature.unit == Unit.MILLIMETRE else ' units="dev"'
    written = {
        "X": (1, length),
        "Y": (-1, length),
        "T": (1000, ' units="ms"'),
        "F": (TOP_PRESSURE, f' min="0" max="{TOP_PRESSURE}" units="dev"'),
        **dict.fromkeys(("OTx", "OTy"), (1, ' units="deg"')),
        "OR": (-1, ' units="deg"'),
        "Z": (1, ' units="dev"'),
    }
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<ink xmlns="http://www.w3.org/2003/InkML">',
        f'  <annotation type="description">{remark(signature)} {_ANTICLOCKWISE}</annotation>',
        "  <definitions>",
        '    <context xml:id="pen">',
        "      <traceFormat>",
    ]
    columns, places = [], {"F": 0, **dict.fromkeys("XY", decimals_of_position(signature))}
    for name, (factor, attributes) in written.items():
        if (values := getattr(signature, _ROLES[name])) is not None:
            lines.append(f'        <channel name="{name}" type="decimal"{attributes}/>')
            columns.append(rounded(values.astype(float) * factor, places.get(name, 4)))
    lines += ["      </traceFormat>", "    </context>", "  </definitions>"]
    for run in runs(signature):
        kind = "" if signature.contact[run.start] else ' type="penUp"'
        points = decimal_rows([column[run] for column in columns], " ", ",")[:-1]
        lines.append(f'  <trace contextRef="#pen"{kind}>{points}</trace>')
    return "\n".join([*lines, "</ink>\n"]).encode()


def _parse(data: bytes) -> Element:
    if data.count(b"<") > MAX_SAMPLES:
        raise LimitError(f"past the limit of {MAX_SAMPLES:,} XML tags")
    try:
        root: Element = ElementTree.fromstring(data.lstrip())
    except DefusedXmlException as error:
        raise InputError("it declares XML entities, which are never expanded") from error
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        raise InputError(f"line {error.position[0]}: not well-formed XML: {cause}") from error
    except (LookupError, ValueError) as error:
        raise InputError("its XML encoding cannot be read; save it as UTF-8") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if (ink := next(root.iter("ink"), None)) is None:
        raise NotASignatureError("XML, but with no <ink> element")
    return ink


def _trace(element: Element, trace_format: TraceFormat, stroke: int) -> _Trace:
    listed = trace_format.channels
    channels = {_ROLES[each.name]: each for each in listed if each.name in _ROLES}
    if not {"x", "y"} <= channels.keys():
        raise InputError("no coordinates: its format has no X and Y")
    booleans = [each.is_boolean for each in listed]
    try:
        table = inkml_trace.points(element.text or "", booleans, trace_format.regular)
    except InputError as error:
        lacks_numbers = not any(letter.isdigit() for letter in element.text or "")
        raise InputError("no coordinates") if lacks_numbers else error from None
    if not (np.abs(table) < 1e19).all():
        raise InputError("a value is larger than any that a device reports")
    columns = {role: table[:, listed.index(each)] for role, each in channels.items()}
    for role, channel in channels.items():
        columns[role] = _converted(role, columns[role], channel)
    is_down = element.get("type") != "penUp"
    columns["contact"] = columns.get("contact", np.ones(len(table))) * is_down
    columns["stroke"] = np.full(len(table), float(stroke))
    return _Trace(columns, channels, number(element, "timeOffset"))


def _converted(role: str, values: Floats, channel: Channel) -> Floats:
    """Positions and pressure stay as the file has them."""
    values = -values if channel.is_reversed and role not in ("y", "pressure") else values
    if role == "t":
        if channel.units not in _MILLISECONDS:
            raise InputError(f"time is in {channel.units[:20]!r}, and not in s or ms")
        return values / channel.resolution * _MILLISECONDS[channel.units]
    if not channel.name.startswith("O"):
        return values
    degrees = values / channel.resolution * (180 / np.pi if channel.units == "rad" else 1)
    # InkML's azimuth runs anticlockwise from Y, which points at the writer.
    return 180 - degrees if role == "azimuth" else degrees


def _per_mm(channel: Channel) -> float | None:
    return (
        channel.resolution / _MILLIMETRES[channel.units] if channel.units in _MILLIMETRES else None
    )


def _describes_a_screen(found: list[_Trace], columns: dict[str, Floats]) -> bool:
    """Old PowerPoint states the range and resolution of the screen, and not those of its ink."""
    tops = {axis: found[0].channels[axis].maximum for axis in "xy"}
    if any(top and columns[axis].max() > _PAST_THE_MAXIMUM * top for axis, top in tops.items()):
        return True
    # On a large desktop the ink stays within the range, but comes out far too wide.
    per_mm = _per_mm(found[0].channels["x"]) or 0
    is_coarse = bool(tops["x"]) and _PIXELS_PER_MM[0] < per_mm < _PIXELS_PER_MM[1]
    return is_coarse and bool(np.ptp(columns["x"]) > _WIDEST_MM * per_mm)


def _joined(found: list[_Trace]) -> tuple[dict[str, Floats], tuple[str, ...]]:
    first = found[0].channels
    for each in found[1:]:
        _rescale(each, first)
    roles = [role for role in found[0].columns if all(role in each.columns for each in found)]
    partial = sorted({role for each in found for role in each.columns} - set(roles))
    clocks = [each.columns["t"] for each in found if "t" in roles]
    if any(later[0] <= earlier.mean() for earlier, later in pairwise(clocks)):
        for clock, each in zip(clocks, found, strict=True):  # Each counts from its trace's start.
            clock += each.offset or 0
    columns = {role: np.concatenate([each.columns[role] for each in found]) for role in roles}
    notices = (f"left out, since only some traces have it: {', '.join(partial)}",)
    return columns, notices if partial else ()


def _rescale(trace: _Trace, first: dict[str, Channel]) -> None:
    """Into the units of the first trace."""
    for axis in "xy":
        own, wanted = _per_mm(trace.channels[axis]), _per_mm(first[axis])
        if (own is None) != (wanted is None):
            raise InputError("some traces have a unit of length and some have none")
        if own and wanted:
            trace.columns[axis] *= wanted / own
    if trace.channels["y"].is_reversed != first["y"].is_reversed:
        trace.columns["y"] *= -1
    if "pressure" in first and "pressure" in trace.channels:
        own, wanted = trace.channels["pressure"].maximum, first["pressure"].maximum
        if own and wanted and own > 1e-9:
            trace.columns["pressure"] *= wanted / own


def _conventions(channels: dict[str, Channel], columns: dict[str, Floats]) -> Conventions:
    per_x, per_y = _per_mm(channels["x"]), _per_mm(channels["y"])
    conventions = Conventions(
        time_unit="ms",
        y_down=not channels["y"].is_reversed,
        per_mm=(per_x, per_y) if per_x and per_y else None,
        unit=Unit.PIXEL if channels["x"].units == "px" else Unit.DEVICE,
        per_degree=1,
    )
    if "pressure" not in columns:
        return conventions
    force = channels["pressure"]
    is_percent = force.units == "%" or (not force.units and columns["pressure"].max() > 1)
    top = force.maximum if (force.maximum or 0) > 1e-9 else 100 if is_percent else None
    return replace(conventions, pressure_max=top)
