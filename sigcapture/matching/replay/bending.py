"""Fitting a path to an imprint on a clock that may bend smoothly, and measuring what is left."""

import numpy as np

from sigcapture.kinematics.series import running_mean, smooth
from sigcapture.kinematics.trace import RATE
from sigcapture.matching.replay.path import (
    LEAST_SMOOTHING,
    MOVING,
    POINTS,
    Likeness,
    Path,
    weights_of,
)
from sigcapture.model.arrays import Floats

_PATH_ROUNDS, _PRESSURE_ROUNDS = 6, 4
_STIFFNESS = 12.0
_BENDS = np.diff(np.eye(POINTS), 2, axis=0)
_BENDS_IN_PLACE = np.pad(_BENDS.T, ((0, 0), (1, 1)))
_AIR_WEIGHT = 0.1
_LEAST_COVER = 0.5
_ENOUGH_HALF_TURNS = 6
# The imprint's clock, in finer steps and with a margin for smoothing.
_MARGIN, _FINER = 7, 3
_FINE: Floats = np.arange(-_MARGIN * _FINER, (POINTS - 1 + _MARGIN) * _FINER + 1) / _FINER
_KNOTS: Floats = np.concatenate([_FINE[:1], np.arange(POINTS), _FINE[-1:]])


def likeness_of(path: Path, line: Floats, earlier: Floats, places: Floats) -> Likeness:
    """``places`` are roughly where the imprint's points lie, and ``line`` is the path, smoothed.

    The gap is the middle one, so a copy is also known where a part of it is missing or changed.
    """
    target, weights, trust = earlier[:2], weights_of(earlier[:2]), np.ones(POINTS)
    for _ in range(_PATH_ROUNDS):
        step = _step(places)
        points = _as_imprint(path, places, step, path.channels[:2])
        # The second differences make up for smoothing that was a little wider or narrower.
        points = np.vstack([points, points @ _BENDS_IN_PLACE])
        inked = _AIR_WEIGHT + _contact(path, places)
        mapping = affine_maps(points, target, weights * inked * trust)
        misses = target - mapping @ homogeneous(points)
        distances = np.hypot(*misses)
        gap = _middle(distances, weights * inked)
        trust = _trust(distances, gap)
        slopes = mapping[:, :2] @ _slopes(path, places, line[:2])
        firmness = gap * _firmness(weights, inked)
        places = _moved(places, step, slopes, misses, inked * trust, firmness)
    if np.ptp(places.clip(0, path.index[-1])) < _LEAST_COVER * path.index[-1]:
        return Likeness(1.0, None)
    # On the path's own scale too, since a map that flattens it would fit it to almost anything.
    own_gap = _middle(np.hypot(*np.linalg.pinv(mapping[:, :2]) @ misses), weights * inked)
    pressure_gap = _pressure_gap(path, line[2:], earlier[2], places, weights)
    ease = _ease(target, weights)
    return Likeness(max(gap, own_gap) * ease, pressure_gap and pressure_gap * ease)


def affine_maps(sources: Floats, targets: Floats, weights: Floats) -> Floats:
    """Those that bring the ``homogeneous`` sources nearest to their targets."""
    points = homogeneous(sources)
    weighted = points * (weights / weights.sum(axis=-1, keepdims=True))[..., None, :]
    spread = weighted @ points.mT + 1e-12 * np.eye(points.shape[-2])
    maps: Floats = np.linalg.solve(spread, weighted @ targets.mT).mT
    return maps


def homogeneous(points: Floats) -> Floats:
    """With a row of ones, so that a matrix can also shift them."""
    return np.concatenate([points, np.ones_like(points[..., :1, :])], axis=-2)


def _ease(target: Floats, weights: Floats) -> float:
    """From 1 up. A path with few turns is fitted closely by the same hand's next one too."""
    steps = np.diff(target[0] + 1j * target[1])[weights[1:] > MOVING]
    half_turns = np.abs(np.angle(steps[1:] * steps[:-1].conj())).sum() / np.pi
    return float(_ENOUGH_HALF_TURNS / np.clip(half_turns, 2, _ENOUGH_HALF_TURNS))


def _pressure_gap(
    path: Path, line: Floats, felt: Floats, places: Floats, weights: Floats
) -> float | None:
    """Away from lifts, standstills and the sensor's ceiling, and whatever its scale."""
    inside = (running_mean(_contact(path, places), 1) > 0.99) & (weights > MOVING)
    inside &= felt < felt.max() - 0.02 * np.ptp(felt)
    if inside.sum() < POINTS / 3 or not (felt[inside].std() and path.channels[2].std()):
        return None
    trust, firmness = np.ones(POINTS), _firmness(weights, _AIR_WEIGHT + _contact(path, places))
    for _ in range(_PRESSURE_ROUNDS):
        step = _step(places)
        pressure = _as_imprint(path, places, step, path.channels[2:])
        mapping = affine_maps(pressure, felt[None], inside * trust)
        misses = felt - mapping @ homogeneous(pressure)
        gap = float(np.median(np.abs(misses[0, inside])))
        trust = _trust(misses[0], gap)
        slopes = mapping[0, 0] * _slopes(path, places, line)
        places = _moved(places, step, slopes, misses, inside * trust, gap * firmness)
    return float(np.abs(misses[0, inside]).mean() / felt[inside].std())


def _contact(path: Path, places: Floats) -> Floats:
    """Zero past the path's end, where a copy that stops early has nothing to compare."""
    contact: Floats = np.interp(places, path.index[:-1], path.contact[:-1], right=0)
    return contact


def _slopes(path: Path, places: Floats, line: Floats) -> Floats:
    return path.at(places + 0.5, line) - path.at(places - 0.5, line)


def _as_imprint(path: Path, places: Floats, step: float, channels: Floats) -> Floats:
    """The channels at these places, smoothed as they would be on the imprint's own clock."""
    knots = np.concatenate([places[:1] - _MARGIN * step, places, places[-1:] + _MARGIN * step])
    fine = path.at(np.interp(_FINE, _KNOTS, knots), channels)
    width = _FINER * min(max(LEAST_SMOOTHING * RATE / step, 1), POINTS) / RATE
    inner = slice(_MARGIN * _FINER, -_MARGIN * _FINER, _FINER)
    return np.array([smooth(values, width)[inner] for values in fine])


def _firmness(weights: Floats, inked: Floats) -> Floats:
    """The clock may jump in a lift, and where the pen stood still: pauses are forgiven there."""
    firmness: Floats = _STIFFNESS * (np.minimum(3 * weights, 1) * inked)[1:-1]
    return firmness


def _moved(
    places: Floats, step: float, slopes: Floats, misses: Floats, trust: Floats, firmness: Floats
) -> Floats:
    """One step of Gauss and Newton's method, with a cost for bending the clock."""
    bending = _BENDS.T * (firmness / step) ** 2 @ _BENDS
    system = np.diag(trust * np.square(slopes).sum(axis=0) + 1e-9) + bending
    change = np.linalg.solve(system, trust * (slopes * misses).sum(axis=0) - bending @ places)
    moved: Floats = places + change.clip(-step, step)
    return moved


def _step(places: Floats) -> float:
    """From one point of the imprint to the next, standstills aside."""
    steps = np.sort(np.diff(places))
    brisk = max(steps[len(steps) * 3 // 4], 1e-3)
    return float(np.append(steps[steps > 0.4 * brisk], brisk).mean())


def _trust(misses: Floats, gap: float) -> Floats:
    return 1 / (1 + (misses / (2 * gap + 1e-5)) ** 2)


def _middle(values: Floats, weights: Floats) -> float:
    order = values.argsort()
    totals = weights[order].cumsum()
    return float(values[order[np.searchsorted(totals, totals[-1] / 2)]])
