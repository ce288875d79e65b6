"""A movement as overlapping lognormal pulses of speed, each along a circular arc."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from sigcapture.model.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class MotorPlan:
    """One entry a pulse."""

    chord: NDArray[np.complex128]
    """From its start to its end, in millimetres."""
    bend: Floats
    interval: Floats
    """Seconds from the pulse before it to this one."""
    sigma: Floats
    force: Floats
    touching: Bools

    @property
    def peaks(self) -> Floats:
        return np.cumsum(self.interval)

    def progress(self, t: Floats) -> Floats:
        """How far along each pulse (rows) is at each time (columns), from 0 to 1."""
        # Slower pulses are wider in proportion, so that they overlap alike.
        median = 1.5 * self.interval[:, None]
        since = np.maximum(t - self.peaks[:, None] + median, 1e-9)
        progress: Floats = ndtr(np.log(since / median) / self.sigma[:, None])
        return progress

    def path(self, progress: Floats) -> NDArray[np.complex128]:
        turn = 1j * np.where(np.abs(self.bend) < 1e-6, 1e-6, self.bend)[:, None]
        arcs = self.chord[:, None] * np.expm1(turn * progress) / np.expm1(turn)
        return np.asarray(arcs.sum(axis=0))

    def varied(self, rng: np.random.Generator, shape: float, rhythm: float) -> "MotorPlan":
        """The same movement made again. Both amounts are relative standard deviations."""
        noise = rng.standard_normal((6, len(self.chord)))
        # The hand misses each target, rather than letting its errors add up.
        misses = shape * np.median(np.abs(self.chord)) * (noise[0] + 1j * noise[1])
        size, tempo, rotation = rng.standard_normal(3)
        whole = np.exp(shape * (size + 0.5j * rotation))
        return replace(
            self,
            chord=(self.chord + np.diff(misses, prepend=0)) * whole,
            bend=self.bend + 1.5 * shape * noise[2],
            interval=self.interval * np.exp(rhythm * (noise[3] + 0.7 * tempo)),
            sigma=self.sigma * np.exp(0.5 * rhythm * noise[4]),
            force=self.force * np.exp(rhythm * noise[5]),
        )
