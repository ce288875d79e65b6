"""A signature as the replay check sees it, and the imprint that is kept of it."""

from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.series import smooth
from sigcapture.kinematics.trace import RATE, check_timed
from sigcapture.model.arrays import Bools, Floats, Floats32, Ints
from sigcapture.model.signature import Signature

POINTS = 96
IMPRINT_SHAPE = 3, POINTS
"""x, y and pressure, at even steps of time. Pressure is zero where none was measured."""

END = 0.08
"""An imprint leaves out this share of the ink at each end, so that a trimmed copy covers it."""
ALONG = np.linspace(0, 1, POINTS)
LEAST_SMOOTHING = 0.02
MOVING = 0.15
"""The least of ``weights_of`` at which a pen is not standing still."""


class Likeness(NamedTuple):
    gap: float
    """What is left between the paths, as a share of the diagonal."""
    pressure_gap: float | None
    """The same for pressure, as a share of its variation. None unless both have pressure."""


class Path:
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
        self.channels = np.array([(x - x.mean()) / diagonal, (y - y.mean()) / diagonal, pressure])
        self.contact = (stroke == np.round(stroke)).astype(np.float64)
        self.index = np.arange(len(grid))

    def imprint(self) -> Floats32:
        ends = self.ends(np.array([[END, END]]))
        return np.asarray(self.between(ends, self.smoothed(ends[0]))[0], np.float32)

    def ends(self, left_out: Floats) -> Floats:
        """The places that leave out these shares of the ink, at the start and at the end."""
        inked = np.flatnonzero(self.contact)
        shares = np.stack([left_out[:, 0], 1 - left_out[:, 1]], axis=1)
        return inked[np.rint(shares * (len(inked) - 1)).astype(np.int64)].astype(np.float64)

    def smoothed(self, ends: Floats) -> Floats:
        """The channels, as they are for an imprint between these ends."""
        seconds = max((ends[1] - ends[0]) / RATE / POINTS, LEAST_SMOOTHING)
        return np.array([smooth(values, seconds) for values in self.channels])

    def between(self, ends: Floats, channels: Floats) -> Floats:
        return self.at(ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * ALONG, channels)

    def at(self, places: Floats, channels: Floats) -> Floats:
        """The channels are on the last axis but one."""
        return np.stack([np.interp(places, self.index, values) for values in channels], axis=-2)


def best_cuts(cuts: Floats, targets: Floats | Floats32) -> tuple[Ints, Floats]:
    """For each target, the cut whose best affine map comes nearest, and the squares left over."""
    bases = bases_of(centred(cuts)).astype(np.float32)
    targets = centred(targets).astype(np.float32)
    shared = bases.reshape(-1, POINTS) @ targets.reshape(-1, POINTS).T
    shared = np.square(shared, out=shared).reshape(len(cuts), 2, 2 * len(targets)).sum(axis=1)
    left_over = np.square(targets).sum(axis=(1, 2)) - shared[:, 0::2] - shared[:, 1::2]
    return left_over.argmin(axis=0), left_over.min(axis=0)


def first_few(ranked: Ints, count: int, references: int, of_references: int = 1) -> Bools:
    """Which of these imprints are tried. No crowd of attempts may hide every reference."""
    is_reference = ranked < references
    return (np.arange(len(ranked)) < count) | is_reference & (
        is_reference.cumsum() <= of_references
    )


def weights_of(targets: Floats) -> Floats:
    """For each point of each imprint, up to 1. Where the pen stood still, any path would fit."""
    steps = np.linalg.norm(np.gradient(targets, axis=-1), axis=-2) + 1e-12
    weights: Floats = np.minimum(steps / steps.mean(axis=-1, keepdims=True), 1)
    return weights


def centred(positions: Floats | Floats32) -> Floats:
    moved: Floats = positions - positions.mean(axis=-1, keepdims=True)
    return moved


def bases_of(cuts: Floats) -> Floats:
    """For each cut, two orthonormal rows that span all its linear maps."""
    x, y = cuts[:, :1], cuts[:, 1:]
    x = x / (np.linalg.norm(x, axis=2, keepdims=True) + 1e-12)
    y = y - x * (x * y).sum(axis=2, keepdims=True)
    return np.concatenate([x, y / (np.linalg.norm(y, axis=2, keepdims=True) + 1e-12)], axis=1)
