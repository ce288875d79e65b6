"""How a try's movement differs from the reference's, stroke by stroke."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.matching.alignment import align_found
from sigcapture.model.arrays import Floats, Points
from sigcapture.model.signature import Signature
from sigcapture.training.advice import Advice, Cause
from sigcapture.training.laying import Laying, size_advice
from sigcapture.training.pairing import Piece, pieces_of

_BRIEFEST = 0.04
"""Seconds. The length of a briefer touch is mostly the tablet's doing."""
_ALL_ALIKE = 0.15
"""When most strokes are off by this logarithm, it is said once, of the whole signature."""


class _Ink(NamedTuple):
    """Of some consecutive strokes."""

    start: float
    end: float
    seconds: float
    length: float
    centre: complex
    spread: float
    pressure: float

    @classmethod
    def of(cls, signature: Signature, strokes: range) -> "_Ink":
        own = (signature.stroke >= strokes.start) & (signature.stroke < strokes.stop)
        t, points = check_timed(signature)[own], signature.x[own] + 1j * signature.y[own]
        joined = np.diff(signature.stroke[own]) == 0
        steps = np.abs(np.diff(points)) * joined
        # By length, so that lingering somewhere does not move the centre.
        weights = np.append(steps, 0) + np.append(0, steps) if steps.any() else None
        centre = complex(np.average(points, weights=weights))
        spread = float(np.average(np.abs(points - centre), weights=weights))
        pressure = 1.0 if signature.pressure is None else float(signature.pressure[own].mean())
        seconds = max(float(np.diff(t) @ joined), _BRIEFEST)
        return cls(t[0], t[-1], seconds, steps.sum(), centre, spread, max(pressure, 0.01))


class MovementComparison:
    def __init__(self, reference: Signature, attempt: Signature) -> None:
        self._reference, self._attempt = reference, attempt
        self._alignment = align_found(reference, attempt)
        self._pieces = pieces_of(reference, attempt, self._alignment)
        self._theirs = [_Ink.of(reference, piece.theirs) for piece in self._pieces]
        self._yours = [_Ink.of(attempt, piece.yours) for piece in self._pieces]
        self._lengths = np.array([ink.length for ink in self._theirs])
        ink = reference.contact
        self._diagonal = float(np.hypot(np.ptp(reference.x[ink]), np.ptp(reference.y[ink])))
        spreads = [sum(ink.spread for ink in side) for side in (self._theirs, self._yours)]
        scale = spreads[0] / spreads[1] if all(spreads) else 1.0
        offsets = np.array(
            [a.centre - scale * b.centre for a, b in zip(self._theirs, self._yours, strict=True)]
        )
        # Held by the stroke that agrees most with the others, so that a stray one moves nothing.
        discord = np.abs(offsets[:, None] - offsets) @ (self._lengths + 1e-9) ** 0.25
        self.laying = Laying(scale, complex(offsets[discord.argmin()]))
        self._misplaced: Points = (self.laying.offset - offsets) / self._diagonal

    def departures(self) -> Floats:
        """For each sample of the try, on the alignment's own scale."""
        alignment = self._alignment
        return np.interp(check_timed(self._attempt), alignment.questioned_time, alignment.departure)

    def differences(self) -> list[Advice]:
        """All of them, however small."""
        found = [*self._of_lifts(), *self._of_paths(), *self._of_ratios(Cause.SLOWNESS, "seconds")]
        if self._reference.pressure is not None and self._attempt.pressure is not None:
            found += self._of_ratios(Cause.PRESSURE, "pressure")
        return found + size_advice(self.laying, self._reference.unit, self._attempt.unit)

    def _share(self, place: int) -> float:
        return float(self._lengths[place] / (self._lengths.sum() or 1))

    def _single_strokes(self) -> Iterator[tuple[int, int]]:
        """The place of each piece that is one stroke in both, and that stroke's number."""
        for place, piece in enumerate(self._pieces):
            if piece.is_one_to_one:
                yield place, piece.theirs.start + 1

    def _of_lifts(self) -> Iterator[Advice]:
        for place, piece in enumerate(self._pieces):
            yield from self._of_unshared_lifts(piece, self._theirs[place], self._yours[place])
            if place:
                theirs, yours = (
                    s[place].start - s[place - 1].end for s in (self._theirs, self._yours)
                )
                yield Advice(Cause.PAUSE, piece.theirs.start + 1, float(yours - theirs), 0.1)

    def _of_unshared_lifts(self, piece: Piece, theirs: _Ink, yours: _Ink) -> Iterator[Advice]:
        """A stroke fewer is a lift fewer too. The length of the ink tells which it was."""
        surplus = yours.length * self.laying.scale - theirs.length
        if len(piece.theirs) > len(piece.yours):
            lengths = [_Ink.of(self._reference, range(n, n + 1)).length for n in piece.theirs]
            if (missed := _accounting_for(-surplus, lengths)) is not None:
                yield Advice(Cause.MISSED_STROKE, piece.theirs[missed] + 1)
                return
        elif len(piece.yours) > len(piece.theirs):
            lengths = [_Ink.of(self._attempt, range(n, n + 1)).length for n in piece.yours]
            if _accounting_for(surplus / self.laying.scale, lengths) is not None:
                yield Advice(Cause.EXTRA_STROKE, piece.lifted_in[0] + 1)
                return
        yield from (Advice(Cause.EXTRA_LIFT, stroke + 1) for stroke in piece.lifted_in)
        yield from (Advice(Cause.MISSED_LIFT, stroke + 1) for stroke in piece.theirs[:-1])

    def _of_paths(self) -> Iterator[Advice]:
        alignment = self._alignment
        first, second = alignment.reference, alignment.questioned
        theirs = (first.x + 1j * first.y)[alignment.reference_index]
        yours = (second.x + 1j * second.y)[alignment.questioned_index] * self.laying.scale
        for place, number in self._single_strokes():
            off, share = complex(self._misplaced[place]), self._share(place)
            yield Advice(Cause.PLACE, number, abs(off), share, off)
            steps = (first.stroke[alignment.reference_index] == number - 1) & (
                second.stroke[alignment.questioned_index] == self._pieces[place].yours.start
            )
            if steps.any():
                gaps = (yours - theirs)[steps]
                course = float(np.abs(gaps - gaps.mean()).mean()) / self._diagonal
                yield Advice(Cause.COURSE, number, course, share)

    def _of_ratios(self, cause: Cause, measure: str) -> list[Advice]:
        theirs, yours = (
            np.array([getattr(ink, measure) for ink in side])
            for side in (self._theirs, self._yours)
        )
        ratios = np.log(yours / theirs)
        middle = np.sort(ratios)[[(len(ratios) - 1) // 2, len(ratios) // 2]]
        common = float(min(middle, key=abs))
        devices = {one.device and one.device.name for one in (self._reference, self._attempt)}
        if cause == Cause.PRESSURE and len(devices) > 1:
            # Each tablet has a scale of its own, so only one stroke against the others counts.
            ratios -= common
        elif abs(common) > _ALL_ALIKE and (len(ratios) > 1 or not self._pieces[0].is_one_to_one):
            return [Advice(cause, None, float(np.average(ratios, weights=self._lengths + 1e-9)))]
        return [
            Advice(cause, number, float(ratios[place]), self._share(place))
            for place, number in self._single_strokes()
        ]


def _accounting_for(surplus: float, lengths: list[float]) -> int | None:
    """Which of the strokes is about that long, if any."""
    nearest = int(np.abs(np.subtract(lengths, surplus)).argmin())
    return nearest if abs(lengths[nearest] - surplus) < 0.4 * lengths[nearest] else None
