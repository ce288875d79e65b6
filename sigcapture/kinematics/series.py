"""Smoothing, slopes and scaling of values on the steady clock of a Trace."""

import numpy as np

from sigcapture.kinematics.trace import RATE
from sigcapture.model.arrays import Floats


def smooth(values: Floats, seconds: float) -> Floats:
    """A Gaussian average with that standard deviation. The ends are held."""
    width = seconds * RATE
    reach = int(np.ceil(3 * width))
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    held = np.concatenate([values[:1].repeat(reach), values, values[-1:].repeat(reach)])
    return np.convolve(held, kernel / kernel.sum(), "valid")


def slope(values: Floats) -> Floats:
    """Change a second, along the last axis."""
    held = np.concatenate([values[..., :1], values, values[..., -1:]], axis=-1)
    return (held[..., 2:] - held[..., :-2]) * (RATE / 2)


def standardised(values: Floats) -> Floats:
    """Zero mean and unit deviation along the last axis; zeros where nothing varies."""
    centred = values - values.mean(axis=-1, keepdims=True)
    deviation = np.sqrt(np.square(centred).mean(axis=-1, keepdims=True))
    varies = deviation > 1e-12 * np.abs(values).max(axis=-1, keepdims=True)
    scaled: Floats = np.divide(centred, deviation, out=np.zeros_like(centred), where=varies)
    return scaled
