"""Simulates how a tablet and a system deliver a signature, to measure the repair of its times."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import make_interp_spline

from sigcapture.model.signature import Signature


@dataclass(frozen=True)
class Delivery:
    rate: float
    tick_ms: float
    """The step of the system's clock. Stamps are then cut to whole milliseconds."""
    hover: bool = False
    dropped: float = 0.0
    late_ms: float = 0.0
    """The mean of a random delay before each sample is stamped."""

    def of(self, source: Signature, rng: np.random.Generator) -> tuple[Signature, np.ndarray]:
        """The signature as it would be recorded, and the true time of each of its samples."""
        t = np.arange(rng.uniform(0, 1 / self.rate), source.t[-1], 1 / self.rate)
        path = np.column_stack((source.x, source.y))
        at, stroke = make_interp_spline(source.t, path, 1)(t), np.full(len(t), -1)
        for number, run in enumerate(source.strokes()):
            inside = (t >= source.t[run][0]) & (t <= source.t[run][-1])
            stroke[inside] = number
            if run.stop - run.start > 3:
                at[inside] = make_interp_spline(source.t[run], path[run], 3)(t[inside])
        sent = (rng.random(len(t)) >= self.dropped) & (self.hover | (stroke >= 0))
        t, (x, y), stroke = t[sent], at[sent].round().T, stroke[sent]
        handled = np.maximum.accumulate(t * 1000 + rng.exponential(self.late_ms, len(t)))
        ticks = np.floor((handled + rng.uniform(0, 1e6)) / self.tick_ms)
        return Signature(np.floor(ticks * self.tick_ms) / 1000, x, y, stroke >= 0, stroke=stroke), t

    def speed_errors(self, sources: list[Signature]) -> np.ndarray:
        rng = np.random.default_rng(0)
        return np.array([speed_error(*self.of(source, rng)) for source in sources])


def speed_error(signature: Signature, true_t: np.ndarray) -> float:
    """RMS error of the speed over each step of ink, as a share of the true RMS speed."""
    inked = signature.contact[1:] & (np.diff(signature.stroke) == 0)
    moved = np.hypot(np.diff(signature.x), np.diff(signature.y))[inked]
    speed, true_speed = moved / np.diff(signature.t)[inked], moved / np.diff(true_t)[inked]
    return float(np.linalg.norm(speed - true_speed) / np.linalg.norm(true_speed))
