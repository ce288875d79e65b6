"""A try moved and scaled onto its reference."""

import math
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.model.device import Unit
from sigcapture.model.signature import Raw, Signature
from sigcapture.training.advice import Advice, Cause


class Laying(NamedTuple):
    scale: float
    offset: complex

    def of(self, attempt: Signature, lead: float = 0.0) -> Signature:
        """Its first touch comes ``lead`` seconds in, when the reference's does."""
        first = int(attempt.contact.argmax())
        # The first touch stands twice: once as the pen that waits in the air.
        rows = np.append(first, np.arange(first, len(attempt)))
        t = check_timed(attempt)[rows]
        t += max(lead, 1e-6) - t[0]
        stroke = attempt.stroke[rows]
        t[0], stroke[0] = 0, -1
        points = (attempt.x + 1j * attempt.y)[rows] * self.scale + self.offset
        x, y = points.real, points.imag
        pressure = None if attempt.pressure is None else attempt.pressure[rows]
        return Signature(t, x, y, stroke >= 0, pressure, stroke=stroke, raw=Raw(t, x, y))


def size_advice(laying: Laying, theirs: Unit, yours: Unit) -> list[Advice]:
    """Only millimetres mean the same on every tablet."""
    is_known = theirs == yours == Unit.MILLIMETRE
    return [Advice(Cause.SIZE, None, -math.log(laying.scale))] if is_known else []
