"""Synthetic signatures for tests, and how to tell that two are the same."""

import numpy as np

from sigcapture.model.signature import CHANNELS, Signature


def squiggle(seed=0, count=40, **more):
    """Small, quick to make, and different for each seed."""
    rng = np.random.default_rng(seed)
    t = np.arange(count) / 100
    x, y = rng.normal(size=(2, count)).cumsum(axis=1)
    return Signature(t, x, y, pressure=rng.uniform(0.1, 1, count), synthetic=True, **more)


def assert_same(found, expected):
    for name in ("t", "x", "y", "contact", "stroke", *CHANNELS):
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), name)
    for name in ("t", "x", "y", "arrival"):
        np.testing.assert_array_equal(getattr(found.raw, name), getattr(expected.raw, name), name)
    for name in ("unit", "input", "device", "synthetic"):
        assert getattr(found, name) == getattr(expected, name)
    assert found.raw.clock == expected.raw.clock
