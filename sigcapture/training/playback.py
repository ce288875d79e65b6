"""Where a signature's playback is, by the clock and not by counting frames."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sigcapture.model.signature import Signature

SLOWEST, FASTEST = 0.1, 2.0
_LOOP_PAUSE = 0.6
"""Seconds of the signature's time that the finished trace stays before it starts again."""
_UNTIMED_RATE = 100.0


class PenPosition(NamedTuple):
    x: float
    y: float
    touching: bool
    samples: int
    """How many samples have been reached."""


class Playback:
    def __init__(
        self, signature: Signature, clock: Callable[[], float] = time.monotonic, at_least: float = 0
    ) -> None:
        """A signature without times is stepped through evenly. ``at_least`` is in seconds."""
        self.signature = signature
        self.times = (
            np.arange(len(signature)) / _UNTIMED_RATE if signature.t is None else signature.t
        )
        self.length = float(self.times.max(initial=at_least))
        self._clock = clock
        self._speed = 1.0
        self._looping = False
        self._origin = self.length
        self._started: float | None = None

    @property
    def position(self) -> float:
        """Seconds into the signature."""
        return min(self._unbounded(), self.length)

    @property
    def playing(self) -> bool:
        return self._started is not None and (self._looping or self._unbounded() < self.length)

    def play(self) -> None:
        """From the start, if it is at the end."""
        self._origin = self.position if self.position < self.length else 0.0
        self._started = self._clock()

    def pause(self) -> None:
        self._origin, self._started = self.position, None

    def seek(self, seconds: float) -> None:
        self._started = self._clock() if self.playing else None
        self._origin = min(max(seconds, 0.0), self.length)

    def set_speed(self, speed: float) -> None:
        self.seek(self.position)
        self._speed = min(max(speed, SLOWEST), FASTEST)

    def set_looping(self, looping: bool) -> None:
        self.seek(self.position)
        self._looping = looping

    def step(self, forwards: bool) -> None:
        """Pauses at the end of the next stroke, or of the one before."""
        self.pause()
        ends = [float(self.times[stroke.stop - 1]) for stroke in self.signature.strokes()]
        if forwards:
            self.seek(min((end for end in ends if end > self.position), default=self.length))
        else:
            self.seek(max((end for end in ends if end < self.position), default=0.0))

    def pen_at(self, seconds: float) -> PenPosition:
        signature = self.signature
        if not len(signature):
            return PenPosition(0.0, 0.0, False, 0)
        reached = max(int(np.searchsorted(self.times, seconds, side="right")), 1)
        pair = slice(reached - 1, reached + 1)
        times, strokes = self.times[pair], signature.stroke[pair]
        touching = strokes[0] >= 0 and (strokes[0] == strokes[-1] or seconds <= times[0])
        x, y = (float(np.interp(seconds, times, axis[pair])) for axis in (signature.x, signature.y))
        return PenPosition(x, y, bool(touching), reached)

    def _unbounded(self) -> float:
        if self._started is None:
            return self._origin
        position = self._origin + (self._clock() - self._started) * self._speed
        return position % (self.length + _LOOP_PAUSE) if self._looping else position
