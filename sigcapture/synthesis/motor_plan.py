"""What a hand means to do: the points that it aims for, and its rhythm and force."""

from dataclasses import dataclass, replace

import numpy as np

from sigcapture.kinematics.lognormal.pulses import Pulses
from sigcapture.model.arrays import Bools, Floats, Points


@dataclass(frozen=True, eq=False)
class MotorPlan:
    """One entry a pulse."""

    chord: Points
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

    @property
    def pulses(self) -> Pulses:
        # Slower pulses are wider in proportion, so that they overlap alike.
        median = 1.5 * self.interval
        return Pulses.along_chords(
            self.chord, self.bend, self.peaks - median, np.log(median), self.sigma
        )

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


def intervals(usual: float | Floats, lengths: Floats, touching: Bools) -> Floats:
    """Longer movements take only a little longer. A length of 1 is that of a usual one."""
    return usual * (0.6 + 0.4 * lengths) ** 0.45 * np.where(touching, 1, 1.5)


def forces(usual: float, chord: Points) -> Floats:
    """Movements down the page press harder."""
    pressed: Floats = usual - 0.13 * np.sin(np.angle(chord))
    return pressed
