"""From the ink that a reading keeps to a signature, without its rests and one pause."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sigcapture.kinematics.series import runs_of
from sigcapture.matching.finding.found import Aside, AsideKind, Facing, Found, signature_from
from sigcapture.matching.finding.ink import Ink
from sigcapture.matching.finding.lifts import Lifts, lifts_of, likely_seconds
from sigcapture.matching.finding.pauses import longest_pause, rests_of
from sigcapture.model.arrays import Bools, Floats
from sigcapture.model.signature import Signature

# Seconds. A stop that is shortened by less is not worth naming.
_LEAST_EXCESS = 0.25


class Trimmed:
    """``kept`` is by sample of ``ink``, ``still`` by step, and ``taps`` by stroke."""

    def __init__(
        self,
        recording: Signature,
        ink: Ink,
        still: Bools,
        kept: Bools,
        taps: Bools,
        facing: Facing,
        is_untimed: bool,
    ) -> None:
        self._recording, self._facing = recording, facing
        self._set_aside = _strays(ink, kept, taps)
        kept = kept.copy()
        for first, last in rests_of(ink, still, kept):
            self._set_aside.append(Aside(AsideKind.REST, *ink.rows[[first, last]].tolist()))
            at_end = bool(kept[:first].any())
            kept[first + at_end : last + at_end] = False
        self._ink = ink if kept.all() else ink.only(kept)
        self._still = np.append(False, still)[kept][1:]
        self.is_untimed = is_untimed and bool(self._ink.lifts.any())
        interrupted = np.diff(np.flatnonzero(kept)) > 1
        self._pause = longest_pause(self._ink, self._still, interrupted)
        self._found: dict[bytes, Found] = {}

    @property
    def needs_lifts(self) -> bool:
        """Whether it depends on how long other signatures' lifts last."""
        return self.is_untimed or bool(self._pause and self._ink.lifts[slice(*self._pause)].any())

    @cached_property
    def lifts(self) -> Lifts:
        return lifts_of(self._ink, self._still, self._facing)

    def found(self, others: Sequence[Lifts] = ()) -> Found:
        """Lifts of no known length, and a pause, last as long as the ``others`` do there."""
        if not self.needs_lifts and self._found:
            return self._found[b""]
        seconds, is_paused = self._seconds(others)
        key = seconds[self._ink.lifts].tobytes() if self.needs_lifts else b""
        if key not in self._found:
            self._found[key] = self._with(seconds, is_paused)
        return self._found[key]

    def _seconds(self, others: Sequence[Lifts]) -> tuple[Floats, bool]:
        """Of each step, and whether a pause was taken out. A step of no time is left out."""
        ink, seconds = self._ink, self._ink.seconds.copy()
        likely = seconds.copy()
        if self.needs_lifts:
            likely[ink.lifts] = likely_seconds(self.lifts, others)
        if self.is_untimed:
            seconds = likely.copy()
        if self._pause is None:
            return seconds, False
        steps = slice(*self._pause)
        shortened = np.minimum(seconds[steps], likely[steps])
        for first, stop in runs_of(self._still[steps]):
            shortened[first:stop] = 0
            shortened[stop - 1] = ink.period
        is_paused = bool((seconds[steps] - shortened).sum() > _LEAST_EXCESS)
        seconds[steps] = shortened
        return seconds, is_paused

    def _with(self, seconds: Floats, is_paused: bool) -> Found:
        recording, ink, set_aside = self._recording, self._ink, self._set_aside.copy()
        if is_paused and self._pause:
            set_aside.append(Aside(AsideKind.PAUSE, *ink.rows[list(self._pause)].tolist()))
        is_mended = self.is_untimed or len(ink.firsts) != recording.stroke_count
        is_whole = len(ink) == np.count_nonzero(recording.contact)
        if is_whole and not (set_aside or is_mended) and self._facing is Facing.UPRIGHT:
            return Found.whole(recording)
        t, moves = np.append(0, np.cumsum(seconds)), np.append(True, seconds > 0)
        ink = ink.only(moves)
        signature = signature_from(recording, ink.rows, t[moves], ink.stroke, self._facing)
        in_order = tuple(sorted(set_aside, key=lambda one: one.first))
        return Found(recording, signature, ink.rows, in_order, self._facing, self.is_untimed)


def _strays(ink: Ink, kept: Bools, taps: Bools) -> list[Aside]:
    strays = []
    for stroke in np.flatnonzero(~kept[ink.firsts]):
        first, last = ink.firsts[stroke], ink.lasts[stroke]
        kind = AsideKind.STRAY_AFTER if kept[:first].any() else AsideKind.STRAY_BEFORE
        rows = ink.rows[[first, last]].tolist()
        strays.append(Aside(AsideKind.TAP if taps[stroke] else kind, *rows))
    return strays
