"""Real signatures as other devices would have recorded them. The devices are simulated."""

from collections.abc import Callable

import numpy as np

from sigcapture.model.signature import Signature
from tests.delivery import Delivery

Device = Callable[[Signature, np.random.Generator], Signature]


def tablet(rate: float, tick_ms: float, hover: bool) -> Device:
    """Also in other units, and somewhere else on the pad."""

    def record(source: Signature, rng: np.random.Generator) -> Signature:
        sent, true_t = Delivery(rate, tick_ms, hover).of(source, rng)
        pressure = None
        if source.pressure is not None:
            pressure = np.interp(true_t, source.t, source.pressure) * sent.contact
        x, y = np.array([sent.x, sent.y]) / 100 + rng.uniform(-200, 200, (2, 1))
        return Signature(sent.raw.t, x, y, sent.contact, pressure, stroke=sent.stroke)

    return record


def pointer(rate: float, pixels: int) -> Device:
    """Whole pixels, no pressure, and nothing sent at rest. The hand is still a pen-holder's."""

    def record(source: Signature, rng: np.random.Generator) -> Signature:
        sent, _ = Delivery(rate, 1).of(source, rng)
        x, y = np.round(np.array([sent.x, sent.y]) * pixels / max(np.ptp(sent.x), np.ptp(sent.y)))
        moved = np.diff([x, y, sent.stroke], prepend=np.inf).any(axis=0)
        return Signature(sent.raw.t[moved], x[moved], y[moved], stroke=sent.stroke[moved])

    return record


TABLETS = {
    "133 Hz, 16 ms stamps": tablet(133, 16, hover=False),
    "200 Hz, 16 ms stamps, hover": tablet(200, 16, hover=True),
    "1000 Hz, 16 ms stamps, hover": tablet(1000, 16, hover=True),
}
POINTERS = {"125 Hz, 400 px": pointer(125, 400), "60 Hz, 300 px": pointer(60, 300)}
