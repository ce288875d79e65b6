"""Smoothing, slopes and scaling of values on the steady clock of a Trace."""

import numpy as np

from sigcapture.kinematics.trace import RATE
from sigcapture.model.arrays import Bools, Floats


def smooth(values: Floats, seconds: float) -> Floats:
    """A Gaussian average with that standard deviation. The ends are held."""
    width = seconds * RATE
    reach = int(np.ceil(3 * width))
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    return _filtered(values, kernel / kernel.sum())


def slope(values: Floats) -> Floats:
    """Change a second, along the last axis."""
    held = np.concatenate([values[..., :1], values, values[..., -1:]], axis=-1)
    return (held[..., 2:] - held[..., :-2]) * (RATE / 2)


def running_mean(values: Floats, reach: int) -> Floats:
    """Over ``reach`` points on either side. The ends are held."""
    return _filtered(values, np.full(2 * reach + 1, 1 / (2 * reach + 1)))


def standardised(values: Floats, weights: Floats | None = None) -> Floats:
    """Zero mean and unit deviation along the last axis; zeros where nothing varies."""
    shares = np.ones(values.shape[-1]) if weights is None else weights
    shares = shares / shares.sum()
    centred = values - (values @ shares)[..., None]
    deviation = np.sqrt(np.square(centred) @ shares)[..., None]
    varies = deviation > 1e-12 * np.abs(values).max(axis=-1, keepdims=True)
    scaled: Floats = np.divide(centred, deviation, out=np.zeros_like(centred), where=varies)
    return scaled


def runs_of(flags: Bools) -> list[tuple[int, int]]:
    """Where each run of True starts and stops."""
    if not flags.any():
        return []
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _filtered(values: Floats, kernel: Floats) -> Floats:
    reach = len(kernel) // 2
    held = np.concatenate([values[:1].repeat(reach), values, values[-1:].repeat(reach)])
    return np.convolve(held, kernel, "valid")
