"""The times of a device that reports at a steady rate, fitted to stamps that are only near them.

``slots`` is how many periods each step lasts: 1, or more where reports were lost.
"""

from typing import NamedTuple

import numpy as np

from sigcapture.model.arrays import Bools, Floats, Ints
from sigcapture.model.motion import signs_of_loss

# The search for lost reports. Its weights were tuned on simulated losses: see benchmarks/timing.py.
_ROUNDS = 6
_PROOF = 0.1  # periods overdue
_PROOF_WEIGHT = 3.0
_PLAIN_SIGN = 4.0
_LEAST_SCORE = 1.0
_HIDDEN_BY_ROUNDING = 0.0012  # seconds
_FAST_PERIOD = 0.0025


class SteadyFit(NamedTuple):
    t: Floats
    period: float
    misses: Floats
    """How far each stamp is from its fitted time."""

    def is_close(self, tick: float) -> bool:
        """Whether the stamps scatter round these times, and do not wander away from them."""
        return bool(np.quantile(self.misses, 0.9) <= 0.6 * (self.period + tick))


class Runs:
    """Stamps, cut into runs wherever a step is not ``joined``. All runs share one period."""

    def __init__(self, stamps: Floats, joined: Bools) -> None:
        self._stamps, self._joined = stamps, joined
        self._run = np.append(0, np.cumsum(~joined))
        starts = np.flatnonzero(np.append(True, ~joined))
        self._first, self._end = starts[self._run], np.append(starts[1:], len(stamps))[self._run]

    def fit(self, slots: Floats, reach_seconds: float) -> SteadyFit:
        """A line through each run, bent to follow any drift that is slower than the reach."""
        line, period = self._line(slots)
        index, reach = np.arange(len(line)), int(min(max(reach_seconds / period, 2), len(line)))
        first, end = (
            np.maximum(index - reach, self._first),
            np.minimum(index + reach + 1, self._end),
        )
        t = line + _means(_means(self._stamps - line, first, end), first, end)
        steps = np.maximum(np.diff(t), period * slots / 2)
        return SteadyFit(np.append(0.0, np.cumsum(steps)), period, np.abs(self._stamps - t))

    def with_losses(self, slots: Floats, tick: float, x: Floats, y: Floats) -> Floats:
        """The slots with lost reports counted in.

        Stamps that fall behind by more than a tick prove a loss nearby; a long move says where.
        Without any such proof a long move is only noise, and nothing is changed.
        """
        for attempt in range(_ROUNDS):
            line, period = self._line(slots)
            reach = 16 if period > _FAST_PERIOD else 64
            overdue = self._overdue(self._stamps - line, tick, reach)
            proven = overdue > _PROOF * period
            if attempt == 0 and not proven.any():
                break
            signs = signs_of_loss(x, y, slots, self._joined)
            plain = (signs > _PLAIN_SIGN) & (overdue > -_HIDDEN_BY_ROUNDING)
            weighed = signs + _PROOF_WEIGHT * (overdue / period).clip(0, 1)
            score = np.where(proven | plain, weighed, 0.0)
            # One loss makes all its neighbours overdue, so only the best of them is believed.
            rivals = np.maximum(_greatest_ahead(score, 32), _greatest_behind(score, 32))
            lost = (score > _LEAST_SCORE) & (score == rivals)
            lost[1:] &= ~lost[:-1]
            if not lost.any():
                break
            slots = slots + lost
        return slots

    def _overdue(self, lag: Floats, tick: float, reach: int) -> Floats:
        """For each step, how much more the stamps lag after it than a tick can explain."""
        # Setting the runs far apart keeps a window from seeing across a pause.
        apart = self._run * (np.ptp(lag) + tick)
        least_before = -_greatest_behind(apart - lag, reach)[:-1] + apart[:-1]
        overdue = (_greatest_ahead(lag - apart, reach) + apart)[1:] - least_before - tick
        if np.quantile(overdue[self._joined], 0.2) > 0:
            # Stamps that are late at random are overdue everywhere. Go by the promptest.
            least_after = -(_greatest_ahead(-lag - apart, reach) + apart)[1:]
            overdue = np.minimum(overdue, least_after - least_before - tick)
        return np.where(self._joined, overdue, -np.inf)

    def _line(self, slots: Floats) -> tuple[Floats, float]:
        count = np.append(0.0, np.cumsum(slots))
        count -= _means(count, self._first, self._end)
        centres = _means(self._stamps, self._first, self._end)
        period = max(1e-9, float((count * (self._stamps - centres)).sum() / (count**2).sum()))
        return centres + period * count, period


def _means(values: Floats, first: Ints, end: Ints) -> Floats:
    """The mean of ``values[first:end]`` for each pair of bounds."""
    sums = np.append(0.0, np.cumsum(values))
    means: Floats = (sums[end] - sums[first]) / (end - first)
    return means


def _greatest_ahead(values: Floats, reach: int) -> Floats:
    """The greatest of each value and those after it: ``reach`` in all, a power of two."""
    greatest, shift = values.copy(), 1
    while shift < reach:
        greatest[:-shift] = np.maximum(greatest[:-shift], greatest[shift:])
        shift *= 2
    return greatest


def _greatest_behind(values: Floats, reach: int) -> Floats:
    return _greatest_ahead(values[::-1], reach)[::-1]
