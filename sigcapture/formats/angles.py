"""The pen's attitude as two tilts, which we keep, and as azimuth and altitude, which files do.

Azimuth is WinTab's: degrees clockwise from pointing away from the writer.
"""

import numpy as np

from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature


def tilts(azimuth: Floats, altitude: Floats) -> tuple[Floats, Floats]:
    around, up = np.radians(azimuth), np.radians(np.abs(altitude))
    right, toward = np.cos(up) * np.sin(around), -np.cos(up) * np.cos(around)
    # Rounded, so that an upright pen has no tilt at all.
    tilt_x, tilt_y = np.degrees(np.arctan2([right, toward], np.sin(up))).round(6)
    return tilt_x, tilt_y


def azimuth_and_altitude(signature: Signature) -> tuple[Floats, Floats]:
    """Upright where tilt was not measured."""
    if signature.tilt_x is None or signature.tilt_y is None:
        return np.zeros(len(signature)), np.full(len(signature), 90.0)
    right, toward = np.tan(np.radians([signature.tilt_x, signature.tilt_y], dtype=float))
    azimuth = np.degrees(np.arctan2(right, -toward)) % 360
    return azimuth, np.degrees(np.arctan2(1, np.hypot(right, toward)))
