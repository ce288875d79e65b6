"""A signature's path in a few points, for telling quickly which reading of a recording fits."""

import numpy as np

from sigcapture.matching import dtw
from sigcapture.matching.dtw import Series
from sigcapture.model.arrays import Points

_POINTS = 96
_ALONG = np.linspace(0, 1, _POINTS + 1)


def sketch_of(path: Points) -> Series:
    """Place and heading at equal steps of length, lifts included. Time plays no part."""
    travelled = np.append(0, np.cumsum(np.abs(path[1:] - path[:-1])))
    points = np.interp(_ALONG * travelled[-1], travelled, path)
    chords = points[1:] - points[:-1]
    place = (points[1:] - points[1:].sum() / _POINTS).view(np.float64).reshape(-1, 2)
    heading = (chords / (np.abs(chords) + 1e-300)).view(np.float64).reshape(-1, 2)
    spread = np.sqrt(np.square(place).sum(axis=0) / _POINTS) + 1e-300
    return Series(np.concatenate([place / spread, heading], axis=1))


def misfit(first: Series, second: Series) -> float:
    """About 0.2 between two signatures of one signer, and over 1 between two signers."""
    return dtw.distance(first, second) / _POINTS
