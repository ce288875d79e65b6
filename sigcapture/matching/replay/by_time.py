"""Telling a recording that is played again from a signature that is written again.

No hand repeats its path and its timing closely. So the questioned signature is laid over an
earlier one by the best affine map in space and the best linear map in time, with no warping, and
is a replay if almost nothing is left over. A very steady hand can leave as little as added noise
does, but it never presses the same way twice.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.series import running_mean, smooth
from sigcapture.kinematics.trace import RATE, check_timed
from sigcapture.model.arrays import Floats, Floats32
from sigcapture.model.signature import Signature

IMPRINT_SHAPE = 3, 96
"""x, y and pressure, at even steps of time. Pressure is zero where none was measured."""

# Shares of the diagonal. Noise of 0.5% on each axis leaves 0.0071.
_COPY_GAP, _NOISED_GAP = 0.003, 0.0078
_SAME_PRESSURE = 0.14

# An imprint leaves out this share of the ink at each end, so that a trimmed copy still covers it.
_END = 0.08
_TRIED_ENDS = np.array(list(product(np.linspace(0, 2 * _END, 17), repeat=2)))
_ALONG = np.linspace(0, 1, IMPRINT_SHAPE[1])
_LEAST_SMOOTHING = 0.02
_CLOSELY_TRIED = 3
_NUDGES = np.array(list(product(range(-2, 3), repeat=2)))


class Likeness(NamedTuple):
    gap: float
    """What is left between the paths, as a share of the earlier one's diagonal."""
    pressure_gap: float
    """The same for pressure, as a share of its variation; 0 unless both have pressure."""

    @property
    def is_replay(self) -> bool:
        is_noised_copy = self.gap < _NOISED_GAP and self.pressure_gap < _SAME_PRESSURE
        return self.gap < _COPY_GAP or is_noised_copy


def imprint(signature: Signature) -> Floats32:
    """All that is needed to know this recording again."""
    path = _Path(signature)
    ends = path.ends(np.array([[_END, _END]]))
    return np.asarray(path.between(ends, path.smoothed(ends[0]))[0], np.float32)


def is_replay(signature: Signature, imprints: Floats32) -> bool:
    return any(likeness.is_replay for likeness in nearest(signature, imprints))


def nearest(signature: Signature, imprints: Floats32) -> list[Likeness]:
    """How like it the few nearest of ``imprints`` are."""
    path = _Path(signature)
    tried = path.ends(_TRIED_ENDS)
    cuts = path.between(tried, path.smoothed(tried[len(tried) // 2])[:2])
    bases = _bases(cuts - cuts.mean(axis=2, keepdims=True)).astype(np.float32)
    centred = imprints[:, :2] - imprints[:, :2].mean(axis=2, keepdims=True)
    shared = bases.reshape(-1, len(_ALONG)) @ centred.reshape(-1, len(_ALONG)).T
    shared = np.square(shared, out=shared).reshape(len(tried), 2, 2 * len(imprints)).sum(axis=1)
    left_over = np.square(centred).sum(axis=(1, 2)) - shared[:, 0::2] - shared[:, 1::2]
    closest = left_over.min(axis=0).argsort()[:_CLOSELY_TRIED]
    return [path.likeness(imprints[one], tried[left_over[:, one].argmin()]) for one in closest]


class _Path:
    """On a steady clock, with a diagonal of 1. Places on it are fractional indices."""

    def __init__(self, signature: Signature) -> None:
        # Not a Trace, which shortens long lifts and so would bend a hurried copy's clock.
        ink = signature.contact
        t = check_timed(signature)[ink]
        grid = np.linspace(t[0], t[-1], round((t[-1] - t[0]) * RATE) + 2)
        felt = np.zeros(len(signature)) if signature.pressure is None else signature.pressure
        x, y, pressure, stroke = (
            np.interp(grid, t, values[ink])
            for values in (signature.x, signature.y, felt, signature.stroke)
        )
        diagonal = np.hypot(np.ptp(x), np.ptp(y)) or 1
        self._channels = (x - x.mean()) / diagonal, (y - y.mean()) / diagonal, pressure
        self._contact = (stroke == np.round(stroke)).astype(np.float64)
        self._index = np.arange(len(grid))

    def ends(self, left_out: Floats) -> Floats:
        """The places that leave out these shares of the ink, at the start and at the end."""
        inked = np.flatnonzero(self._contact)
        shares = np.stack([left_out[:, 0], 1 - left_out[:, 1]], axis=1)
        return inked[np.rint(shares * (len(inked) - 1)).astype(np.int64)].astype(np.float64)

    def smoothed(self, ends: Floats) -> list[Floats]:
        seconds = max((ends[1] - ends[0]) / RATE / len(_ALONG), _LEAST_SMOOTHING)
        return [smooth(values, seconds) for values in self._channels]

    def between(self, ends: Floats, channels: list[Floats]) -> Floats:
        places = ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * _ALONG
        return np.stack([np.interp(places, self._index, values) for values in channels], axis=1)

    def likeness(self, earlier: Floats32, ends: Floats) -> Likeness:
        """Once the ends have been nudged into place."""
        channels = [*self.smoothed(ends), self._contact]
        for step in len(self._index) * np.array([0.006, 0.002, 0.0007]):
            tried = ends + step * _NUDGES
            cuts = self.between(tried, channels)
            # The straight line that bridges a lift carries all the noise of its two ends.
            weights = 0.1 + cuts[:, 3:]
            weights /= weights.sum(axis=2, keepdims=True)
            bases, target = _bases(_weighted(cuts[:, :2], weights)), _weighted(earlier[:2], weights)
            left_over = np.square(target - target @ bases.mT @ bases).sum(axis=(1, 2))
            ends = tried[best := left_over.argmin()]
        return Likeness(float(np.sqrt(left_over[best])), _pressure_gap(earlier[2], *cuts[best, 2:]))


def _pressure_gap(earlier: Floats32, pressure: Floats, contact: Floats) -> float:
    """Away from lifts, where resampling changes it, and whatever its scale."""
    inside = running_mean(contact, 3) > 0.99
    a, b = earlier[inside], pressure[inside]
    if inside.sum() < len(inside) / 4 or not (a.std() and b.std()):
        return 0.0
    return float(np.sqrt(max(1 - np.corrcoef(a, b)[0, 1] ** 2, 0)))


def _weighted(position: Floats | Floats32, weights: Floats) -> Floats:
    centred: Floats = position - (position * weights).sum(axis=-1, keepdims=True)
    return centred * np.sqrt(weights)


def _bases(cuts: Floats) -> Floats:
    """For each cut, two orthonormal rows that span all its linear maps."""
    x, y = cuts[:, :1], cuts[:, 1:]
    x = x / (np.linalg.norm(x, axis=2, keepdims=True) + 1e-12)
    y = y - x * (x * y).sum(axis=2, keepdims=True)
    return np.concatenate([x, y / (np.linalg.norm(y, axis=2, keepdims=True) + 1e-12)], axis=1)
