"""Error rates, as plain functions of two score arrays. A score at or above a threshold accepts."""

import numpy as np
from numpy.typing import ArrayLike

from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError


def equal_error_rate(genuine: ArrayLike, impostor: ArrayLike) -> float:
    """The mean of the two error rates, at the lowest threshold where they are closest."""
    genuine, impostor = _sorted(genuine), _sorted(impostor)
    thresholds = np.append(np.union1d(genuine, impostor), np.inf)
    rejected = np.searchsorted(genuine, thresholds)
    accepted = len(impostor) - np.searchsorted(impostor, thresholds)
    # Whole numbers, so that rounding cannot break a tie.
    best = np.abs(rejected * len(impostor) - accepted * len(genuine)).argmin()
    return float(rejected[best] / len(genuine) + accepted[best] / len(impostor)) / 2


def threshold_for_false_accepts(impostor: ArrayLike, rate: float) -> float:
    """The lowest threshold that accepts at most ``rate`` of the impostor scores."""
    scores = _sorted(impostor)
    refused = len(scores) - _allowed(len(scores), rate)
    return float(np.nextafter(scores[refused - 1], np.inf)) if refused else -np.inf


def threshold_for_false_rejects(genuine: ArrayLike, rate: float) -> float:
    """The highest threshold that rejects at most ``rate`` of the genuine scores."""
    scores = _sorted(genuine)
    return float(np.append(scores, np.inf)[_allowed(len(scores), rate)])


def _allowed(count: int, rate: float) -> int:
    if not 0 <= rate <= 1:
        raise InputError(f"a rate is from 0 to 1, not {rate:g}")
    return int(np.count_nonzero(np.arange(1, count + 1) / count <= rate))


def _sorted(scores: ArrayLike) -> Floats:
    values = np.sort(np.asarray(scores, dtype=np.float64), axis=None)
    if not len(values) or np.isnan(values[-1]):
        raise InputError("an error rate needs at least one score, and none that is NaN")
    return values
