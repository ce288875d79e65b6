"""The velocity that pulses are fitted to: each stroke on a steady clock, low-passed at 10 Hz."""

from dataclasses import dataclass

import numpy as np

from sigcapture.kinematics.trace import RATE, check_timed
from sigcapture.model.arrays import Floats, Points
from sigcapture.model.signature import Signature

CUTOFF_HZ = 10.0

_ORDER = 4
_RINGING = 50  # samples


@dataclass(frozen=True, slots=True, eq=False)
class Movement:
    """One stroke. The air is left out, since only some devices report it."""

    t: Floats
    """On the signature's own clock."""
    place: Points
    velocity: Points

    @property
    def speed_peaks(self) -> int:
        """Its local maxima, with those that the touch or the lift cuts short."""
        speed = np.pad(np.abs(self.velocity), 1)
        return int(np.count_nonzero((speed[1:-1] > speed[:-2]) & (speed[1:-1] >= speed[2:])))


def movements(signature: Signature) -> list[Movement]:
    times, found = check_timed(signature), []
    for stroke in signature.strokes():
        own = times[stroke]
        t = own[0] + np.arange(int((own[-1] - own[0]) * RATE + 1.01)) / RATE
        place = np.interp(t, own, signature.x[stroke] + 1j * signature.y[stroke])
        velocity = _low_passed(np.gradient(place) * RATE) if len(t) > 1 else 0 * place
        found.append(Movement(t, place, velocity))
    return found


def _low_passed(values: Points) -> Points:
    """A Butterworth filter, forwards and backwards. Each end is continued by its mirror image."""
    padded = np.pad(values, _RINGING, mode="reflect")
    ratio = np.tan(np.pi * np.fft.fftfreq(len(padded))) / np.tan(np.pi * CUTOFF_HZ / RATE)
    passed = np.fft.ifft(np.fft.fft(padded) / (1 + ratio ** (2 * _ORDER)))
    return passed[_RINGING:-_RINGING]
