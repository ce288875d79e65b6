"""The model's equations. Velocity is a sum of lognormal pulses of speed, each along a circular arc.

A point or a velocity in the plane is one complex number, x + iy.
"""

from dataclasses import dataclass, fields
from typing import TypeVar

import numpy as np
from scipy.special import ndtr

from sigcapture.model.arrays import Floats, Points

Real = TypeVar("Real", float, Floats)

REACH = 4.0
"""Standard deviations of log time. A pulse is next to nothing beyond them."""

_STRAIGHT = 1e-6
_AT_ONCE = 256


def log_time(since: Real, mu: Real, sigma: Real) -> Real:
    """Time since the command, on the scale on which a pulse is a standard normal curve."""
    scaled: Real = (np.log(since) - mu) / sigma
    return scaled


def unit_speed(since: Real, z: Real, sigma: Real) -> Real:
    """The speed of a pulse of length 1, where its log time is ``z``."""
    speed: Real = np.exp(-0.5 * z * z) / (np.sqrt(2 * np.pi) * sigma * since)
    return speed


@dataclass(frozen=True, eq=False)
class Pulses:
    """One entry a pulse. Times are seconds, and angles radians anticlockwise from rightwards."""

    length: Floats
    """D: how far it takes the pen along its arc."""
    t0: Floats
    """When the brain gives the command."""
    mu: Floats
    sigma: Floats
    start_angle: Floats
    end_angle: Floats

    @classmethod
    def along_chords(
        cls, chord: Points, bend: Floats, t0: Floats, mu: Floats, sigma: Floats
    ) -> "Pulses":
        """Each moves the pen by its chord, turning by its bend on the way."""
        length, heading = np.abs(chord) / np.sinc(bend / (2 * np.pi)), np.angle(chord)
        return cls(length, t0, mu, sigma, heading - bend / 2, heading + bend / 2)

    def __len__(self) -> int:
        return len(self.length)

    def __getitem__(self, chosen: slice) -> "Pulses":
        return Pulses(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def time_at(self, z: float | Floats) -> Floats:
        """When each pulse reaches that log time. At 0 it is half done."""
        times: Floats = self.t0 + np.exp(self.mu + self.sigma * z)
        return times

    def log_times(self, t: Floats) -> Floats:
        """Of each pulse (rows) at each time (columns)."""
        return log_time(self._since(t), self.mu[:, None], self.sigma[:, None])

    def progress(self, t: Floats) -> Floats:
        """How far along each pulse (rows) is at each time (columns), from 0 to 1."""
        progress: Floats = ndtr(self.log_times(t))
        return progress

    def speeds(self, t: Floats) -> Floats:
        """Of each pulse (rows) at each time (columns)."""
        unit = unit_speed(self._since(t), self.log_times(t), self.sigma[:, None])
        return self.length[:, None] * unit

    def velocity(self, t: Floats) -> Points:
        total = np.zeros(len(t), complex)
        for some in self._batches():
            heading = some.start_angle[:, None] + some._bend() * some.progress(t)
            total += (some.speeds(t) * np.exp(1j * heading)).sum(axis=0)
        return total

    def path(self, t: Floats) -> Points:
        """Where the pen is, from where it was before any pulse."""
        total = np.zeros(len(t), complex)
        for some in self._batches():
            turn = 1j * some._bend()
            straight = some.length * np.exp(1j * some.start_angle)
            total += (straight[:, None] * np.expm1(turn * some.progress(t)) / turn).sum(axis=0)
        return total

    def _since(self, t: Floats) -> Floats:
        return np.maximum(t - self.t0[:, None], 1e-9)

    def _bend(self) -> Floats:
        bend = self.end_angle - self.start_angle
        return np.where(np.abs(bend) < _STRAIGHT, _STRAIGHT, bend)[:, None]

    def _batches(self) -> list["Pulses"]:
        return [self[first : first + _AT_ONCE] for first in range(0, len(self), _AT_ONCE)]
