"""Which channels each trace of an InkML document has, and in what units."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sigcapture.model.errors import InputError

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_MOST_CHANNELS, _LONGEST_CHAIN = 64, 32


class Channel(NamedTuple):
    name: str
    is_boolean: bool = False
    units: str = ""
    resolution: float = 1.0
    """How many of its values make one of its units."""
    maximum: float | None = None
    is_reversed: bool = False


@dataclass(frozen=True)
class TraceFormat:
    channels: tuple[Channel, ...] = (Channel("X"), Channel("Y"))
    regular: int = 2


def number(element: Element, attribute: str) -> float | None:
    if (text := element.get(attribute)) is None:
        return None
    try:
        if math.isfinite(value := float(text)) and abs(value) < 1e19:
            return value
    except ValueError:
        pass
    raise InputError(f"{attribute}={text[:20]!r} is not a number")


def traces(ink: Element) -> Iterator[tuple[Element, TraceFormat]]:
    """In writing order. The elements' tags have lost their namespaces."""
    contexts = _Contexts(ink)
    current = contexts.only_format(ink) or TraceFormat()
    for child in ink:
        if child.tag in ("context", "traceFormat", "inkSource"):
            current = contexts.format_of(child) or current
        waiting = [(child, current)]
        while waiting:
            element, inherited = waiting.pop()
            if element.tag not in ("trace", "traceGroup"):
                continue
            if (context := contexts.referred(element, "contextRef")) is not None:
                inherited = contexts.format_of(context) or TraceFormat()
            if element.tag == "trace":
                yield element, inherited
            waiting += [(inner, inherited) for inner in reversed(element)]


class _Contexts:
    def __init__(self, ink: Element) -> None:
        self._ids = {each.get(_XML_ID) or each.get("id"): each for each in ink.iter()}
        # Any number of contexts may refer to one large element.
        self.format_of, self._part = cache(self._format_of), cache(self._find_part)
        self._resolutions, self._channels = cache(_resolutions), cache(_channel_elements)

    def only_format(self, ink: Element) -> TraceFormat | None:
        """Some programs define one, and never refer to it."""
        formats = list(ink.iterfind("definitions//traceFormat"))
        if len(formats) != 1 or any("contextRef" in each.attrib for each in ink.iter()):
            return None
        return self.format_of(next(ink.iterfind("definitions//inkSource"), formats[0]))

    def referred(self, element: Element, attribute: str) -> Element | None:
        """Only ever within the document."""
        name = element.get(attribute, "").removeprefix("#")
        if not name or (name.startswith("Default") and name not in self._ids):
            return None
        if name not in self._ids:
            raise InputError(f"{attribute} names {name[:40]!r}, which is not in the file")
        return self._ids[name]

    def _find_part(self, context: Element, tag: str) -> Element | None:
        found = context if context.tag == tag else context.find(tag)
        return self.referred(context, f"{tag}Ref") if found is None else found

    def _format_of(self, context: Element) -> TraceFormat | None:
        for _ in range(_LONGEST_CHAIN):
            source, channels = self._part(context, "inkSource"), self._part(context, "traceFormat")
            if channels is None and source is not None:
                channels = self._part(source, "traceFormat")
            if channels is not None:
                return _trace_format(*self._channels(channels), self._resolutions(source))
            if (earlier := self.referred(context, "contextRef")) is None:
                return None
            context = earlier
        raise InputError("its contexts refer to each other in a circle")


def _resolutions(source: Element | None) -> dict[str | None, Element]:
    return {
        each.get("channel"): each
        for each in (() if source is None else source.iterfind("*/channelProperty"))
        if each.get("name") == "resolution"
    }


def _channel_elements(element: Element) -> tuple[list[Element], int]:
    """With how many of them are regular, and not intermittent."""
    regular = element.findall("channel")
    listed = regular + element.findall("intermittentChannels/channel")
    if len(listed) > _MOST_CHANNELS:
        raise InputError(f"a trace format has {len(listed):,} channels")
    return listed, len(regular)


def _trace_format(
    listed: list[Element], regular: int, resolutions: dict[str | None, Element]
) -> TraceFormat:
    channels = tuple(_channel(each, resolutions.get(each.get("name"))) for each in listed)
    return TraceFormat(channels, regular)


def _channel(element: Element, resolution: Element | None) -> Channel:
    units, per_unit = element.get("units", ""), 1.0
    # Office writes a resolution of 0 for "none".
    if resolution is not None and (value := number(resolution, "value") or 0) > 1e-9:
        units, per_unit = resolution.get("units", units).removeprefix("1/"), value
    return Channel(
        element.get("name", ""),
        element.get("type") == "boolean",
        units,
        per_unit,
        number(element, "max"),
        element.get("orientation") == "-ve",
    )
