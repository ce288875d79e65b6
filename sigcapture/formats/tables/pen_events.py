"""A column that says what the pen did at each sample, in words or in codes."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sigcapture.formats.tables.cells import NO, YES, CellError, folded
from sigcapture.model.arrays import Bools, Floats

_LANDS, _MOVES, _LIFTS, _TOUCHES = "lands", "moves", "lifts", "touches"
_EVENTS = {
    word: event
    for event, words in {
        _LANDS: "down start began begin press pressed",
        _MOVES: "move moved drag dragged stationary rawupdate over enter out leave exit capture",
        _LIFTS: "up end ended cancel cancelled release released lift lifted hover air",
        _TOUCHES: "contact touch draw drawing surface",
    }.items()
    for word in words.split()
}
_SCREENS = (
    "pointer",
    "mouse",
    "touch",
    "action",
    "motioneventaction",
    "uitouchphase",
    "touchphase",
)
_OTHERS = "pen|stylus|tablet|finger|stroke|in|on|gotpointer|lostpointer"
_WORD = re.compile(rf"({'|'.join(reversed(_SCREENS))}|{_OTHERS})?(hover)?(.+)")
_ANDROID_HOVER = {7, 9, 10}


class PenEvents(NamedTuple):
    columns: dict[str, Floats]
    is_of_a_screen: bool = False


def are_events(cells: Collection[str]) -> bool:
    """Whether some of these folded cells say that the pen landed or lifted."""
    return any(_event(cell) in (_LANDS, _LIFTS) for cell in cells)


def read_events(column: Sequence[str]) -> PenEvents:
    """Contact, and strokes where each landing is marked. Nothing for a constant."""
    words = list(map({cell: folded(cell) for cell in set(column)}.__getitem__, column))
    if len(distinct := set(words)) == 1:
        return PenEvents({})
    if distinct <= YES | NO:
        return PenEvents({"contact": np.array([word in YES for word in words], float)})
    if not are_events(distinct):
        return _coded(words)
    events = np.array(list(map(_event, words)))
    if (unknown := events == "").any():
        at = int(unknown.argmax())
        raise CellError(at, f"{column[at][:20]!r} is none of down, move and up")
    is_of_a_screen = any(word.startswith(_SCREENS) and word != "touch" for word in distinct)
    if not (events == _MOVES).any():
        return PenEvents({"contact": 1.0 * (events != _LIFTS)}, is_of_a_screen)
    lands = (events == _LANDS) | ((events == _TOUCHES) & (np.roll(events, 1) != _TOUCHES))
    if not lands.any():
        raise CellError(0, f"{column[0][:20]!r} comes before any landing of the pen")
    return PenEvents(_between(lands, events == _LIFTS), is_of_a_screen)


@lru_cache(1024)
def _event(word: str) -> str:
    letters = re.sub(r"[\s_.-]", "", word[:40])
    parts = _WORD.fullmatch(letters)
    return _EVENTS.get(letters) or _EVENTS.get(parts[3] if parts else "", "")


def _coded(words: Sequence[str]) -> PenEvents:
    """Three codes that go round in order: one lands, one moves, one lifts. Android's: 0, 2, 1."""
    codes = np.array([float(w) if re.fullmatch(r"[0-9]{1,3}(\.0)?", w) else -1 for w in words])
    rows = np.flatnonzero(~np.isin(codes, list(_ANDROID_HOVER)))
    own = codes[rows]
    is_androids = own[:1].tolist() == [0] and {0, 2} <= set(own) <= {0, 1, 2}
    if is_androids and 1 not in own and (own[1:] + own[:-1]).all():
        return PenEvents(_between(codes == 0, codes == 1), True)  # Its lifts were not logged.
    for lift in [1.0] * is_androids + own[-1:].tolist():
        is_three = len(set(own)) == 3 and own.min() >= 0 and own[0] != lift
        if is_three and ((own[1:] == own[0]) == (own[:-1] == lift)).all():
            return PenEvents(_between(codes == own[0], codes == lift), is_androids and lift == 1)
    at = int(np.argmax(~np.isin(codes, (0, 1))))
    raise CellError(at, f"{words[at][:20]!r} does not say whether the pen lands, moves or lifts")


def _between(lands: Bools, lifts: Bools) -> dict[str, Floats]:
    stroke = np.cumsum(lands, dtype=float)
    last_lifted = np.maximum.accumulate(np.where(lifts, stroke, 0))
    return {"contact": 1.0 * (stroke > last_lifted), "stroke": stroke}
