"""Laying a path over an imprint by its length, so that no change to a copy's clock hides it.

This finds the likeliest imprints, and roughly where on the path each of their points lies.
``bending`` then fits those places exactly.
"""

from itertools import product

import numpy as np

from sigcapture.kinematics.compiled import compiled
from sigcapture.matching.replay.bending import affine_maps, homogeneous, likeness_of
from sigcapture.matching.replay.path import (
    ALONG,
    END,
    POINTS,
    Likeness,
    Path,
    bases_of,
    best_cuts,
    centred,
    first_few,
    weights_of,
)
from sigcapture.model.arrays import Floats, Floats32, Ints

# A copy leaves about 0.0003 of the diagonal, and no signer of SVC2004 less than 0.0025.
_COPY_GAP, _NEAR_GAP = 0.0011, 0.0017
# A copy leaves about 0.004 of the pressure's variation, and few signers less than 0.06.
_COPY_PRESSURE, _NEAR_PRESSURE = 0.028, 0.04

# Shares of the path's length that an imprint leaves out. A copy may stop before the imprint does.
_TRIED_ENDS = np.array(list(product(np.linspace(0, 0.2, 14), np.linspace(-0.16, 0.2, 25))))
_ROUGHLY_TRIED, _CLOSELY_TRIED = 16, 2
_DENSE_POINTS = 3 * POINTS
# What picking a point may cost, in a frame where the ink's deviation is 0.1.
_FARTHEST, _WRONG_WAY, _STANDSTILL = np.float32(0.06), np.float32(0.05), np.float32(0.01)
_EXACT = 3e-4


def is_copy(likeness: Likeness) -> bool:
    """Software that redraws the path tends to keep the pressure, which no hand does."""
    gap, pressure_gap = likeness
    if pressure_gap is None:
        return gap < _NEAR_GAP
    is_near = gap < _NEAR_GAP and pressure_gap < _NEAR_PRESSURE
    return is_near or gap < _COPY_GAP or pressure_gap < _COPY_PRESSURE


def nearest(path: Path, imprints: Floats32, references: int) -> list[Likeness]:
    if not len(imprints):
        return []
    line = path.smoothed(path.ends(np.array([[END, END]]))[0])
    chosen, frames, maps = _first_guesses(path, line[:2], imprints[:, :2], references)
    earlier = imprints[chosen].astype(np.float64)
    targets = frames @ homogeneous(earlier[:, :2])
    places = np.linspace(0, path.index[-1], _DENSE_POINTS)
    dense, weights = homogeneous(path.at(places, line[:2])), weights_of(targets)
    picked = _picked(lines := maps @ dense, targets)
    distances = np.linalg.norm(_at(picked, lines) - targets, axis=1).clip(max=_FARTHEST)
    trust = weights / (distances + np.median(distances, axis=1, keepdims=True) + 1e-6) ** 2
    maps = affine_maps(dense[:2, picked].swapaxes(0, 1), targets, trust)
    picked = _picked(lines := maps @ dense, targets)
    best = _ranked(picked, lines, targets, weights)
    best = best[np.sort(np.unique(chosen[best], return_index=True)[1])]
    best = best[first_few(chosen[best], _CLOSELY_TRIED, references)]
    return [likeness_of(path, line, earlier[one], places[picked[one]]) for one in best]


def _ranked(picked: Ints, lines: Floats, targets: Floats, weights: Floats) -> Ints:
    """The guesses, best first by either of two measures. Equal imprints count once."""
    misses, headings = _at(picked, lines) - targets, _at(picked, _headings(lines))
    far = (np.linalg.norm(misses, axis=1).clip(max=_FARTHEST) * weights).sum(axis=1)
    # A copy's points lie on the line, though between those that can be picked.
    across = np.abs(misses[:, 0] * headings[:, 1] - misses[:, 1] * headings[:, 0])
    beside = np.average(np.log(across + _EXACT), 1, weights)
    by_far = np.unique(far, return_index=True)[1]
    return np.column_stack([by_far[beside[by_far].argsort()], by_far]).ravel()


def _first_guesses(
    path: Path, line: Floats, imprints: Floats32, references: int
) -> tuple[Ints, Floats, Floats]:
    """The likeliest imprints, each twice; their frames; and two guesses at the path's map into it.

    In its frame an imprint is as high as it is wide. Otherwise each letter of a long, flat name
    would fit its neighbour.
    """
    targets = imprints.astype(np.float64)
    shares = _TRIED_ENDS[:, :1] + (1 - _TRIED_ENDS.sum(axis=1, keepdims=True)) * ALONG
    cuts = path.at(np.interp(shares, _travelled(line[None])[0], path.index), line)
    # Setting the imprints apart lets one call interpolate them all.
    apart = 2 * np.arange(len(targets))[:, None]
    known = (_travelled(targets) + apart).ravel()
    even = np.stack([np.interp(ALONG + apart, known, targets[:, n].ravel()) for n in (0, 1)], 1)
    best, left_over = best_cuts(cuts, even)
    spread = np.square(centred(even)).sum(axis=(1, 2)) + 1e-12
    order = (left_over / spread).argsort()
    chosen = order[first_few(order, _ROUGHLY_TRIED, references, _ROUGHLY_TRIED)]
    cuts, even, alike = cuts[best[chosen]], even[chosen], np.ones((len(chosen), POINTS))
    ours, theirs = bases_of(centred(cuts)), bases_of(centred(even))
    left, _, right = np.linalg.svd(theirs @ ours.mT)
    frames, turned = affine_maps(even, theirs, alike), affine_maps(cuts, left @ right @ ours, alike)
    # Lengths can mislead, and most copies lie as their source did.
    return np.tile(chosen, 2), np.tile(frames, (2, 1, 1)), np.concatenate([turned, frames])


def _travelled(lines: Floats) -> Floats:
    """The share of each line's length behind each point, whatever affine map it has undergone."""
    steps = np.linalg.norm(np.diff(bases_of(centred(lines))), axis=1) + 1e-9
    lengths = np.pad(steps.cumsum(axis=1), ((0, 0), (1, 0)))
    shares: Floats = lengths / lengths[:, -1:]
    return shares


def _picked(lines: Floats, targets: Floats) -> Ints:
    """For each point of each target a point of its line, in order.

    Unlike in a DTW, any stretch of the line may go unused at no cost.
    """
    ours, theirs = (
        np.concatenate([one, _headings(one)], axis=1, dtype=np.float32) for one in (lines, targets)
    )
    totals = np.empty((theirs.shape[2], ours.shape[2]), np.float32)
    picked = np.empty((len(ours), len(totals)), np.int64)
    for line, target, points in zip(ours, theirs, picked, strict=True):
        _pick(line, target, totals, points)
    return picked


def _at(picked: Ints, lines: Floats) -> Floats:
    return np.take_along_axis(lines, picked[:, None], 2)


@compiled
def _pick(line: Floats32, target: Floats32, totals: Floats32, picked: Ints) -> None:
    """Both have rows of x, y and the heading's two parts. Fills ``picked``."""
    points, places = totals.shape
    for i in range(points):
        row, x, y, u, v = totals[i], target[0, i], target[1, i], target[2, i], target[3, i]
        for j in range(places):
            across, up = x - line[0, j], y - line[1, j]
            distance = min(np.sqrt(across * across + up * up), _FARTHEST)
            row[j] = distance - _WRONG_WAY * (u * line[2, j] + v * line[3, j])
        if i:
            before, least = totals[i - 1], np.float32(np.inf)
            for j in range(places):
                row[j] += min(before[j] + _STANDSTILL, least)
                least = min(least, before[j])
    last = places
    for i in range(points - 1, -1, -1):
        row, picked[i] = totals[i], last
        least = row[last] + _STANDSTILL if last < places else np.float32(np.inf)
        for j in range(last - 1, -1, -1):
            if row[j] <= least:
                picked[i], least = j, row[j]
        last = picked[i]


def _headings(lines: Floats) -> Floats:
    steps = np.gradient(lines, axis=-1)
    headings: Floats = steps / (np.linalg.norm(steps, axis=-2, keepdims=True) + 1e-9)
    return headings
