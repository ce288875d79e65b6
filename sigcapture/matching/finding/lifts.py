"""Lifts that are only a skip of the tip, and lifts whose length the recording does not tell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.trace import crossing_time
from sigcapture.matching.finding.found import Facing
from sigcapture.matching.finding.ink import Ink
from sigcapture.matching.finding.pauses import SHORTEST_PAUSE
from sigcapture.model.arrays import Bools, Floats, Points
from sigcapture.model.stamps import SAME

_LONGEST_SKIP = 0.04
_SKIP_SLACK = 0.015
_STRIDE_SECONDS = 0.05
# About the median on SVC2004, as a share of the longest that a crossing is taken to need.
_USUAL_LIFT = 0.73
# How far the two ends of a signer's lift move, in radii of the ink; and its turn, as a share.
_SAME_ENDS, _SAME_TURN = 0.7, 0.12


class Lifts(NamedTuple):
    """Those of one signature."""

    ends: Points
    """Where the pen leaves and where it lands, a row each."""
    progress: Floats
    seconds: Floats
    usual: Floats
    """The seconds that each would take, going by its distance and this hand's speed alone."""


def are_untimed(ink: Ink) -> bool:
    """Whether the clock stood still in the air: no lift takes time, yet the pen jumps."""
    lifts = np.flatnonzero(ink.lifts)
    if not len(lifts) or ink.seconds[lifts].max() > 1.5 * ink.period:
        return False
    return bool((ink.lengths[lifts] > 2 * _speed_beside(ink)[lifts] * ink.period).any())


def without_skips(ink: Ink) -> Ink:
    """A tip that loses the paper for a moment, and goes on as it went, has not been lifted."""
    if not (brief := ink.lifts & (ink.seconds - ink.period < _LONGEST_SKIP + SAME)).any():
        return ink
    goes_on = ink.lengths <= 1.5 * _speed_beside(ink) * ink.seconds + _SKIP_SLACK * ink.size
    return replace(ink, lifts=ink.lifts & ~(brief & goes_on))


def lifts_of(ink: Ink, still: Bools, facing: Facing) -> Lifts:
    steps, seconds = np.flatnonzero(ink.lifts), ink.seconds * ~still
    place, progress = ink.normalised(~ink.lifts & ~still)
    usual = _USUAL_LIFT * crossing_time(ink.lengths[steps] * _seconds_a_unit(ink, still))
    ends = facing.of(place[[steps, steps + 1]])
    return Lifts(ends, progress[steps], seconds[steps], usual)


def likely_seconds(own: Lifts, others: Sequence[Lifts]) -> Floats:
    """How long each lift would last, going by the lifts that ``others`` make at the same place."""
    shares = np.full((len(others) + 1, len(own.seconds)), np.nan)
    for row, other in zip(shares, others, strict=False):
        if len(other.seconds):
            apart = np.abs(own.ends[:, :, None] - other.ends[:, None]).sum(axis=0)
            apart[np.abs(own.progress[:, None] - other.progress) > _SAME_TURN] = np.inf
            # Their own pauses say nothing of how long the lift takes.
            theirs = np.where(other.seconds < SHORTEST_PAUSE, other.seconds / other.usual, 1)
            row[:] = np.where(apart.min(axis=1) < _SAME_ENDS, theirs[apart.argmin(axis=1)], np.nan)
    counts = np.isfinite(shares).sum(axis=0)
    middle = np.sort(shares, axis=0)[(counts - 1) // 2, np.arange(len(counts))]
    seconds: Floats = (own.usual * np.where(counts, middle, 1)).round(2).clip(0.01)
    return seconds


def _seconds_a_unit(ink: Ink, still: Bools) -> float:
    """Of path on the paper. It is measured in long strides, which jitter does not lengthen."""
    stride = min(max(round(_STRIDE_SECONDS / ink.period), 1), len(ink) - 1)
    breaks = np.append(0, np.cumsum(ink.lifts | still))
    unbroken = breaks[stride:] == breaks[:-stride]
    length = np.abs(ink.place[stride:] - ink.place[:-stride]) @ unbroken
    return float((ink.t[stride:] - ink.t[:-stride]) @ unbroken / length) if length else 0.0


def _speed_beside(ink: Ink) -> Floats:
    """For each step, the greater speed of the pen on the paper just before and just after it."""
    speed = np.concatenate([[0], ink.lengths / ink.seconds * ~ink.lifts, [0]])
    greater: Floats = np.maximum(speed[:-2], speed[2:])
    return greater
