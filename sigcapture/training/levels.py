"""How much of the target each level gives away."""

from collections.abc import Iterable

from sigcapture.model.take import Level

LEAST_TO_MOST = (
    Level.RANDOM,
    Level.BLIND,
    Level.STATIC_TRAINED,
    Level.STATIC_BLUEPRINT,
    # Made from the picture alone, so it holds nothing of the true movement.
    Level.REGAINED,
    Level.DYNAMIC_TRAINED,
    Level.DYNAMIC_BLUEPRINT,
)


def rank(level: Level) -> int:
    return LEAST_TO_MOST.index(level)


def highest(levels: Iterable[Level]) -> Level:
    return max(levels, key=rank, default=Level.RANDOM)


def shows_shape(level: Level) -> bool:
    return rank(level) >= rank(Level.STATIC_TRAINED)


def shows_dynamics(level: Level) -> bool:
    """The true ones: order, speed, pressure and the path in the air."""
    return rank(level) >= rank(Level.DYNAMIC_TRAINED)
