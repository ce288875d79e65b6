"""Whether a recording is a signature at all."""

import numpy as np

from sigcapture.matching.verdict import Reason
from sigcapture.model.device import Unit
from sigcapture.model.signature import Signature

_FEWEST_SAMPLES = 8
_SHORTEST_SECONDS = 0.12
_SMALLEST_EXTENT = {Unit.MILLIMETRE: 2.0, Unit.PIXEL: 8.0, Unit.DEVICE: 0.0}
_THINNEST = 0.04


def unusable_reason(signature: Signature) -> Reason | None:
    """Why this can be neither enrolled nor accepted, or None if it can."""
    ink = np.stack([signature.x[signature.contact], signature.y[signature.contact]])
    if not ink.size:
        return Reason("empty")
    extent = np.ptp(ink, axis=1).max()
    brief = signature.t is not None and signature.duration < _SHORTEST_SECONDS
    if brief or ink.shape[1] < _FEWEST_SAMPLES or extent <= _SMALLEST_EXTENT[signature.unit]:
        return Reason("dot")
    across, along = np.linalg.eigvalsh(np.cov(ink / extent))
    return Reason("line") if across < _THINNEST**2 * along else None
