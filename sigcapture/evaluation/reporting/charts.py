"""What the DET, ROC and score plots show, computed once for the report and the window."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from sigcapture.evaluation.metrics.figures import Figures
from sigcapture.evaluation.metrics.rates import Curve
from sigcapture.matching.verdict import REFUSED_SCORE
from sigcapture.model.arrays import Floats

_DET_TICKS = (0.001, 0.005, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6)
DET_RANGE = (0.0005, 0.7)
# Okabe and Ito's colours, less the two that mean genuine and forged. Each has its own dashes.
LINE_STYLES: tuple[tuple[str, tuple[float, ...]], ...] = (
    ("#6a7fdb", ()),
    ("#009e73", (5, 2)),
    ("#cc79a7", (1, 1.5)),
    ("#c79a00", (6, 2, 1, 2)),
    ("#8c8c8c", (3, 3)),
    ("#2fa7b8", (9, 2)),
    ("#a6761d", (6, 2, 1, 2, 1, 2)),
    ("#9a5fd0", (2, 4)),
)
_BINS = 48
_STEPS = 400


class Histogram(NamedTuple):
    edges: Floats
    genuine: Floats
    impostor: Floats
    """Each side's shares add up to 1."""


def deviate(rates: ArrayLike) -> Floats:
    """The scale of a DET plot's axes. Rates beyond its range lie just outside."""
    return np.asarray(ndtri(np.clip(rates, DET_RANGE[0] / 2, 0.9)), float)


def det_points(curve: Curve, figures: Figures) -> tuple[Floats, Floats]:
    """False accepts across and false rejects up, as normal deviates.

    The curve ends at one signature of either side, below which no rate was measured.
    """
    _, accepts, rejects = curve
    kept = (accepts >= 1 / figures.impostor_signatures) & (
        rejects >= 1 / figures.genuine_signatures
    )
    return _thinned(deviate(accepts[kept]), deviate(rejects[kept]))


def roc_points(curve: Curve, figures: Figures) -> tuple[Floats, Floats]:
    """False accepts across on the DET's scale, where curves differ, and genuine accepts up."""
    kept = curve.false_accepts >= 1 / figures.impostor_signatures
    return _thinned(deviate(curve.false_accepts[kept]), 1 - curve.false_rejects[kept])


def histogram(genuine: Floats, impostor: Floats) -> Histogram:
    """A few wild scores would squeeze the rest, so the end bins take in all beyond them."""
    compared = [side[side > REFUSED_SCORE] for side in (genuine, impostor)]
    ends = [np.quantile(side, [0.01, 0.995]) for side in compared if len(side)] or [np.zeros(1)]
    edges = np.histogram_bin_edges(ends, _BINS)
    true, false = (
        np.histogram(side.clip(edges[0], edges[-1]), edges)[0] / len(side)
        for side in (genuine, impostor)
    )
    return Histogram(edges, true, false)


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """No more points than an eye can tell apart, however many trials there are."""
    if len(x) < 2:
        # Twice, so that a lone point is drawn.
        return x.repeat(2), y.repeat(2)
    travelled = sum(np.abs(axis - axis[0]) / (np.ptp(axis) or 1) for axis in (x, y))
    kept = np.diff(np.floor(np.multiply(travelled, _STEPS)), prepend=-1) > 0
    kept[:-1] |= kept[1:]
    kept[-1] = True
    return x[kept], y[kept]


def det_ticks() -> list[tuple[float, str]]:
    """Where each lies on either axis, and its label in percent."""
    return [(float(deviate(rate)), f"{100 * rate:g}") for rate in _DET_TICKS]
