"""Finding the pulses: one for each hump of speed, then more where the most is left unexplained."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.lognormal.movement import Movement
from sigcapture.kinematics.lognormal.pulses import Pulses
from sigcapture.kinematics.lognormal.solver import (
    MIDDLE,
    USUAL_SIGMA,
    refined,
)
from sigcapture.kinematics.trace import RATE
from sigcapture.model.arrays import Floats, Points

ENOUGH_DB = 26.0
PULSES_A_PEAK = 1.5

_STEPS = 60
_ROUNDS = 10
_CLEAN = 0.25  # of the error that is allowed
_NEGLIGIBLE = 0.02  # of the energy of a usual hump
_APART = 15  # samples; humps that are nearer may be two signs of one missing pulse


@dataclass(frozen=True, slots=True)
class _Hump:
    energy: float
    stroke: int
    first: int
    end: int


class _Fit(NamedTuple):
    """Of one stroke, in the solver's terms."""

    pulses: Floats
    left: Points

    @property
    def error(self) -> float:
        return float(np.vdot(self.left, self.left).real)


def extract(strokes: list[Movement]) -> list[Pulses]:
    """For each stroke, until they reach ``ENOUGH_DB`` over all. The pen must move somewhere."""
    everything = np.concatenate([stroke.velocity for stroke in strokes])
    scale = float(np.sqrt(np.mean(np.abs(everything) ** 2)))
    targets = [stroke.velocity / scale for stroke in strokes]
    allowed = len(everything) * 10 ** (-ENOUGH_DB / 10)
    room = int(PULSES_A_PEAK * sum(stroke.speed_peaks for stroke in strokes))
    fits = _grown(targets, allowed, room)
    # Where little is left unexplained, the data may decide more for themselves.
    for _ in range(2):
        if (doubt := sum(fit.error for fit in fits) / allowed) < _CLEAN:
            fits = [_fit(fit.pulses, one, doubt) for fit, one in zip(fits, targets, strict=True)]
    return [_as_pulses(fit.pulses, one.t[0], scale) for fit, one in zip(fits, strokes, strict=True)]


def _fit(pulses: Floats, target: Points, doubt: float = 1.0) -> _Fit:
    pulses, left = refined(_in_order(pulses), target, _STEPS, doubt)
    return _Fit(_in_order(pulses), left)


def _grown(targets: list[Points], allowed: float, room: int) -> list[_Fit]:
    fits = [_Fit(np.empty((0, 6)), target) for target in targets]
    humps = _humps(targets)
    least = _NEGLIGIBLE * np.mean([hump.energy for hump in humps])
    chosen = [hump for hump in humps if hump.energy > least][:room]
    for _ in range(_ROUNDS):
        for k in {hump.stroke for hump in chosen}:
            guesses = [_guess(fits[k].left, hump) for hump in chosen if hump.stroke == k]
            fits[k] = _fit(np.vstack([fits[k].pulses, *guesses]), targets[k])
        room -= len(chosen)
        excess = sum(fit.error for fit in fits) - allowed
        if excess <= 0 or not room:
            break
        chosen = _worst(_humps([fit.left for fit in fits]), excess, room)
    return fits


def _humps(velocities: list[Points]) -> list[_Hump]:
    """The stretches between minima of speed, the greatest first."""
    humps = []
    for stroke, velocity in enumerate(velocities):
        power = np.abs(velocity) ** 2
        dips = np.flatnonzero((power[1:-1] < power[:-2]) & (power[1:-1] <= power[2:])) + 1
        edges = [0, *dips.tolist(), len(power)]
        energies = np.add.reduceat(power, edges[:-1]).tolist()
        humps += [
            _Hump(e, stroke, *span) for e, span in zip(energies, pairwise(edges), strict=True)
        ]
    return sorted((hump for hump in humps if hump.energy), key=lambda hump: -hump.energy)


def _worst(humps: list[_Hump], excess: float, room: int) -> list[_Hump]:
    """No more than may be needed, since a new pulse also lets its neighbours fit better."""
    chosen: list[_Hump] = []
    for hump in humps:
        rivals = (other for other in chosen if other.stroke == hump.stroke)
        if all(max(hump.first - o.end, o.first - hump.end) > _APART for o in rivals):
            chosen.append(hump)
            excess -= 2 * hump.energy
        if excess < 0 or len(chosen) > (room - 1) // 2:
            break
    return chosen


def _guess(velocity: Points, hump: _Hump) -> Floats:
    part = velocity[hump.first : hump.end]
    speed = np.abs(part)
    length = speed.sum()
    done = (np.cumsum(speed) - speed / 2) / length
    turns = np.append(np.angle(part[0]), np.angle(part[1:] * part[:-1].conj()))
    early, heading, late = np.interp((0.25, 0.5, 0.75), done, np.cumsum(turns))
    middle = hump.first + np.interp(0.5, done, np.arange(len(part)))
    width = length / (np.sqrt(2 * np.pi) * speed.max())
    return np.array(
        [np.log(length), middle, np.log(width), USUAL_SIGMA, heading, 2 * (late - early)]
    )


def _in_order(pulses: Floats) -> Floats:
    return pulses[np.argsort(pulses[:, MIDDLE])]


def _as_pulses(pulses: Floats, start: float, scale: float) -> Pulses:
    log_length, middle, log_width, sigma, heading, bend = pulses.T
    mu = log_width - np.log(sigma * RATE)
    t0 = start + middle / RATE - np.exp(mu)
    heading = np.angle(np.exp(1j * heading))
    length = np.exp(log_length) * scale / RATE
    return Pulses(length, t0, mu, sigma, heading - bend / 2, heading + bend / 2)
