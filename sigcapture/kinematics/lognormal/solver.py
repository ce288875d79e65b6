"""Levenberg-Marquardt refinement of all the pulses of one stroke together.

Time is counted in samples. A pulse is held as the six numbers below, which unlike t0, mu and sigma
can each be changed without undoing another. Only pulses that overlap are coupled, so a step costs
time in proportion to the stroke's length.
"""

import math

import numpy as np

from sigcapture.kinematics.compiled import compiled
from sigcapture.kinematics.lognormal.pulses import REACH, log_time, unit_speed
from sigcapture.model.arrays import Floats, Ints, Points

LOG_LENGTH, MIDDLE, LOG_WIDTH, SIGMA, HEADING, BEND = range(6)
"""A pulse is half done at its middle, and its width is sigma * exp(mu)."""

USUAL_SIGMA = 0.25

_LEAST = np.array([-30.0, -np.inf, math.log(1.2), 0.08, -np.inf, -1.2 * np.pi])
_MOST = np.array([30.0, np.inf, math.log(12.0), 0.5, np.inf, 1.2 * np.pi])
_LONGEST_STEP = np.array([0.5, 2.0, 0.3, 0.1, 0.5, 1.0])
# What the data leave open is drawn towards a usual, straight and short pulse. Without this, large
# pulses that cancel each other fit a little better, and mean nothing.
_SIGMA_PULL, _BEND_PULL, _LENGTH_PULL = 0.2, 5e-4, 1e-4
_NEIGHBOURS = 6
_MOST_SAMPLES = 180  # The widest pulse, from end to end.
_SETTLED = 0.002

_log_time, _unit_speed = compiled(log_time), compiled(unit_speed)


@compiled
def refined(pulses: Floats, target: Points, steps: int, doubt: float) -> tuple[Floats, Points]:
    """The pulses, which come in order of time, and what is left of a velocity of mean square 1.

    ``doubt``, from 0 to 1, is how strongly they are drawn towards usual pulses.
    """
    count = len(pulses)
    slopes = np.empty((count, min(len(target), _MOST_SAMPLES), 6), np.complex128)
    spans = np.empty((count, 2), np.int64)
    pulses = _moved(pulses, np.zeros(6 * count))
    left, cost = _evaluate(pulses, target, slopes, spans, doubt)
    band, downhill = _normal_equations(pulses, left, slopes, spans, doubt)
    damping = 0.03
    for _ in range(steps):
        trial = _moved(pulses, _solve(band, downhill, damping))
        trial_left, trial_cost = _evaluate(trial, target, slopes, spans, doubt)
        if not trial_cost < cost:
            damping *= 5
            continue
        is_settled = trial_cost > (1 - _SETTLED) * cost
        pulses, left, cost, damping = trial, trial_left, trial_cost, damping / 3
        if is_settled:
            break
        band, downhill = _normal_equations(pulses, left, slopes, spans, doubt)
    return pulses, left


@compiled
def _moved(pulses: Floats, step: Floats) -> Floats:
    moved = pulses.copy()
    for p in range(len(pulses)):
        excess = 1.0
        for k in range(6):
            excess = max(excess, abs(step[6 * p + k]) / _LONGEST_STEP[k])
        for k in range(6):
            moved[p, k] = min(max(pulses[p, k] + step[6 * p + k] / excess, _LEAST[k]), _MOST[k])
    return moved


@compiled
def _evaluate(
    pulses: Floats, target: Points, slopes: Points, spans: Ints, doubt: float
) -> tuple[Points, float]:
    """What is left, and its cost. Fills in each pulse's samples and its derivatives there."""
    left, cost = target.copy(), 0.0
    for p in range(len(pulses)):
        length, sigma, bend = math.exp(pulses[p, LOG_LENGTH]), pulses[p, SIGMA], pulses[p, BEND]
        mu = pulses[p, LOG_WIDTH] - math.log(sigma)
        median = math.exp(mu)
        t0 = pulses[p, MIDDLE] - median
        first = max(int(t0 + median * math.exp(-REACH * sigma) + 1), 0)
        end = min(int(t0 + median * math.exp(REACH * sigma) + 1), len(target))
        spans[p, 0], spans[p, 1] = first, min(end, first + slopes.shape[1])
        for i in range(first, spans[p, 1]):
            since = i - t0
            z = _log_time(since, mu, sigma)
            unit, done = _unit_speed(since, z, sigma), 0.5 * math.erf(z / math.sqrt(2))
            angle = pulses[p, HEADING] + bend * done
            velocity = length * unit * complex(math.cos(angle), math.sin(angle))
            left[i] -= velocity
            by_z = complex(-z, bend * unit * sigma * since)
            by_t0 = (1 - by_z / sigma) / since
            by_mu = -by_z / sigma - median * by_t0
            slopes[p, i - first, LOG_LENGTH] = velocity
            slopes[p, i - first, MIDDLE] = velocity * by_t0
            slopes[p, i - first, LOG_WIDTH] = velocity * by_mu
            slopes[p, i - first, SIGMA] = velocity * -(1 + z * by_z + by_mu) / sigma
            slopes[p, i - first, HEADING] = velocity * 1j
            slopes[p, i - first, BEND] = velocity * 1j * done
        oddness = _SIGMA_PULL * (sigma - USUAL_SIGMA) ** 2 + _BEND_PULL * bend**2
        cost += doubt * (oddness + _LENGTH_PULL * length**2)
    for value in left:
        cost += value.real**2 + value.imag**2
    return left, cost


@compiled
def _normal_equations(
    pulses: Floats, left: Points, slopes: Points, spans: Ints, doubt: float
) -> tuple[Floats, Floats]:
    """The matrix's lower band, with ``band[row, row - column]``, and the right-hand side."""
    count = len(pulses)
    band, downhill = np.zeros((6 * count, 6 * (_NEIGHBOURS + 1))), np.zeros(6 * count)
    for p in range(count):
        for k in range(6):
            row = 6 * p + k
            for i in range(spans[p, 0], spans[p, 1]):
                downhill[row] += _dot(slopes[p, i - spans[p, 0], k], left[i])
            for q in range(max(p - _NEIGHBOURS, 0), p + 1):
                for m in range(6 if q < p else k + 1):
                    total = 0.0
                    for i in range(max(spans[p, 0], spans[q, 0]), min(spans[p, 1], spans[q, 1])):
                        total += _dot(slopes[p, i - spans[p, 0], k], slopes[q, i - spans[q, 0], m])
                    band[row, row - 6 * q - m] = total
        length_pull = _LENGTH_PULL * math.exp(2 * pulses[p, LOG_LENGTH])
        for k, pull, offset in (
            (LOG_LENGTH, length_pull, 1.0),
            (SIGMA, _SIGMA_PULL, pulses[p, SIGMA] - USUAL_SIGMA),
            (BEND, _BEND_PULL, pulses[p, BEND]),
        ):
            band[6 * p + k, 0] += doubt * pull
            downhill[6 * p + k] -= doubt * pull * offset
    return band, downhill


@compiled
def _dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


@compiled
def _solve(band: Floats, right: Floats, damping: float) -> Floats:
    """By Cholesky's method. A pivot that is too small is raised, which only shortens the step."""
    size, width = band.shape
    factor, step = band.copy(), right.copy()
    for row in range(size):
        first = max(row - width + 1, 0)
        least = damping * (band[row, 0] + 1e-3)
        for column in range(first, row + 1):
            total = band[row, row - column]
            for k in range(first, column):
                total -= factor[row, row - k] * factor[column, column - k]
            if column < row:
                factor[row, row - column] = total / factor[column, 0]
                step[row] -= factor[row, row - column] * step[column]
            else:
                factor[row, 0] = math.sqrt(max(total, 0.0) + least)
        step[row] /= factor[row, 0]
    for row in range(size - 1, -1, -1):
        step[row] /= factor[row, 0]
        for column in range(max(row - width + 1, 0), row):
            step[column] -= factor[row, row - column] * step[row]
    return step
