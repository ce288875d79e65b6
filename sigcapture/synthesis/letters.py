"""Cursive letters as the points that a hand aims for, in heights of a small letter."""

from typing import NamedTuple


class Aim(NamedTuple):
    advance: float
    """Rightwards from the point before."""
    height: float
    """Above the baseline."""
    bend: float
    """Radians that the path turns on the way there, anticlockwise."""
    touching: bool = True


def _letter(*aims: tuple[float, float, float]) -> tuple[Aim, ...]:
    return tuple(Aim(*aim) for aim in aims)


_BOWL = (1.2, 1.1, -1.0), (-0.8, -0.1, 2.2), (0.8, 1.0, 1.0)

SMALL = (
    _letter(*_BOWL, (0.1, 0, 0.7)),
    _letter(*_BOWL, (0.0, 0.7, 1.5)),
    _letter(*_BOWL[:2], (1.0, 2.6, 0.8), (-0.1, 0, 0.7)),
    _letter(*_BOWL, (-0.6, -2.0, -1.2), (0.5, 0, -1.3)),
    _letter((1.0, 1.1, 1.3), (-0.3, 0, 2.0)),
    _letter((1.1, 2.7, 1.0), (-0.4, 0, 1.0)),
    _letter((1.1, 2.6, 1.0), (-0.6, 0, 0.5), (0.7, 1.1, -0.9), (0.2, 0, 0.1)),
    _letter((0.7, 1.1, 0.8), (0.1, 0, 0.7)),
    _letter((0.7, 1.1, 0.8), (0.1, 0, 0.7), (0.7, 1.1, 0.9), (0.1, 0, 0.7)),
    _letter((0.7, 1.1, -0.2), (0.0, 0, -0.7), (0.8, 1.1, -0.9), (0.2, 0, 0.1)),
    _letter((0.7, 1.2, 0.6), (0.6, 0.9, 0.9), (0.1, 0, 0.9)),
    _letter((0.8, 1.3, 0.6), (0.3, 0, -1.4), (-0.5, 0.1, -0.8)),
    _letter((0.7, 1.1, 0.8), (-0.5, -2.0, -1.0), (0.7, 0, -1.2)),
)

# A capital's first aim is where the pen comes down.
CAPITALS = (
    _letter((0, 0, 0), (1.8, 3.4, 0.4), (0.4, -0.2, 0.2), (-1.6, 1.3, 1.2), (2.0, 0.8, -0.3)),
    _letter((1.6, 2.4, 0), (0.4, 3.4, 1.8), (-1.9, 0.9, 1.5), (1.2, -0.1, 1.6)),
    _letter((0, 0, 0), (0.9, 3.3, 0.3), (0.3, 0.4, 0.2), (1.2, 3.2, -0.2), (0.2, -0.1, 0.4)),
    _letter((0, 0.3, 0), (2.2, 3.5, 1.2), (-0.6, 2.2, 2.2), (0.4, 0, -1.6), (-1.3, 0.7, -1.2)),
    _letter((0.6, 3, 0), (-0.4, -0.2, 0), (1.2, 3.5, -1.3), (-0.6, 1.4, -2.6), (1.4, 0, 0.5)),
    _letter((0.5, 2, 0), (1.4, 3.5, 1.8), (-1.8, -0.1, -0.2), (0.1, 0.5, -2), (2.0, -0.2, 0.6)),
    _letter((1, 0.2, 0), (0.4, 3.5, -1.6), (-0.7, -2.0, -0.9), (0.9, 0.2, -1.6)),
    _letter((2, 3.2, 0), (-1.9, 0.6, 2.2), (2.0, 1.7, 1.8), (-0.7, -1.9, -0.9), (0.8, 0, -1.4)),
)
