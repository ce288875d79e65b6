"""Laying a path over an imprint by the best affine map in space, and a linear one in time.

With so little freedom, a copy is known through much noise. A very steady hand can leave as little
as added noise does, but it never presses the same way twice.
"""

from itertools import product

import numpy as np

from sigcapture.kinematics.series import running_mean
from sigcapture.matching.replay.path import (
    END,
    MOVING,
    Likeness,
    Path,
    bases_of,
    best_cuts,
    first_few,
    weights_of,
)
from sigcapture.model.arrays import Bools, Floats, Floats32

# Shares of the diagonal. Noise of 0.5% on each axis leaves 0.0071.
_COPY_GAP, _NOISED_GAP = 0.003, 0.0074
_SAME_PRESSURE = 0.14

_TRIED_ENDS = np.array(list(product(np.linspace(0, 2 * END, 17), repeat=2)))
_CLOSELY_TRIED = 3
_NUDGES = np.array(list(product(range(-2, 3), repeat=2)))
# An imprint spans at least this much of its signature, unless a far tap has shrunk it.
_LEAST_SPAN = 0.7


def is_copy(likeness: Likeness) -> bool:
    is_noised_copy = likeness.gap < _NOISED_GAP and (likeness.pressure_gap or 0) < _SAME_PRESSURE
    return likeness.gap < _COPY_GAP or is_noised_copy


def nearest(path: Path, imprints: Floats32, references: int) -> list[Likeness]:
    tried = path.ends(_TRIED_ENDS)
    cuts = path.between(tried, path.smoothed(tried[len(tried) // 2])[:2])
    best, left_over = best_cuts(cuts, imprints[:, :2])
    spans = (np.hypot(*np.ptp(imprints[:, :2], axis=2).T) / _LEAST_SPAN).clip(1e-9, 1)
    order = (left_over / spans**2).argsort()
    closest = order[first_few(order, _CLOSELY_TRIED, references)]
    return [_likeness(path, imprints[one], tried[best[one]], spans[one]) for one in closest]


def _likeness(path: Path, earlier: Floats32, ends: Floats, span: float) -> Likeness:
    """Once the ends have been nudged into place."""
    channels = np.vstack([path.smoothed(ends), path.contact])
    is_moving = weights_of(earlier[:2].astype(np.float64)) > MOVING
    for step in len(path.index) * np.array([0.006, 0.002, 0.0007]):
        tried = ends + step * _NUDGES
        cuts = path.between(tried, channels)
        # The straight line that bridges a lift carries all the noise of its two ends.
        weights = 0.1 + cuts[:, 3:] * is_moving
        weights /= weights.sum(axis=2, keepdims=True)
        bases, target = bases_of(_weighted(cuts[:, :2], weights)), _weighted(earlier[:2], weights)
        left_over = np.square(target - target @ bases.mT @ bases).sum(axis=(1, 2))
        ends = tried[best := left_over.argmin()]
    gap = float(np.sqrt(left_over[best]) / span)
    pressure, contact = cuts[best, 2:]
    return Likeness(gap, _pressure_gap(earlier[2], pressure, contact, is_moving))


def _pressure_gap(
    earlier: Floats32, pressure: Floats, contact: Floats, is_moving: Bools
) -> float | None:
    """Away from standstills and from lifts, where resampling changes it, and whatever its scale."""
    inside = (running_mean(contact, 3) > 0.99) & is_moving
    a, b = earlier[inside], pressure[inside]
    if inside.sum() < len(inside) / 4 or not (a.std() and b.std()):
        return None
    return float(np.sqrt(max(1 - np.corrcoef(a, b)[0, 1] ** 2, 0)))


def _weighted(position: Floats | Floats32, weights: Floats) -> Floats:
    centred: Floats = position - (position * weights).sum(axis=-1, keepdims=True)
    return centred * np.sqrt(weights)
