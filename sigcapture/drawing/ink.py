"""The shape of ink: smooth lines that widen under pressure, in a view's coordinates (y down)."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sigcapture.model.arrays import Floats, Floats32, Ints
from sigcapture.model.signature import Signature

NIB = 2.4
"""The width of ink at middling pressure, in pixels."""

_CHORD = 2.5  # pixels; a shorter straight piece cannot be told from a curve
_MOST_CHORDS = 12
_WIDTH_STEP = 0.2  # pixels; too small to see, and it lets many chords share one line


class InkLine(NamedTuple):
    """A polyline of one width, to be drawn with round caps and joins. A dot has equal points."""

    points: Floats
    width: float


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a signature lies in a view: one scale for both axes, with y turned to point down."""

    scale: float
    origin_x: float
    origin_y: float

    def to_view(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.origin_x + self.scale * x, self.origin_y - self.scale * y


def fit(signature: Signature, left: float, top: float, width: float, height: float) -> Placement:
    """The placement that centres the ink in a rectangle, as large as true proportions allow."""
    centre_x, centre_y = left + width / 2, top + height / 2
    if not signature.contact.any():
        return Placement(1.0, centre_x, centre_y)
    x, y = signature.x[signature.contact], signature.y[signature.contact]
    spans = ((width, float(np.ptp(x))), (height, float(np.ptp(y))))
    scale = min((max(room, 0.0) / span for room, span in spans if span > 1e-12), default=1.0)
    middle_x, middle_y = float(x.min() + x.max()) / 2, float(y.min() + y.max()) / 2
    return Placement(scale, centre_x - scale * middle_x, centre_y + scale * middle_y)


def signature_ink(
    signature: Signature,
    placement: Placement,
    nib: float = NIB,
    start: int = 0,
    stop: int | None = None,
) -> list[InkLine]:
    """The ink of samples ``start:stop``. It costs no more for a longer signature."""
    stop = len(signature) if stop is None else stop
    first = max(start - 1, 0)
    near = slice(first, stop + 1)
    x, y = placement.to_view(signature.x[near], signature.y[near])
    pressure = None if signature.pressure is None else signature.pressure[near]
    return ink_lines(x, y, signature.stroke[near], pressure, nib, start - first, stop - first)


def ink_lines(
    x: Floats,
    y: Floats,
    stroke: Ints,
    pressure: Floats | Floats32 | None,
    nib: float,
    start: int,
    stop: int,
) -> list[InkLine]:
    """The ink of samples ``start:stop``, of which those with stroke -1 are in the air.

    Each sample owns a parabola from halfway to the sample before to halfway to the one after. So
    ink depends on next neighbours alone, and ranges drawn one after another join without a seam.
    """
    own = np.flatnonzero(stroke[start:stop] >= 0) + start
    if len(own) == 0:
        return []
    before, after = np.maximum(own - 1, 0), np.minimum(own + 1, len(x) - 1)
    before = np.where(stroke[before] == stroke[own], before, own)
    after = np.where(stroke[after] == stroke[own], after, own)
    width = np.full(len(x), nib) if pressure is None else nib * (0.4 + 1.2 * pressure)
    samples = np.column_stack((x, y, width))
    control = samples[own]
    entry, leave = (samples[before] - control) / 2, (samples[after] - control) / 2

    length = np.hypot(entry[:, 0], entry[:, 1]) + np.hypot(leave[:, 0], leave[:, 1])
    chords = np.minimum(length / _CHORD + 1, _MOST_CHORDS).astype(np.int64)
    piece = np.repeat(np.arange(len(own)), chords)
    place = np.arange(len(piece)) - (np.cumsum(chords) - chords)[piece]
    # Axis 0 holds the two ends of each chord.
    u = ((place + np.array([[0], [1]])) / chords[piece])[:, :, None]
    heads, tails = control[piece] + (1 - u) ** 2 * entry[piece] + u**2 * leave[piece]
    return _joined(heads, tails, stroke[own][piece])


def _joined(heads: Floats, tails: Floats, stroke: Ints) -> list[InkLine]:
    """Chords as few polylines, since a painter's cost is mostly by the line."""
    steps = np.maximum(np.rint((heads[:, 2] + tails[:, 2]) / (2 * _WIDTH_STEP)), 1)
    changes = np.flatnonzero((steps[1:] != steps[:-1]) | (stroke[1:] != stroke[:-1])) + 1
    edges = [0, *changes.tolist(), len(steps)]
    return [
        InkLine(
            np.concatenate((heads[first : first + 1, :2], tails[first:end, :2])),
            float(steps[first]) * _WIDTH_STEP,
        )
        for first, end in pairwise(edges)
    ]
