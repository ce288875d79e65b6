"""What a system's time stamps say by themselves: how coarse they are, and where they went wrong."""

from dataclasses import dataclass

import numpy as np

from sigcapture.model.arrays import Bools, Floats

SAME = 2e-6
"""Seconds. Times this close differ only by rounding."""

_MILLISECOND = 0.001
_COARSE_REPEATS = 0.03
_RARE = 0.02
_BURST_SPAN = 0.1


@dataclass(frozen=True, slots=True)
class Clock:
    stamps: Floats
    """From zero and never falling, with bursts moved back into the stalls that caused them."""
    joined: Bools
    """For each step, that it is no pause."""
    coarse: bool
    """Samples often share a stamp."""
    tick: float
    """The clock's resolution; 0 if too fine to matter."""
    period: float
    """Roughly, the time between two reports."""


def without_slips(stamps: Floats, unsampled: Bools, slots: Floats) -> Floats | None:
    """Regular times, where the clock was at most set back now and then; None for any others.

    SVC2004 is like this: the pen moves as far in its steps of 0 or -8 ms as in those of 10.
    """
    steps = np.diff(stamps)
    period = _middle(steps[~unsampled])
    odd = (np.abs(steps - period) > SAME) & ~unsampled
    if period <= SAME or np.count_nonzero(odd) > max(_RARE * len(steps), min(3, len(steps) / 8)):
        return None
    # At a high rate, a millisecond more or less is rounding, and too much to leave in.
    if period < 8 * _MILLISECOND and (np.abs(steps - period)[odd] < _MILLISECOND + SAME).any():
        return None
    slipped = steps < period / 2 - SAME
    if not slipped.any():
        return stamps
    # Beside another odd step it is a late stamp, which the next ones make up for.
    if (odd[:-1] & odd[1:] & (slipped[:-1] | slipped[1:])).any():
        return None
    owed: Floats = np.append(0.0, np.cumsum(np.where(slipped, period * slots - steps, 0.0)))
    return stamps + owed


def read_clock(stamps: Floats, unsampled: Bools) -> Clock:
    """``unsampled`` marks the steps over which the pen was lifted and nothing was reported."""
    stamps = _never_falling(stamps)
    steps = np.diff(stamps)
    usual = _middle(steps[(steps > SAME) & ~unsampled])
    coarse = _often_repeat(steps)
    ordinary = (steps <= (1.6 if coarse else 2.6) * usual) & ~unsampled
    period = float(steps[ordinary].mean()) if ordinary.any() else usual
    in_milliseconds = np.abs(steps / _MILLISECOND - np.rint(steps / _MILLISECOND)).max() < 1e-3
    stamps = _without_bursts(stamps, ~ordinary, unsampled, period, usual)
    steps = np.diff(stamps)
    coarse = _often_repeat(steps)
    # The stamps of a fast tablet are a few milliseconds late now and then.
    longest = max((1.6 if coarse else 2.6) * usual, 4.5 * _MILLISECOND)
    joined = (steps <= longest) & ~unsampled
    tick = _MILLISECOND * in_milliseconds
    if coarse:
        # Ticks of 15.625 ms come as 15 and 16, which blurs them by a millisecond.
        ticks = steps[np.abs(steps - usual) < usual / 4]
        tick = float(ticks.mean() + min(np.ptp(ticks), _MILLISECOND)) if len(ticks) else usual
    return Clock(stamps, joined, coarse, tick, period)


def spread(stamps: Floats) -> Floats:
    """The least repair: samples that share a stamp are spaced out after it."""
    steps = np.diff(stamps)
    rises = steps > 0
    if rises.all() or not rises.any():
        return stamps
    firsts = np.flatnonzero(np.append(True, rises))
    sizes = np.diff(firsts, append=len(stamps))
    usual = _middle(steps[rises])
    # No wider than a usual step, or they would be smeared over a pause.
    spacing = np.minimum(np.append(steps[rises], usual), usual) / sizes
    delays: Floats = (np.arange(len(stamps)) - np.repeat(firsts, sizes)) * np.repeat(spacing, sizes)
    return stamps + delays


def _never_falling(stamps: Floats) -> Floats:
    if (stamps[1:] >= stamps[:-1]).all():
        return stamps
    # The middle of three mends a single wild stamp, and changes none that are in order.
    mended = stamps.copy()
    mended[1:-1] = np.sort((stamps[:-2], stamps[1:-1], stamps[2:]), axis=0)[1]
    return np.append(0.0, np.cumsum(np.diff(mended).clip(0)))


def _without_bursts(
    stamps: Floats, long: Bools, unsampled: Bools, period: float, usual: float
) -> Floats:
    """A gap is a stall, not a pause, if the samples that belong in it come right after it."""
    firsts = np.flatnonzero(long) + 1
    gaps = stamps[firsts] - stamps[firsts - 1]
    ends = np.searchsorted(stamps, stamps[firsts] + _BURST_SPAN * gaps, side="right")
    ends = np.minimum(ends, np.append(firsts[1:], len(stamps)))
    due = (ends - firsts) * period
    stalls = (due > gaps / 2) & (due > _BURST_SPAN * gaps + usual + period / 2)
    stalls &= ~unsampled[firsts - 1]
    if not stalls.any():
        return stamps
    edges = np.zeros(len(stamps))
    edges[firsts[stalls]] += 1
    edges[ends[stalls] - 1] -= 1
    punctual = np.flatnonzero(np.cumsum(edges) == 0)
    return np.interp(np.arange(len(stamps)), punctual, stamps[punctual])


def _often_repeat(steps: Floats) -> bool:
    return int(np.count_nonzero(steps <= SAME)) > max(2, _COARSE_REPEATS * len(steps))


def _middle(values: Floats) -> float:
    """The lower median, which is one of the values; 0 if there are none."""
    middle = (len(values) - 1) // 2
    return float(np.partition(values, middle)[middle]) if len(values) else 0.0
