"""Dynamic time warping between sequences of points."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from sigcapture.model.arrays import Bools, Floats, Ints
from sigcapture.model.errors import InputError, LimitError

LANES = 32
"""Rows of the table that are filled at once."""

MAX_PATH_CELLS = 100_000_000
"""A path needs the whole table, at four bytes a cell. A distance alone does not."""

_TOLERANCE = 5e-5


class Cost(StrEnum):
    """What matching one point to another costs, summed over the channels."""

    SQUARED = "squared"
    ABSOLUTE = "absolute"


class Series:
    """A sequence of shape (n, d), laid out once for any number of comparisons."""

    __slots__ = ("backwards", "forwards")

    def __init__(self, points: ArrayLike, dtype: DTypeLike = np.float32) -> None:
        values = _checked(points, "the sequence")
        # Lanes that run past either end read the margins; no cell of the table depends on them.
        self.forwards = np.zeros((values.shape[1], len(values) + 2 * LANES), dtype)
        self.forwards[:, LANES:-LANES] = values.T
        self.backwards = self.forwards[:, ::-1].copy()

    def __len__(self) -> int:
        return self.forwards.shape[1] - 2 * LANES

    @property
    def channels(self) -> NDArray[Any]:
        """The values, of shape (d, n)."""
        return self.forwards[:, LANES:-LANES]


@dataclass(frozen=True, slots=True, eq=False)
class Warp:
    """The cheapest path: point ``first[k]`` of one sequence meets ``second[k]`` of the other."""

    distance: float
    first: Ints
    second: Ints


def distance(a: Series, b: Series, cost: Cost = Cost.SQUARED, penalty: float = 0.0) -> float:
    """The least total cost over all paths. A step that is not diagonal costs ``penalty`` more."""
    return _fill(a, b, cost, penalty, strips=1)[0]


def warp(a: Series, b: Series, cost: Cost = Cost.SQUARED, penalty: float = 0.0) -> Warp:
    """As ``distance``, with the path."""
    from sigcapture.matching.recurrence import walk_back

    height, width = len(a), len(b)
    if height * width > MAX_PATH_CELLS:
        raise LimitError(f"{height:,} by {width:,} points are past the limit of {MAX_PATH_CELLS:,}")
    total, table = _fill(a, b, cost, penalty, strips=-(-height // LANES))
    path = np.empty((2, height + width), np.int64)
    start = walk_back(table, height, width, float(penalty), path)
    return Warp(total, path[0, start:], path[1, start:])


def distance_matrix(a: Iterable[ArrayLike], b: Iterable[ArrayLike]) -> Floats:
    """The least sum of squared Euclidean costs between each (n, d) array of ``a`` and of ``b``.

    Runs on one thread. Each result is within one part in 10,000 of the exact one.
    """
    rows = [_checked(points, f"a[{index}]") for index, points in enumerate(a)]
    columns = [_checked(points, f"b[{index}]") for index, points in enumerate(b)]
    if len(widths := {points.shape[1] for points in rows + columns}) > 1:
        raise InputError(f"the sequences differ in their number of channels: {sorted(widths)}")
    if not rows or not columns:
        return np.empty((len(rows), len(columns)))
    centre = np.median([points[len(points) // 2] for points in rows + columns], axis=0)
    with np.errstate(over="ignore", invalid="ignore"):
        seconds = [Series(points - centre) for points in columns]
        firsts = (Series(points - centre) for points in rows)
        found = np.array([[distance(first, second) for second in seconds] for first in firsts])
        doubtful = _doubtful(found, _sizes(rows, centre), _sizes(columns, centre))
    for row, column in np.argwhere(doubtful):
        found[row, column] = distance(Series(rows[row], float), Series(columns[column], float))
    return found


def _sizes(sequences: list[Floats], centre: Floats) -> Floats:
    """Each sequence's length, and its greatest distance from the centre."""
    reach = [np.sqrt(np.square(points - centre).sum(axis=1).max()) for points in sequences]
    return np.array([[len(points) for points in sequences], reach])


def _doubtful(found: Floats, rows: Floats, columns: Floats) -> Bools:
    """Where single precision may have been too little, by a bound on its two kinds of error."""
    steps, reach = rows[:, :, None] + columns[:, None, :]
    rounding = np.finfo(np.float32).eps / 2
    # Rounded inputs move the root of the total; rounded sums move it by a share for each step.
    error = 2 * rounding * reach * np.sqrt(steps * found) + rounding * steps * found
    sound: Bools = (error < _TOLERANCE * found) & (found > 1e-25)
    return ~sound


def _fill(
    a: Series, b: Series, cost: Cost, penalty: float, strips: int
) -> tuple[float, NDArray[Any]]:
    from sigcapture.matching import recurrence

    rows, columns = a.forwards, b.backwards
    if len(rows) != len(columns) or rows.dtype != columns.dtype:
        raise InputError("the sequences differ in their number of channels or their precision")
    steps = columns.shape[1] - LANES - 1
    edge, table = np.empty(steps, rows.dtype), np.empty(strips * steps * LANES, rows.dtype)
    squared = cost == Cost.SQUARED
    return recurrence.warp(rows, columns, len(rows), squared, float(penalty), edge, table), table


def _checked(points: ArrayLike, name: str) -> Floats:
    try:
        values = np.asarray(points).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of real numbers") from error
    if values.ndim != 2 or not values.size:
        raise InputError(f"{name} must have a shape (n, d) with no zero, but has {values.shape}")
    if not np.isfinite(values).all():
        raise InputError(f"{name} holds a value that is not a finite number")
    return values
