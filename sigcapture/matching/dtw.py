"""Dynamic time warping between sequences of points."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.errors import InputError, LimitError

MARGIN = 36
"""Lanes that run past either end of a sequence read this; no cell of the table depends on it."""

MAX_PATH_CELLS = 50_000_000
"""A path needs the whole table, at eight bytes a cell. A distance alone does not."""

_TOLERANCE, _ROUNDING = 5e-5, 2.0**-24
# Below this, squares underflow in single precision.
_SMALLEST_SOUND = 1e-25


class Cost(StrEnum):
    """What matching one point to another costs, summed over the channels."""

    SQUARED = "squared"
    ABSOLUTE = "absolute"


class Series:
    """A sequence of shape (n, d), laid out once for any number of comparisons."""

    __slots__ = ("backwards", "forwards")

    def __init__(self, points: ArrayLike, dtype: DTypeLike = np.float32) -> None:
        values = _checked(points, "the sequence")
        self.forwards = _padded(values, dtype)
        self.backwards = _padded(values[::-1], dtype)

    def __len__(self) -> int:
        return int(self.forwards.shape[1]) - 2 * MARGIN

    @property
    def channels(self) -> NDArray[Any]:
        """The values, of shape (d, n)."""
        return self.forwards[:, MARGIN:-MARGIN]


@dataclass(frozen=True, slots=True, eq=False)
class Warp:
    """The cheapest path: point ``first[k]`` of one sequence meets ``second[k]`` of the other."""

    distance: float
    first: Ints
    second: Ints


def distance(a: Series, b: Series, cost: Cost = Cost.SQUARED, penalty: float = 0.0) -> float:
    """The least total cost over all paths. A step that is not diagonal costs ``penalty`` more."""
    return _fill(a.forwards, b.backwards, cost, penalty)[0]


def warp(a: Series, b: Series, cost: Cost = Cost.SQUARED, penalty: float = 0.0) -> Warp:
    """As ``distance``, with the path."""
    height, width = len(a), len(b)
    if height * width > MAX_PATH_CELLS:
        raise LimitError(f"{height:,} by {width:,} points are past the limit of {MAX_PATH_CELLS:,}")
    total, steps, table = _fill(a.forwards, b.backwards, cost, penalty, kept_rows=height)
    path = np.empty((2, height + width), np.int64)
    start = _kernels().walk_back(table, height, width, steps, float(penalty), path)
    return Warp(total, path[0, start:], path[1, start:])


def distance_matrix(a: Iterable[ArrayLike], b: Iterable[ArrayLike]) -> Floats:
    """The least sum of squared Euclidean costs between each (n, d) array of ``a`` and of ``b``.

    Runs on one thread. Each result is within one part in 10,000 of the exact one.
    """
    rows = [_checked(points, f"a[{index}]") for index, points in enumerate(a)]
    columns = [_checked(points, f"b[{index}]") for index, points in enumerate(b)]
    if len(widths := {points.shape[1] for points in rows + columns}) > 1:
        raise InputError(f"the sequences differ in their number of channels: {sorted(widths)}")
    found = np.empty((len(rows), len(columns)))
    if not found.size:
        return found
    # Single precision is twice as fast, and a common offset would waste its digits.
    centre = rows[0][len(rows[0]) // 2]
    with np.errstate(over="ignore", invalid="ignore"):
        seconds = [_rounded(points[::-1] - centre) for points in columns]
        for row, points in enumerate(rows):
            first, first_reach = _rounded(points - centre)
            for column, (second, second_reach) in enumerate(seconds):
                total = _fill(first, second)[0]
                other = columns[column]
                if not _is_sound(total, len(points) + len(other), first_reach + second_reach):
                    total = _fill(_padded(points, float), _padded(other[::-1], float))[0]
                found[row, column] = total
    return found


def _rounded(points: Floats) -> tuple[NDArray[Any], float]:
    """In single precision, with a bound on any point's distance from the origin."""
    padded = _padded(points, np.float32)
    return padded, float(np.abs(padded).max()) * math.sqrt(len(padded))


def _is_sound(total: float, steps: int, reach: float) -> bool:
    """Rounding the points moves the root of any path's total by at most ``drift``."""
    drift = _ROUNDING * reach * math.sqrt(steps)
    return _SMALLEST_SOUND < total < math.inf and 2 * drift < _TOLERANCE * math.sqrt(total)


def _padded(points: Floats, dtype: DTypeLike) -> NDArray[Any]:
    padded = np.zeros((points.shape[1], len(points) + 2 * MARGIN), dtype)
    padded[:, MARGIN:-MARGIN] = points.T
    return padded


def _fill(
    rows: NDArray[Any],
    columns: NDArray[Any],
    cost: Cost = Cost.SQUARED,
    penalty: float = 0.0,
    kept_rows: int = 1,
) -> tuple[float, int, Floats]:
    if len(rows) != len(columns) or rows.dtype != columns.dtype:
        raise InputError("the sequences differ in their number of channels or their precision")
    steps, edge, table = _kernels().room_for(kept_rows, columns.shape[1] - 2 * MARGIN)
    squared = cost == Cost.SQUARED
    total = _kernels().least_total(rows, columns, squared, float(penalty), steps, edge, table)
    return total, steps, table


@cache
def _kernels() -> ModuleType:
    return import_module("sigcapture.matching.recurrence")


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
