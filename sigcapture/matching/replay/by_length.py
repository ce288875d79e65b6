"""Laying a path over an imprint by its length, so that no change to a copy's clock hides it.

This finds the likeliest imprints, and roughly where on the path each of their points lies.
``bending`` then fits those places exactly.
"""

from itertools import pairwise, product

import numpy as np

from sigcapture.matching.replay.bending import affine_maps, homogeneous, likeness_of, weights_of
from sigcapture.matching.replay.path import (
    ALONG,
    END,
    POINTS,
    Likeness,
    Path,
    bases_of,
    best_cuts,
    centred,
)
from sigcapture.model.arrays import Floats, Floats32, Ints

# A copy leaves about 0.0003 of the diagonal, and no signer of SVC2004 less than 0.0025.
_COPY_GAP, _NEAR_GAP = 0.0011, 0.0017
# A copy leaves about 0.004 of the pressure's variation, and few signers less than 0.06.
_COPY_PRESSURE, _NEAR_PRESSURE = 0.028, 0.04

# Shares of the path's length that an imprint leaves out. A copy may stop before the imprint does.
_TRIED_ENDS = np.array(list(product(np.linspace(0, 0.2, 14), np.linspace(-0.16, 0.2, 25))))
_ROUGHLY_TRIED, _CLOSELY_TRIED = 12, 2
_DENSE_POINTS = 3 * POINTS
# What picking a point may cost, in a frame where the ink's deviation is 0.1.
_FARTHEST, _WRONG_WAY, _STANDSTILL = 0.06, 0.05, 0.01


def is_copy(likeness: Likeness) -> bool:
    """Software that redraws the path tends to keep the pressure, which no hand does."""
    gap, pressure_gap = likeness
    if pressure_gap is None:
        return gap < _NEAR_GAP
    is_near = gap < _NEAR_GAP and pressure_gap < _NEAR_PRESSURE
    return is_near or gap < _COPY_GAP or pressure_gap < _COPY_PRESSURE


def nearest(path: Path, imprints: Floats32) -> list[Likeness]:
    if not len(imprints):
        return []
    line = path.smoothed(path.ends(np.array([[END, END]]))[0])[:2]
    chosen, frames, maps = _first_guesses(path, line, imprints[:, :2].astype(np.float64))
    earlier = imprints[chosen].astype(np.float64)
    targets = frames @ homogeneous(earlier[:, :2])
    places = np.linspace(0, path.index[-1], _DENSE_POINTS)
    dense, weights = homogeneous(path.at(places, line)), weights_of(targets)
    picked, distances = _picked(maps @ dense, targets)
    trust = weights / (distances + np.median(distances, axis=1, keepdims=True) + 1e-6) ** 2
    maps = affine_maps(dense[:2, picked].swapaxes(0, 1), targets, trust)
    picked, distances = _picked(maps @ dense, targets)
    best = (distances * weights).sum(axis=1).argsort()
    best = best[np.sort(np.unique(chosen[best], return_index=True)[1])][:_CLOSELY_TRIED]
    return [likeness_of(path, line, earlier[one], places[picked[one]]) for one in best]


def _first_guesses(path: Path, line: Floats, targets: Floats) -> tuple[Ints, Floats, Floats]:
    """The likeliest imprints, each twice; their frames; and two guesses at the path's map into it.

    In its frame an imprint is as high as it is wide. Otherwise each letter of a long, flat name
    would fit its neighbour.
    """
    shares = _TRIED_ENDS[:, :1] + (1 - _TRIED_ENDS.sum(axis=1, keepdims=True)) * ALONG
    cuts = path.at(np.interp(shares, _travelled(line[None])[0], path.index), line)
    # Setting the imprints apart lets one call interpolate them all.
    apart = 2 * np.arange(len(targets))[:, None]
    known = (_travelled(targets) + apart).ravel()
    even = np.stack([np.interp(ALONG + apart, known, targets[:, n].ravel()) for n in (0, 1)], 1)
    best, left_over = best_cuts(cuts, even)
    spread = np.square(centred(even)).sum(axis=(1, 2)) + 1e-12
    chosen = (left_over / spread).argsort()[:_ROUGHLY_TRIED]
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


def _picked(lines: Floats, targets: Floats) -> tuple[Ints, Floats]:
    """For each point of each target a point of its line, in order; and their distances.

    Unlike in a DTW, any stretch of the line may go unused at no cost.
    """
    ours, theirs = lines.astype(np.float32), targets.astype(np.float32)
    across, up = (theirs[:, n].T[:, :, None] - ours[:, n] for n in (0, 1))
    distances = np.minimum(np.sqrt(across * across + up * up), _FARTHEST)
    totals = distances - _WRONG_WAY * (_headings(theirs).mT @ _headings(ours)).swapaxes(0, 1)
    for before, row in pairwise(totals):
        stay = before + _STANDSTILL
        np.minimum(stay[:, 1:], np.minimum.accumulate(before, axis=1)[:, :-1], out=stay[:, 1:])
        row += stay
    picked, places = [totals[-1].argmin(axis=1)], np.arange(lines.shape[-1])
    for row in totals[-2::-1]:
        ahead = places - picked[-1][:, None]
        picked.append(np.where(ahead > 0, np.inf, row + _STANDSTILL * (ahead == 0)).argmin(axis=1))
    points = np.array(picked[::-1])
    return points.T, np.take_along_axis(distances, points[..., None], 2)[..., 0].T.astype(float)


def _headings(lines: Floats32) -> Floats32:
    steps = np.gradient(lines, axis=-1)
    headings: Floats32 = steps / (np.linalg.norm(steps, axis=-2, keepdims=True) + 1e-9)
    return headings
