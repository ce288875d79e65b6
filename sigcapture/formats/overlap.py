"""Whether pieces of ink were written in one place, and so are not the parts of one signature."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from sigcapture.model.arrays import Floats


def share_a_box(pieces: Iterable[Floats]) -> bool:
    """Whether most lie half over the one before. Each is a row of x and a row of y."""
    inks = (each.clip(-1e12, 1e12) for each in pieces if each.size)
    boxes = [(each.min(axis=1), each.max(axis=1)) for each in inks]
    covers = [
        (np.minimum(top, other_top) - np.maximum(low, other_low))
        >= np.minimum(top - low, other_top - other_low) / 2
        for (low, top), (other_low, other_top) in pairwise(boxes)
    ]
    return sum(bool(each.all()) for each in covers) > len(covers) / 2
