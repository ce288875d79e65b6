"""The centre lines of ink, as branches that run between ends and junctions."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from sigcapture.model.arrays import Bools, Ints, Points

# A pixel's neighbours, clockwise from the one above, as (down, across).
_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_SPUR_NIBS = 1.2
_CROSSING_NIBS = 2.5


@dataclass(frozen=True, eq=False)
class Branch:
    points: Points
    """In pixels, with y up."""
    ends: tuple[int, int]
    """The nodes at its first point and at its last."""

    @property
    def length(self) -> float:
        return float(np.abs(np.diff(self.points)).sum())


def centre_lines(ink: Bools) -> tuple[list[Branch], float]:
    """With the width of the nib, in pixels."""
    thin = _thinned(np.pad(ink, 1))
    nib = float(ink.sum() / thin.sum())
    branches = _without_spurs(_branches(thin), _SPUR_NIBS * nib)
    return _with_crossings_merged(branches, _CROSSING_NIBS * nib), nib


def _removable(side: int) -> Bools:
    """For each pattern of neighbours, whether Guo and Hall's thinning drops the pixel."""
    near = np.roll((np.arange(256) >> np.arange(8)[:, None]) & 1, 4 * side, axis=0) > 0
    sides, corners = near[0::2], near[1::2]
    following = np.roll(sides, -1, axis=0)
    pieces = (~sides & (corners | following)).sum(axis=0)
    count = np.minimum((sides | corners).sum(axis=0), (corners | following).sum(axis=0))
    shielded = (near[4] | near[5] | ~near[7]) & near[6]
    removable: Bools = (pieces == 1) & (count >= 2) & (count <= 3) & ~shielded
    return removable


def _offsets(width: int) -> Ints:
    return np.array([down * width + across for down, across in _AROUND])


def _thinned(ink: Bools) -> Bools:
    flat, offsets = ink.flatten(), _offsets(ink.shape[1])
    rules = _removable(0), _removable(1)
    left, before = np.flatnonzero(flat), 0
    while len(left) != before:
        before = len(left)
        for removable in rules:
            pattern = np.packbits(flat[left[:, None] + offsets], axis=1, bitorder="little")
            goes = removable[pattern[:, 0]]
            flat[left[goes]] = False
            left = left[~goes]
    return flat.reshape(ink.shape)


def _branches(thin: Bools) -> list[Branch]:
    width, flat = thin.shape[1], thin.ravel()
    pixels = np.flatnonzero(flat)
    around = pixels[:, None] + _offsets(width)
    linked = flat[around]
    # A diagonal link that only cuts a corner would make every bend a junction.
    linked[:, 1::2] &= ~(linked[:, 0::2] | np.roll(linked[:, 0::2], -1, axis=1))
    links = {int(p): row[on].tolist() for p, row, on in zip(pixels, around, linked, strict=True)}
    is_node = np.zeros(len(flat), bool)
    is_node[pixels[linked.sum(axis=1) != 2]] = True
    labels, count = ndimage.label(is_node.reshape(thin.shape), np.ones((3, 3)))
    node = {int(pixel): int(labels.flat[pixel]) for pixel in np.flatnonzero(is_node)}
    chains = [[pixel] for pixel in node if not links[pixel]]
    # Whatever is left after the nodes is a closed loop, which gets a node at its top.
    for first in [*node, *links]:
        if links[first]:
            node.setdefault(first, count + 1 + first)
        while links[first]:
            chain = [first]
            while len(chain) == 1 or chain[-1] not in node:
                chain.append(links[chain[-1]].pop())
                links[chain[-1]].remove(chain[-2])
            chains.append(chain)
    branches = []
    for chain in chains:
        down, across = np.divmod(chain, width)
        branches.append(Branch(across - 1 - 1j * (down - 1), (node[chain[0]], node[chain[-1]])))
    return branches


def _degrees(branches: list[Branch]) -> Counter[int]:
    return Counter(end for branch in branches for end in branch.ends)


def _without_spurs(branches: list[Branch], shortest: float) -> list[Branch]:
    """Thinning leaves whiskers and tiny loops at junctions. A dot on its own is neither."""
    degree = _degrees(branches)
    kept = []
    for branch in branches:
        few, many = sorted(degree[end] for end in branch.ends)
        is_loop = branch.ends[0] == branch.ends[1]
        if branch.length < shortest and many > 2 and (few == 1 or is_loop):
            degree.subtract(branch.ends)
        else:
            kept.append(branch)
    return kept


def _with_crossings_merged(branches: list[Branch], shortest: float) -> list[Branch]:
    """Two lines that cross at a slant thin to two forks, with a short branch between them."""
    degree = _degrees(branches)
    merged_into: dict[int, int] = {}

    def home(node: int) -> int:
        while node in merged_into:
            node = merged_into[node]
        return node

    kept = []
    for branch in sorted(branches, key=lambda branch: branch.length):
        first, last = map(home, branch.ends)
        few, many = sorted((degree[first], degree[last]))
        # Junctions that have grown merge only if they touch, or small letters would melt away.
        reach = shortest if many == 3 else shortest / 4
        if branch.length < reach and first != last and few > 2:
            merged_into[last] = first
            degree[first] += degree[last] - 2
        else:
            kept.append(branch)
    return [replace(one, ends=(home(one.ends[0]), home(one.ends[1]))) for one in kept]
