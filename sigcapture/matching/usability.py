"""Whether a recording is a signature at all."""

import numpy as np

from sigcapture.matching.verdict import Reason
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Unit
from sigcapture.model.signature import Signature

_FEWEST_SAMPLES = 8
_SHORTEST_SECONDS = 0.12
_SMALLEST_EXTENT = {Unit.MILLIMETRE: 2.0, Unit.PIXEL: 8.0, Unit.DEVICE: 0.0}
_THINNEST = 0.06
# Beyond this, a bow is a shape of its own rather than a wrist's try at a line.
_WIDEST_BOW = 0.25


def unusable_reason(signature: Signature) -> Reason | None:
    """Why this can be neither enrolled nor accepted, or None if it can."""
    touching = signature.contact
    ink = np.array([signature.x[touching], signature.y[touching]])
    if not ink.size:
        return Reason("empty")
    extent = (ink.max(axis=1) - ink.min(axis=1)).max()
    brief = signature.t is not None and signature.duration < _SHORTEST_SECONDS
    if brief or ink.shape[1] < _FEWEST_SAMPLES or extent <= _SMALLEST_EXTENT[signature.unit]:
        return Reason("dot")
    ink = (ink - ink[:, :1]) / extent
    steps = np.hypot(*np.diff(ink)) * (np.diff(signature.stroke[touching]) == 0)
    # In unknown units, a resting pen's jitter shows by crossing the whole mark at every sample.
    if not steps.any() or np.square(steps).mean() > ink.var(axis=1).sum():
        return Reason("dot")
    return Reason("line") if _is_line(ink[:, 1:], steps / steps.sum()) else None


def _is_line(points: Floats, shares: Floats) -> bool:
    """Weighted by length, so that neither a pause nor going over it again matters."""
    centred = points - (points @ shares)[:, None]
    (width, length), axes = np.linalg.eigh(centred * shares @ centred.T)
    if width <= _THINNEST**2 * length or width > _WIDEST_BOW**2 * length:
        return bool(width <= _THINNEST**2 * length)
    across, along = axes.T @ centred
    bow = along**2 - length - along * (along**3 @ shares) / length
    explained = (bow * across @ shares) ** 2 / (bow**2 @ shares + 1e-18)
    return bool(width - explained < _THINNEST**2 * length)
