"""The hardware check's report: every event as the system gave it, and no signature."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from sigcapture.model.arrays import Floats

FORMAT = "sigcapture hardware check 1"

_MOST_LINES = 4
_STRAIGHT = 0.93
"""How far apart a straight line's ends are at least, as a share of its length."""
_PIXELS_A_STEP = 15
_RADIUS_PX = 100


class RawEvent(NamedTuple):
    kind: str
    """Qt's name for it, such as TabletPress, MouseMove or TouchBegin."""
    end: str
    """What made it: pen, eraser, mouse or finger. "echo" is a mouse event made of another."""
    number: int
    """Tells fingers apart."""
    stamp: int
    arrival: float
    x: float
    y: float
    buttons: int
    """1 is the tip, the left button or a finger that is down; 2 is right and 4 is middle."""
    pressure: float = 0.0
    tilt_x: float = 0.0
    tilt_y: float = 0.0
    rotation: float = 0.0
    height: float = 0.0
    size: float = 0.0
    """A touch's diameter, in pixels."""

    @property
    def is_down(self) -> bool:
        # Windows reports a barrel button in place of the tip.
        return bool(self.buttons & 1 or (self.buttons and self.pressure))


def encode_report(
    system: Mapping[str, object],
    results: Mapping[str, Mapping[str, object]],
    steps: Mapping[str, Sequence[RawEvent]],
) -> bytes:
    """JSON. Only straight lines keep their shape, whatever the person was asked to draw."""
    stored = {}
    for name, events in steps.items():
        is_plain = _holds_only_lines(events)
        rows = events if is_plain else _round_a_circle(events)
        stored[name] = {
            "positions": "as drawn" if is_plain else "moved onto a circle",
            "events": [[_storable(value) for value in row] for row in rows],
        }
    head = {"format": FORMAT, "system": system, "results": results, "columns": RawEvent._fields}
    # The head is for people, and one line a step keeps the events out of their way.
    lines = (f"    {json.dumps(name)}: {json.dumps(step)}" for name, step in stored.items())
    text = json.dumps(head, indent=2).removesuffix("\n}") + ',\n  "steps": {\n'
    return (text + ",\n".join(lines) + "\n  }\n}\n").encode()


def _storable(value: object) -> object:
    """Some drivers send garbage, and JSON has no number for that."""
    return str(value) if isinstance(value, float) and not np.isfinite(value) else value


def _by_pointer(events: Sequence[RawEvent]) -> Iterator[list[int]]:
    places = defaultdict(list)
    for place, event in enumerate(events):
        if np.isfinite(event.x + event.y):
            places[event.end, event.number].append(place)
    return iter(places.values())


def _holds_only_lines(events: Sequence[RawEvent]) -> bool:
    for places in _by_pointer(events):
        runs = groupby((events[place] for place in places), lambda event: event.is_down)
        strokes = [np.array([(one.x, one.y) for one in run]) for is_down, run in runs if is_down]
        if len(strokes) > _MOST_LINES or not all(map(_is_straight, strokes)):
            return False
    return True


def _is_straight(points: Floats) -> bool:
    # In long steps, since a sensor's noise makes a slow line longer than it is.
    corners = [points[0]]
    for point in points:
        if np.hypot(*(point - corners[-1])) >= _PIXELS_A_STEP:
            corners.append(point)
    length = np.hypot(*np.diff(corners, axis=0).T).sum()
    return bool(np.hypot(*(corners[-1] - corners[0])) >= _STRAIGHT * length)


def _round_a_circle(events: Sequence[RawEvent]) -> list[RawEvent]:
    """Each move keeps its length, from which lost samples are found, and loses its direction."""
    moved = list(events)
    for places in _by_pointer(events):
        points = np.array([(events[place].x, events[place].y) for place in places])
        moves = np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T)
        turned = np.cumsum(2 * np.arcsin(np.minimum(moves / (2 * _RADIUS_PX), 1)))
        circle = _RADIUS_PX * (2 + np.column_stack((np.cos(turned), np.sin(turned))))
        # Whole pixels are a finding too.
        circle = circle.round(4 if (points % 1).any() else 0)
        for place, (x, y) in zip(places, circle.tolist(), strict=True):
            moved[place] = events[place]._replace(x=x, y=y)
    return moved
