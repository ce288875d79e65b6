"""Traces whose pulses are known, by numerical integration that shares no code with the model."""

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.stats import lognorm

from sigcapture.kinematics.lognormal.pulses import Pulses
from sigcapture.model.signature import Signature

_FINE = 1000


def written_by_known_pulses(seed, count=8, rate=100):
    rng = np.random.default_rng(seed)
    mu, sigma = rng.uniform(-1.7, -1.4, count), rng.uniform(0.2, 0.3, count)
    middles = 0.1 + np.cumsum(rng.uniform(0.14, 0.19, count))
    heading, bend = np.cumsum(rng.uniform(1.5, 2.6, count)), rng.uniform(-1.2, 1.2, count)
    angles = heading - bend / 2, heading + bend / 2
    pulses = Pulses(rng.uniform(6, 14, count), middles - np.exp(mu), mu, sigma, *angles)
    t = np.arange(0, middles[-1] + 0.3, 1 / _FINE)
    velocity = np.zeros(len(t), complex)
    for k in range(count):
        shape = sigma[k], pulses.t0[k], np.exp(mu[k])
        angle = pulses.start_angle[k] + bend[k] * lognorm.cdf(t, *shape)
        velocity += pulses.length[k] * lognorm.pdf(t, *shape) * np.exp(1j * angle)
    path = cumulative_trapezoid(velocity, t, initial=0)[:: _FINE // rate]
    return Signature(t[:: _FINE // rate], path.real, path.imag, synthetic=True), pulses


def recovery_errors(found, true):
    """For each pulse. t0, mu and sigma trade off, so the time and width that they give are too."""

    def turned(name):
        return np.abs(np.angle(np.exp(1j * (getattr(found, name) - getattr(true, name)))))

    widths = [pulses.sigma * np.exp(pulses.mu) for pulses in (found, true)]
    return {
        "D, share": np.abs(found.length / true.length - 1),
        "middle, s": np.abs(found.time_at(0) - true.time_at(0)),
        "width, share": np.abs(widths[0] / widths[1] - 1),
        "t0, s": np.abs(found.t0 - true.t0),
        "mu": np.abs(found.mu - true.mu),
        "sigma": np.abs(found.sigma - true.sigma),
        "angles, rad": np.maximum(turned("start_angle"), turned("end_angle")),
    }
