"""The ways in which one recording can be read."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sigcapture.matching.dtw import Series
from sigcapture.matching.finding.dots import Spots, dots_of, habitual, spots_of, ticks_of
from sigcapture.matching.finding.found import Facing, Found
from sigcapture.matching.finding.ink import Ink
from sigcapture.matching.finding.lifts import are_untimed, without_skips
from sigcapture.matching.finding.pauses import still_steps
from sigcapture.matching.finding.sketch import sketch_of
from sigcapture.matching.finding.trimming import Trimmed
from sigcapture.model.arrays import Bools, Floats
from sigcapture.model.signature import Signature

ENDING_STEP = 0.03
"""The share of its time on paper by which a reference is shortened, at each step."""

# Shares of the time on paper. No forger may write it twice and have the better one taken.
_MOST_BEFORE, _MOST_AFTER = 0.4, 0.25
# A hand needs longer than this to begin again, or to stray.
_SHORTEST_BREAK = 0.08
_MOST_CUTS = 8


class Reading(NamedTuple):
    """Which part of a recording is taken for the signature. Numbers count strokes."""

    first: int
    last: int
    dots: tuple[int, ...] = ()
    """Those that are kept, wherever they stand. All other dots are taps."""
    facing: Facing = Facing.UPRIGHT
    shortened: int = 0
    """How many steps of its ending a reference goes without."""


class Search:
    """A recording that has times and ink. What is worked out about a reading is kept."""

    def __init__(self, recording: Signature) -> None:
        self.recording = recording
        ink = Ink.of(recording)
        self._is_untimed = are_untimed(ink)
        self._ink = ink if self._is_untimed else without_skips(ink)
        self._still, self._is_dot = still_steps(self._ink), dots_of(self._ink)
        self._body = np.flatnonzero(~self._is_dot)
        self.dots = tuple(np.flatnonzero(self._is_dot).tolist())
        self.without_dots = Reading(int(self._body[0]), int(self._body[-1]))
        self._trimmed: dict[Reading, Trimmed] = {}
        self._sketches: dict[Reading, Series] = {}

    @cached_property
    def alone(self) -> Found:
        """The likeliest reading where there is no reference to go by."""
        return self.trimmed(self.with_dots(self.without_dots, [])).found()

    @cached_property
    def as_pictured(self) -> Found:
        """With every dot that lies near, for where the order of the strokes must not matter."""
        near = tuple(dot for dot in self.dots if self._is_tick[dot])
        return self.trimmed(self.without_dots._replace(dots=near)).found()

    def trimmed(self, reading: Reading) -> Trimmed:
        if reading not in self._trimmed:
            parts = self._ink, self._still, self._kept(reading), self._is_dot
            self._trimmed[reading] = Trimmed(
                self.recording, *parts, reading.facing, self._is_untimed
            )
        return self._trimmed[reading]

    def sketch(self, reading: Reading) -> Series:
        if reading not in self._sketches:
            moving = self._kept(reading)
            moving[1:] &= ~self._still
            self._sketches[reading] = sketch_of(reading.facing.of(self._ink.place[moving]))
        return self._sketches[reading]

    def spots(self, reading: Reading) -> Spots:
        """Of the strokes in a reading that are small enough to stand for a dot."""
        return self._spots(reading, self._strokes(reading) & self._is_tick)

    def ends_in_dot(self, reading: Reading) -> bool:
        return bool(self._is_tick[max((reading.last, *reading.dots))])

    def with_dots(self, reading: Reading, references: Sequence[Spots]) -> Reading:
        """With those that the references bear out."""
        if not self.dots:
            return reading
        kept = habitual(self._ink, self._is_dot, self._spots(reading, self._is_dot), references)
        return reading._replace(dots=kept)

    def later_starts(self, reading: Reading) -> list[Reading]:
        return [reading._replace(first=stroke) for stroke in self._cuts[0]]

    def earlier_ends(self, reading: Reading) -> list[Reading]:
        return [reading._replace(last=stroke) for stroke in self._cuts[1]]

    @cached_property
    def _is_tick(self) -> Bools:
        return ticks_of(self._ink)

    @cached_property
    def _written(self) -> Floats:
        """For each sample, the share of the time on paper that lies before it."""
        ink = self._ink
        writing = ~(ink.lifts | self._still | self._is_dot[ink.stroke[1:]])
        written = np.append(0, np.cumsum(ink.seconds * writing))
        shares: Floats = written / (written[-1] or 1)
        return shares

    @cached_property
    def _cuts(self) -> tuple[list[int], list[int]]:
        """The strokes that could be the true first one, and those that could be the last."""
        ink, before, after = self._ink, self._body[:-1], self._body[1:]
        seconds = ink.t[ink.firsts[after]] - ink.t[ink.lasts[before]]
        is_break = (seconds > _SHORTEST_BREAK) | self._is_untimed
        share = self._written[ink.firsts[after]]
        return (
            after[is_break & (share < _MOST_BEFORE)][:_MOST_CUTS].tolist(),
            before[is_break & (share > 1 - _MOST_AFTER)][-_MOST_CUTS:].tolist(),
        )

    def _strokes(self, reading: Reading) -> Bools:
        strokes = ~self._is_dot
        strokes[: reading.first] = strokes[reading.last + 1 :] = False
        if reading.dots:
            strokes[list(reading.dots)] = True
        return strokes

    def _kept(self, reading: Reading) -> Bools:
        ink = self._ink
        kept = self._strokes(reading)[ink.stroke]
        if reading.shortened:
            start, end = self._written[[ink.firsts[reading.first], ink.lasts[reading.last]]]
            step = ENDING_STEP * (end - start)
            cut = end - reading.shortened * step
            # A signer who leaves something off most likely stops at a lift.
            lifts = ink.lasts[np.abs(self._written[ink.lasts] - cut) < step / 2]
            last = lifts[0] if len(lifts) else np.searchsorted(self._written, cut)
            kept[max(last, ink.firsts[reading.first] + 1) + 1 :] = False
        return kept

    def _spots(self, reading: Reading, strokes: Bools) -> Spots:
        spots = spots_of(self._ink, strokes, self._strokes(reading._replace(dots=())))
        return spots._replace(place=reading.facing.of(spots.place))
