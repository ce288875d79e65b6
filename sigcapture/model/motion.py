"""What positions say about time: a hand moves smoothly, so a wrong time step shows as a jerk."""

import numpy as np

from sigcapture.model.arrays import Bools, Floats

_NOISE_STEPS = 13


def roughness(x: Floats, y: Floats, t: Floats, joined: Bools) -> float:
    """How much the velocity jumps about, over the steps that are ``joined``."""
    velocity = np.diff((x, y)) / np.diff(t)
    jerks = np.hypot(*np.diff(velocity, 2))
    return float(jerks[joined[:-2] & joined[1:-1] & joined[2:]].sum())


def signs_of_loss(x: Floats, y: Floats, slots: Floats, joined: Bools) -> Floats:
    """For each step, how much better it fits its neighbours if it lasted one more period.

    The unit is the misfit that is usual nearby, so a slow or shaky stretch says little either way.
    """
    moves = np.diff((x, y)) * joined
    velocity = np.pad(moves / slots, ((0, 0), (1, 1)))
    known = np.pad(joined, 1).astype(np.float64)
    expected = (velocity[:, :-2] + velocity[:, 2:]) / np.maximum(known[:-2] + known[2:], 1)
    misfit, if_lost = (np.hypot(*(moves / n - expected)) * joined for n in (slots, slots + 1))
    best = np.minimum(misfit, if_lost)
    nearby = np.convolve(
        np.pad(best, _NOISE_STEPS // 2, mode="edge"), np.ones(_NOISE_STEPS), "valid"
    )
    signs: Floats = (misfit - if_lost) / (nearby / _NOISE_STEPS + best.mean() / 2)
    return np.nan_to_num(signs)
