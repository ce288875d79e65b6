"""Telling a stray tap from a dot that belongs to the signature."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sigcapture.matching.finding.ink import Ink
from sigcapture.model.arrays import Bools, Floats, Points

# Shares of the signature's size. What is a dot one time may be a tick the next.
_POINT, _DOT, _BRIEF_DOT, _TICK = 0.01, 0.025, 0.05, 0.12
_BRIEF_SECONDS = 0.065
_FAR = 0.5
# How far a signer's dot moves: in radii of the ink, and in shares of its length.
_SAME_PLACE, _SAME_TURN = 0.45, 0.12


class Spots(NamedTuple):
    """Where some strokes lie in their signature, and how much of it is written before each."""

    place: Points
    progress: Floats


def dots_of(ink: Ink) -> Bools:
    """For each stroke, that it may be a tap. In a recording of nothing else, none is."""
    dots: Bools = ink.extents < np.where(_are_brief(ink), _BRIEF_DOT, _DOT) * ink.size
    return dots & ~dots.all()


def ticks_of(ink: Ink) -> Bools:
    """For each stroke, that it is small enough to stand for a dot."""
    ticks: Bools = (ink.extents < _TICK * ink.size) & ~_are_far(ink)
    return ticks


def spots_of(ink: Ink, strokes: Bools, body: Bools) -> Spots:
    """``body`` marks the strokes that make up the signature."""
    place, progress = ink.normalised(body[ink.stroke[1:]] & ~ink.lifts)
    firsts, lasts = ink.firsts[strokes], ink.lasts[strokes]
    return Spots((place[firsts] + place[lasts]) / 2, progress[firsts])


def habitual(ink: Ink, is_dot: Bools, own: Spots, references: Sequence[Spots]) -> tuple[int, ...]:
    """The dots that most of the references have too. ``own`` is where the dots lie."""
    dots = np.flatnonzero(is_dot)
    if not references:
        # Nothing to go by but the dot itself: a tap is brief, or has no length, or comes first.
        is_tap = _are_brief(ink) | (ink.extents < _POINT * ink.size) | _are_far(ink)
        return tuple(dots[~is_tap[dots] & (own.progress > _SAME_TURN)].tolist())
    votes = np.zeros(len(dots))
    for reference in references:
        apart = np.abs(own.place[:, None] - reference.place)
        apart[np.abs(own.progress[:, None] - reference.progress) > _SAME_TURN] = np.inf
        # Each of its dots vouches for one only, so a tap beside a real dot is not a second one.
        for theirs in apart.T:
            if theirs[nearest := theirs.argmin()] < _SAME_PLACE:
                votes[nearest] += 1
                apart[nearest] = np.inf
    return tuple(dots[votes > len(references) / 2].tolist())


def _are_brief(ink: Ink) -> Bools:
    return ink.t[ink.lasts] - ink.t[ink.firsts] < _BRIEF_SECONDS


def _are_far(ink: Ink) -> Bools:
    (low, high), (least, most) = ink.boxes, ink.box
    far: Bools = np.maximum(least - high, low - most).max(axis=1) > _FAR * ink.size
    return far
