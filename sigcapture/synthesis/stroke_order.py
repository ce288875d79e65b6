"""The order in which a right-handed writer of a left-to-right script might have drawn the ink.

At a junction the pen goes on as straight as it can. Where two lines run together into one, it
goes along that one twice. Strokes begin at their upper left, and are made from left to right.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

import numpy as np

from sigcapture.model.arrays import Points
from sigcapture.synthesis.skeleton import Branch

Tip: TypeAlias = tuple[int, int]
"""A branch's index, and 0 for its first point or 1 for its last."""

_LOOK_NIBS = 4
_LONGEST_SHARED_NIBS = 30
_LONGEST_OVERLAP_NIBS = 14
_WIDEST_FORK = np.radians(85)
_SHARPEST_TURN = np.radians(150)
# How much a start is favoured for being high, against being to the left.
_HEIGHT_WEIGHT = 0.6


def ordered_strokes(branches: list[Branch], nib: float) -> list[Points]:
    branches = branches + _drawn_twice(branches, nib)
    trails = _trails(branches, _continuations(branches, nib))
    strokes = [_from_its_start(trail, nib) for trail in trails]
    return sorted(strokes, key=lambda stroke: _lateness(stroke, 0.5 * _HEIGHT_WEIGHT))


def _tips_by_node(branches: list[Branch]) -> dict[int, list[Tip]]:
    tips = defaultdict(list)
    for index, branch in enumerate(branches):
        for side, node in enumerate(branch.ends):
            tips[node].append((index, side))
    return tips


def _away_from(branches: list[Branch], tip: Tip) -> Points:
    return branches[tip[0]].points[:: -1 if tip[1] else 1]


def _heading(branches: list[Branch], tip: Tip, nib: float) -> complex:
    """The first nib's width is left out, since thinning bends lines at a junction."""
    near = _away_from(branches, tip)[: round(_LOOK_NIBS * nib) + 1]
    return complex(near[-1] - near[min(round(nib / 2), len(near) // 3)]) or 1


def _angle_between(first: complex, second: complex) -> float:
    return abs(float(np.angle(first / second)))


def _drawn_twice(branches: list[Branch], nib: float) -> list[Branch]:
    """The stems of narrow forks that lead to a free end, or to another fork close by."""
    tips = _tips_by_node(branches)
    stems = set()
    for fork in (meeting for meeting in tips.values() if len(meeting) == 3):
        a, b, c = (_heading(branches, tip, nib) for tip in fork)
        gaps = [_angle_between(*pair) for pair in ((b, c), (a, c), (a, b))]
        if min(gaps) < _WIDEST_FORK:
            stems.add(fork[int(np.argmin(gaps))])
    twice = []
    for index, branch in enumerate(branches):
        forks = sum((index, side) in stems for side in (0, 1))
        is_free = any(len(tips[node]) == 1 for node in branch.ends)
        if (forks == 2 and branch.length < _LONGEST_SHARED_NIBS * nib) or (
            forks and is_free and branch.length < _LONGEST_OVERLAP_NIBS * nib
        ):
            twice.append(Branch(branch.points, branch.ends))
    return twice


def _continuations(branches: list[Branch], nib: float) -> dict[Tip, Tip]:
    """Where the pen goes on from each tip. A choice that would close a loop is left till last."""
    choices = []
    for meeting in _tips_by_node(branches).values():
        headings = {tip: _heading(branches, tip, nib) for tip in meeting}
        for one, other in combinations(meeting, 2):
            turn = _angle_between(-headings[one], headings[other])
            if turn < _SHARPEST_TURN or len(meeting) == 2:
                choices.append((turn if len(meeting) > 2 else -1.0, one, other))
    onward: dict[Tip, Tip] = {}
    far_tip = {(i, side): (i, 1 - side) for i in range(len(branches)) for side in (0, 1)}
    for _, one, other in sorted(choices):
        if one not in onward and other not in onward and far_tip[one] != other:
            onward[one], onward[other] = other, one
            first, last = far_tip[one], far_tip[other]
            far_tip[first], far_tip[last] = last, first
    return onward


def _trails(branches: list[Branch], onward: dict[Tip, Tip]) -> Iterator[Points]:
    drawn = set()
    for start in ((index, side) for index in range(len(branches)) for side in (0, 1)):
        if start in onward or start[0] in drawn:
            continue
        pieces = []
        tip: Tip | None = start
        while tip is not None:
            drawn.add(tip[0])
            pieces.append(_away_from(branches, tip))
            tip = onward.get((tip[0], 1 - tip[1]))
        yield np.concatenate(pieces)


def _from_its_start(trail: Points, nib: float) -> Points:
    if abs(trail[-1] - trail[0]) < nib:
        is_forwards = (trail[:-1].conj() * trail[1:]).imag.sum() >= 0  # Anticlockwise.
    else:
        is_forwards = _lateness(trail[:1], _HEIGHT_WEIGHT) <= _lateness(trail[-1:], _HEIGHT_WEIGHT)
    return trail if is_forwards else trail[::-1]


def _lateness(points: Points, height_weight: float) -> float:
    middle = (points[0] + points.mean()) / 2
    return float(middle.real - height_weight * middle.imag)
