"""The one DTW recurrence. Importing this loads numba, so use it through ``dtw``.

The table of least costs is filled in strips of ``LANES`` rows. Within a strip, lane k runs k
columns behind lane 0, so the cells of one step do not depend on each other, and a single pair of
sequences keeps every lane busy.

numba's cache watches only this file. Touch it after changing ``lanes`` or ``dtw.MARGIN``.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigcapture.kinematics.compiled import compiled
from sigcapture.matching.dtw import MARGIN
from sigcapture.matching.lanes import (
    LANES,
    WIDE,
    doubled,
    filled,
    least,
    load,
    magnitude,
    shifted,
    store,
)
from sigcapture.model.arrays import Floats, Ints

_BATCH = 4


def room_for(height: int, width: int) -> tuple[int, Floats, Floats]:
    """The steps of a strip, room for one row, and room for the strips of that many rows."""
    steps = -(-(width + LANES - 1) // _BATCH) * _BATCH
    return steps, np.empty(steps), np.empty(-(-height // LANES) * LANES * steps)


@compiled
def least_total(
    rows: NDArray[Any],
    columns: NDArray[Any],
    squared: bool,
    penalty: float,
    steps: int,
    edge: Floats,
    table: Floats,
) -> float:
    """Sequences are laid out by ``dtw.Series``. Costs have their precision; totals are doubles.

    The last three arguments come from ``room_for``: every row for a path, and otherwise one.
    """
    height, width = rows.shape[1] - 2 * MARGIN, columns.shape[1] - 2 * MARGIN
    keep = len(table) > steps * LANES
    off_diagonal = filled(table, penalty)

    def plus_cost(cost: Any, gap: Any) -> Any:
        return cost + (gap * gap if squared else magnitude(gap))

    def moved_on(other: Any, channel: int, at: int) -> Any:
        # Only the widest processors shift lanes faster than they load them.
        if WIDE:
            return shifted(other, columns[channel, np.uint64(at)])
        return load(columns, channel * columns.shape[1] + at)

    for column in range(steps):
        edge[column] = np.inf
    start = 0
    for top in range(0, height, LANES):
        start = top * steps if keep else 0
        left = filled(table, np.inf)
        diagonal = shifted(left, 0.0 if top == 0 else np.inf)
        for first in range(0, steps, _BATCH):
            # Loading is what takes the time, so the steps of a batch share their loads.
            a = b = c = d = filled(rows, 0.0)
            at = MARGIN + width - 1 - first
            for channel in range(rows.shape[0]):
                own = load(rows, channel * rows.shape[1] + MARGIN + top)
                other = load(columns, channel * columns.shape[1] + at)
                a = plus_cost(a, own - other)
                other = moved_on(other, channel, at - 1)
                b = plus_cost(b, own - other)
                other = moved_on(other, channel, at - 2)
                c = plus_cost(c, own - other)
                d = plus_cost(d, own - moved_on(other, channel, at - 3))
            step = first
            for cost in (doubled(a), doubled(b), doubled(c), doubled(d)):
                above = shifted(left, edge[step])
                left = least(least(above, left) + (cost + off_diagonal), diagonal + cost)
                diagonal = above
                store(table, start + step * LANES, left)
                step += 1
        for column in range(width):
            edge[column] = table[start + (column + LANES) * LANES - 1]
    lane = (height - 1) % LANES
    total: float = table[start + (width - 1 + lane) * LANES + lane]
    return total


@compiled
def walk_back(
    table: Floats, height: int, width: int, steps: int, penalty: float, path: Ints
) -> int:
    """Writes the cheapest path into the end of ``path``, and returns where it starts."""

    def total(row: int, column: int) -> Any:
        lane = row % LANES
        return table[(row - lane) * steps + (column + lane) * LANES + lane]

    row, column, place = height - 1, width - 1, path.shape[1] - 1
    while row or column:
        path[0, place], path[1, place] = row, column
        place -= 1
        if row == 0 or column == 0:
            row, column = row - (row > 0), column - (column > 0)
            continue
        above, left = total(row - 1, column), total(row, column - 1)
        diagonal = total(row - 1, column - 1) - penalty
        if diagonal <= above and diagonal <= left:
            row, column = row - 1, column - 1
        elif above <= left:
            row -= 1
        else:
            column -= 1
    path[0, place], path[1, place] = 0, 0
    return int(place)
