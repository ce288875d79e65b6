"""Where the pen stands still or waits in the air."""

import numpy as np

from sigcapture.kinematics.series import runs_of
from sigcapture.matching.finding.ink import Ink
from sigcapture.model.arrays import Bools, Floats, Points

SHORTEST_PAUSE = 0.6
"""Seconds in the air."""

# A pen is still if it stays this long within this share of the signature's size. At a corner, or
# before its first stroke, hardly any signer's does.
_STILL_SECONDS, _STILL_REACH = 0.25, 0.015
_DRIFT = 0.001
# A pen may skid for this long before it comes to rest, or as it leaves.
_SKID_SECONDS = 0.12


def still_steps(ink: Ink) -> Bools:
    """Those in which the pen stands on the paper, whether it trembles or reports nothing."""
    last, reach = len(ink) - 1, _STILL_REACH * ink.size
    ends = np.searchsorted(ink.t, ink.t + _STILL_SECONDS)
    starts = np.flatnonzero(ends <= last)
    ends = ends[starts]
    held = (np.abs(ink.place[ends] - ink.place[starts]) < reach) & (
        ink.stroke[ends] == ink.stroke[starts]
    )
    still = np.zeros(last, bool)
    if not held.any():
        return still
    starts, ends = starts[held], ends[held]
    between = np.linspace(starts, ends, 6).round().astype(np.int64)
    held = (np.abs(ink.place[between] - ink.place[starts]) < reach).all(axis=0)
    opened = np.bincount(starts[held], minlength=len(ink))
    covered = np.cumsum(opened - np.bincount(ends[held], minlength=len(ink)))[:-1] > 0
    for first, stop in runs_of(covered):
        first, stop = _without_the_approach(ink, first, stop)
        still[first:stop] = True
    return still


def rests_of(ink: Ink, still: Bools, kept: Bools) -> list[tuple[int, int]]:
    """The first and last sample of a standstill at the start, and of one at the end."""
    if not (runs := runs_of(still & kept[1:] & kept[:-1])):
        return []
    (start, end), rests = np.flatnonzero(kept)[[0, -1]].tolist(), []
    if ink.t[runs[0][0]] - ink.t[start] < _SKID_SECONDS:
        rests.append((start, runs.pop(0)[1]))
    if runs and ink.t[end] - ink.t[runs[-1][1]] < _SKID_SECONDS:
        rests.append((runs[-1][0], end))
    return rests


def longest_pause(ink: Ink, still: Bools, interrupted: Bools) -> tuple[int, int] | None:
    """The steps of the one stop that is forgiven: on the paper, in the air, or both in turn.

    ``interrupted`` are the lifts in which the pen made a stray tap.
    """
    # A pen that stands on the paper disturbs a comparison twice as much as one in the air.
    weights = ink.seconds * (ink.lifts + 2 * still) + SHORTEST_PAUSE * interrupted
    if weights.sum() < SHORTEST_PAUSE:
        return None
    weight, steps = max((weights[slice(*run)].sum(), run) for run in runs_of(ink.lifts | still))
    return steps if weight >= SHORTEST_PAUSE else None


def _without_the_approach(ink: Ink, first: int, last: int) -> tuple[int, int]:
    """The pen's slow way to a standstill, and from it, is writing."""
    t, place = ink.t[first : last + 1], ink.place[first : last + 1]

    def moving(since: Floats, place: Points) -> int:
        settled = place[(since > 0.4 * _STILL_SECONDS) & (since < _STILL_SECONDS)]
        if len(settled) < 3:
            return int((np.diff(since, append=np.inf) > 0.4 * _STILL_SECONDS).argmax())
        centre = settled.mean()
        tremor = 1.2 * np.abs(settled - centre).max() + _DRIFT * ink.size
        return int((np.abs(place - centre) <= tremor).argmax())

    is_landing, is_leaving = first in ink.firsts, last in ink.lasts
    return (
        first + (0 if is_landing else moving(t - t[0], place)),
        last - (0 if is_leaving else moving(t[-1] - t[::-1], place[::-1])),
    )
