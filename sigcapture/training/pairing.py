"""Which strokes of a try answer to which of the reference, going by where the pen was lifted."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.matching.alignment import Alignment
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

_UNMATCHED_LIFT = 0.07
"""Two lifts are the same one within twice this share of the reference's ink."""


class Piece(NamedTuple):
    """What lies between two lifts that both made. Strokes count from 0."""

    theirs: range
    yours: range
    lifted_in: tuple[int, ...]
    """The reference's stroke at each lift that only the try has."""

    @property
    def is_one_to_one(self) -> bool:
        return len(self.theirs) == len(self.yours) == 1


def pieces_of(reference: Signature, attempt: Signature, alignment: Alignment) -> list[Piece]:
    starts, ends = stroke_times(reference)
    # Time on the paper, in which a lift is a single place. Even a dot takes some.
    inked = np.cumsum(ends - starts + 0.02)
    theirs = inked[:-1] / inked[-1]
    edges = np.column_stack([np.append(0, theirs), np.append(theirs, 1)])
    along = np.interp(alignment.reference_time, np.column_stack([starts, ends]).flat, edges.flat)
    starts, ends = stroke_times(attempt)
    yours = np.interp((ends[:-1] + starts[1:]) / 2, alignment.questioned_time, along)
    shared = [(-1, -1), *_same_lifts(theirs, yours), (len(theirs), len(yours))]
    pieces = []
    for (first, own_first), (last, own_last) in pairwise(shared):
        within = np.searchsorted(theirs, yours[own_first + 1 : own_last]).clip(first + 1, last)
        strokes = range(first + 1, last + 1), range(own_first + 1, own_last + 1)
        pieces.append(Piece(*strokes, tuple(within.tolist())))
    return pieces


def stroke_times(signature: Signature) -> tuple[Floats, Floats]:
    """When each stroke begins, and when it ends."""
    t, strokes = check_timed(signature), signature.strokes()
    return t[[one.start for one in strokes]], t[[one.stop - 1 for one in strokes]]


def _same_lifts(theirs: Floats, yours: Floats) -> list[tuple[int, int]]:
    """The best matching that keeps their order."""
    gain = 2 * _UNMATCHED_LIFT - np.abs(theirs[:, None] - yours)
    best = np.zeros((len(theirs) + 1, len(yours) + 1))
    for row, gains in enumerate(gain):
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + gains))
    pairs, (row, column) = [], gain.shape
    while row and column:
        if best[row, column] == best[row - 1, column]:
            row -= 1
        elif best[row, column] == best[row, column - 1]:
            column -= 1
        else:
            row, column = row - 1, column - 1
            pairs.append((row, column))
    return pairs[::-1]
