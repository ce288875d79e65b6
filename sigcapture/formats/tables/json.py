"""JSON: points as objects or as columns, perhaps within strokes, and those within signatures."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from sigcapture.formats.assembly import Conventions
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.overlap import share_a_box
from sigcapture.formats.recording import NotASignatureError, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.tables.cells import is_number
from sigcapture.formats.tables.grid import Grid, Run, stacked
from sigcapture.formats.tables.headings import Naming
from sigcapture.formats.tables.reading import read_grid
from sigcapture.model.device import Unit
from sigcapture.model.errors import InputError, LimitError

_OF_A_PAD = Conventions(y_down=True, y_assumed=True, unit=Unit.PIXEL)
_LISTS_OF_STROKES = {"strokes", "paths", "lines", "drawing", "traces"}
_LISTS_OF_SIGNATURES = {"signatures", "recordings", "takes", "trials"}
_OF_A_SIGNATURE = {"signer", "signature", "kind", "label", "forgery", "genuine", "visit", "author"}
_MARK_LIFTS = {"stroke", "contact", "air", "buttons", "ends", "state"}
_ERASERS = {("compositeOperation", "destination-out"), ("drawMode", "False")}
_FEWEST_POINTS = 40
_NESTED = "…"
_SPACE = re.compile(r"\s*")
_DEEPEST, _MOST_KEYS, _MOST_FACTS = 20, 256, 5_000_000
_NO_POINTS = "JSON, but with no points that have an x and a y; name them with --columns"


class _Place(NamedTuple):
    """Where in the document something is."""

    keys: tuple[str, ...] = ()
    items: tuple[int, ...] = ()
    """Its index in each list around it."""
    list_name: str = ""
    """The key of the innermost of those lists."""
    facts: Mapping[str, str] = {}
    own: Mapping[str, str] = {}
    """Those of the facts that are said within that list."""


_Found = tuple[_Place, dict[str, list[str]]]


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    naming = Naming(options.columns)
    found = list(_Search(naming).points(_document(source.text()), _Place()))
    if not found:
        raise NotASignatureError(_NO_POINTS)
    if len(places := list(dict.fromkeys(place.keys for place, _ in found))) > 1:
        one, other = ("/".join(keys)[:40] for keys in places[:2])
        raise InputError(
            f"it has points under both {one!r} and {other!r}; keep signatures in one list, "
            "each with its labels"
        )
    # Points without names have been given theirs by now.
    options = replace(options, columns=None) if naming.by_position else options
    return read_grid(_grid(found, naming), options)


def _document(text: str) -> Any:
    """Several values, as with one a line, are a list. Numbers stay as they are written."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
    values, at = [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        has_points = re.search(r'x"|"drawing"', text, re.IGNORECASE)
        found = text[error.pos : error.pos + 10]
        raise (InputError if has_points else NotASignatureError)(
            f"line {error.lineno}, column {error.colno}: not valid JSON at {found!r}; it may be "
            "cut short, or have a comment or a comma too many"
        ) from None
    except RecursionError:
        raise NotASignatureError("JSON, but nested too deeply") from None
    if not values:
        raise NotASignatureError("the file is empty")
    return values[0] if len(values) == 1 else values


class _Search:
    """For the lists of points in a document."""

    def __init__(self, naming: Naming) -> None:
        self._naming = naming

    def points(self, node: Any, place: _Place) -> Iterator[_Found]:
        if isinstance(node, str) and node.startswith("[") and '"x":' in node:
            node = _document(node)  # A web form stores a pad's points as text.
        if len(place.keys) + len(place.items) < _DEEPEST:
            if isinstance(node, dict):
                yield from self._in_object(node, place)
            elif isinstance(node, list) and node:
                yield from self._in_list(node, place)

    def _in_object(self, node: dict[str, Any], place: _Place) -> Iterator[_Found]:
        if _is_flat(titles := node.get("columns")) and isinstance(node.get("data"), list):
            yield from self._in_list([titles, *node["data"]], place)
            return
        if _is_numbered(node) and all(map(self._is_point, node.values())):
            yield from self._in_list([*node.values()], place)
            return
        # pandas writes each column as an object of numbered rows.
        listed = {k: [*v.values()] if _is_numbered(v) else v for k, v in node.items()}
        columns = {key: list(map(_text, v)) for key, v in listed.items() if _is_flat(v)}
        if self._naming.is_header(columns):
            count = len(next(v for k, v in columns.items() if self._naming.heading(k).role == "x"))
            for key, cells in columns.items():
                if len(cells) != count and self._naming.heading(key).role:
                    raise InputError(f"{key[:20]!r} has {len(cells)} values, where x has {count}")
            columns = {key: cells for key, cells in columns.items() if len(cells) == count}
            found, used = [(place, columns)], set(columns)
        else:
            held = {k: [*self.points(v, _under(place, k))] for k, v in node.items()}
            found, used = [*chain(*held.values())], {key for key in held if held[key]}
        said = _scalars({k: v for k, v in node.items() if k not in used}) if found else {}
        if len(said) * len(found) > _MOST_FACTS:
            raise LimitError(f"{len(said):,} keys beside {len(found):,} strokes are too many")
        for inner, columns in found:
            own = {**said, **inner.own} if inner.items == place.items else inner.own
            yield inner._replace(facts={**said, **inner.facts}, own=own), columns

    def _in_list(self, node: list[Any], place: _Place) -> Iterator[_Found]:
        if any(map(self._is_point, node)):
            yield place, _by_key(node)
        elif all(map(_is_flat, node)):
            if columns := self._of_arrays([list(map(_text, each)) for each in node], place):
                yield place, columns
        else:
            name = place.keys[-1].lower() if place.keys else ""
            for at, each in enumerate(node):
                yield from self.points(
                    each, place._replace(items=(*place.items, at), list_name=name)
                )

    def _is_point(self, node: Any) -> bool:
        """A signature may have an x and a y of its own, beside its points."""
        if not isinstance(node, dict):
            return False
        if any(isinstance(v, list) and not _is_flat(v) for v in node.values()):
            return False
        return self._naming.is_header(k for k, v in _scalars(node).items() if v != _NESTED)

    def _of_arrays(self, arrays: list[list[str]], place: _Place) -> dict[str, list[str]]:
        """Quick, Draw! keeps a stroke as its columns; other programs keep a row in each."""
        if "drawing" in place.keys[-1:] and place.items and len(arrays) in (2, 3):
            titles, columns = ["x", "y", "t (ms)"][: len(arrays)], arrays
        else:
            titles = [f"{each.role} ({each.unit})" for each in self._naming.by_position]
            if not titles and self._naming.is_header(arrays[0]):
                titles, arrays = arrays[0], arrays[1:]
            elif not titles and place.list_name in _LISTS_OF_STROKES and len(arrays[0]) == 2:
                titles = ["x", "y"]
            if not titles or not arrays or not any(map(is_number, arrays[0])):
                return {}
            if odd := [len(row) for row in arrays if len(row) != len(titles)]:
                raise InputError(f"a point has {odd[0]} values, and not {len(titles)}")
            columns = list(map(list, zip(*arrays, strict=True)))
        if len(set(map(len, columns))) > 1:
            raise InputError("the lists of one stroke differ in length")
        return dict(zip(titles, columns, strict=True))


def _grid(found: list[_Found], naming: Naming) -> Grid:
    """The innermost list is of strokes, unless its items show that they are signatures."""
    place, columns = found[0]
    is_labelled = any(naming.heading(key).role in _OF_A_SIGNATURE for key in place.own)
    marks = {naming.heading(key).role for key in columns} & _MARK_LIFTS
    are_strokes = place.list_name in _LISTS_OF_STROKES or (
        bool(place.items)
        and place.list_name not in _LISTS_OF_SIGNATURES
        and (
            len(place.items) > 1
            or not (is_labelled or "stroke" in marks or _look_like_signatures(found, naming))
        )
    )
    runs, items = [], dict[tuple[int, ...], int]()
    unused: dict[str, None] = {}
    for stroke, (place, columns) in enumerate(found):
        facts = dict(place.facts)
        if _ERASERS & facts.items():
            raise InputError(f"stroke {stroke + 1} is an eraser's; have it signed again")
        if are_strokes:
            if "stroke" not in marks:
                columns["stroke"] = [str(stroke)] * max(map(len, columns.values()))
            for key in (key for key in place.own if naming.heading(key).role in ("id", "label")):
                unused[key] = None
                del facts[key]
        item = items.setdefault(place.items[:-1] if are_strokes else place.items, len(items) + 1)
        runs.append(Run(columns, facts, item))
    grid = stacked(runs, naming, _OF_A_PAD if are_strokes else Grid.conventions)
    return replace(
        grid, unused=(*grid.unused, *unused), is_ink=are_strokes and not marks - {"state"}
    )


def _look_like_signatures(found: list[_Found], naming: Naming) -> bool:
    """Whether they are long, in one place, and on no common clock."""
    try:
        by_role = [{naming.heading(k).role: v for k, v in each.items()} for _, each in found]
        tables = [np.array([each[role] for role in "xyt"], float) for each in by_role]
    except (KeyError, ValueError):
        return False
    if any(each.shape[1] < _FEWEST_POINTS or not (abs(each) < 1e20).all() for each in tables):
        return False
    pauses = ((later[2, 0] - each[2, -1], np.ptp(each[2])) for each, later in pairwise(tables))
    are_apart = all(not 0 <= pause <= 2 * length for pause, length in pauses)
    return are_apart and share_a_box(each[:2] for each in tables)


def _by_key(points: list[Any]) -> dict[str, list[str]]:
    points = [{} if point is None else point for point in points]  # A null parts two strokes.
    if strays := [at for at, point in enumerate(points) if not isinstance(point, dict)]:
        raise InputError(f"point {strays[0] + 1} is not an object like the others")
    flat = list(map(_scalars, points))
    if len(keys := dict.fromkeys(key for point in flat for key in point)) > _MOST_KEYS:
        raise LimitError(f"its points have more than {_MOST_KEYS} keys")
    return {key: [point.get(key, "") for point in flat] for key in keys}


def _under(place: _Place, key: str) -> _Place:
    return place._replace(keys=(*place.keys, key))


def _scalars(node: dict[str, Any]) -> dict[str, str]:
    """Those of an object within it too, as in ``{"position": {"x": 1, "y": 2}, "t": 0}``."""
    found = {}
    for key, value in node.items():
        if _is_numbered(value):
            found[key] = _NESTED
        elif isinstance(value, dict):
            # {"user": {"id": 7}} is a user_id, and no id of the signature.
            found |= {f"{key}_id" if k == "id" else k: _text(v) for k, v in value.items()}
    return found | {key: _text(v) for key, v in node.items() if not isinstance(v, dict)}


def _is_flat(node: Any) -> bool:
    return isinstance(node, list) and not any(isinstance(each, list | dict) for each in node)


def _is_numbered(node: Any) -> bool:
    return isinstance(node, dict) and bool(node) and all(map(str.isdecimal, node))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else _NESTED if isinstance(value, list | dict) else str(value)
