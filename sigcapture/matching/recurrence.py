"""The one DTW recurrence. Importing this loads numba, so use it through ``dtw``.

The table of least costs is filled in strips of ``LANES`` rows. Within a strip, lane k runs k
columns behind lane 0, so the cells of one step do not depend on each other, and a single pair of
sequences keeps every lane busy.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigcapture.kinematics.compiled import compiled
from sigcapture.matching.dtw import LANES
from sigcapture.matching.lanes import filled, least, load, magnitude, shifted, store
from sigcapture.model.arrays import Ints


@compiled
def warp(
    rows: NDArray[Any],
    columns: NDArray[Any],
    channels: int,
    squared: bool,
    penalty: float,
    edge: NDArray[Any],
    table: NDArray[Any],
) -> float:
    """The least total cost. Sequences are laid out by ``dtw.Series``.

    ``edge`` is room for one row. ``table`` has room for every strip if the path is wanted, and
    otherwise for one.
    """
    height, width = rows.shape[1] - 2 * LANES, columns.shape[1] - 2 * LANES
    steps = width + LANES - 1
    keep = len(table) > steps * LANES
    off_diagonal = filled(table, penalty)
    for column in range(steps):
        edge[column] = np.inf
    start = 0
    for top in range(0, height, LANES):
        start = top * steps if keep else 0
        left = filled(table, np.inf)
        diagonal = shifted(left, 0.0 if top == 0 else np.inf)
        for step in range(steps):
            cost = filled(table, 0.0)
            for channel in range(channels):
                gap = load(rows, channel * rows.shape[1] + LANES + top) - load(
                    columns, channel * columns.shape[1] + LANES + width - 1 - step
                )
                cost = cost + (gap * gap if squared else magnitude(gap))
            above = shifted(left, edge[step])
            left = least(least(above, left) + (cost + off_diagonal), diagonal + cost)
            diagonal = above
            store(table, start + step * LANES, left)
        for column in range(width):
            edge[column] = table[start + (column + LANES) * LANES - 1]
    lane = (height - 1) % LANES
    total: float = table[start + (width - 1 + lane) * LANES + lane]
    return total


@compiled
def walk_back(table: NDArray[Any], height: int, width: int, penalty: float, path: Ints) -> int:
    """Writes the cheapest path into the end of ``path``, and returns where it starts."""
    steps = width + LANES - 1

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
