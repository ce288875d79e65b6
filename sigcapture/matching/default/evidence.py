"""What is measured between a questioned signature and its references."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.series import running_mean
from sigcapture.matching.default.movement import CONTRAST, MOTION, REACH, Movement
from sigcapture.matching.default.overlay import Overlay, departures, typical
from sigcapture.model.arrays import Floats

# A signer's habits come in variants, so the nearer references count for more.
_NEARNESS = 6.0
# How far each measure of a signer usually moves from one day to another.
_USUAL_SLOWNESS, _USUAL_BRISKNESS, _USUAL_LEVEL, _USUAL_RANGE = 0.3, 0.09, 0.11, 0.12
# Forgers are slow, but haste is no sign of the signer: software can write at any pace.
_QUICKEST = 0.1
# Nine in ten pen signatures lie within this. A slow mouse must not be judged by extrapolation.
_SEEN_BRISKNESS = 12.0, 21.0
_ENOUGH_HALF_TURNS = 12.0


class Evidence(NamedTuple):
    """Larger is less like the signer. NaN where it cannot be measured."""

    envelope: float
    """How far the motion typically leaves the band that the references span."""
    distance: float
    """How far it typically is from the nearer references."""
    rhythm: float
    slowness: float
    briskness: float
    """How far ``Measures.briskness`` is from the references', either way."""
    leisure: float
    """Of the references alone. Unhurried writing is repeated more closely, by forgers too."""
    pressure_curve: float
    pressure_level: float
    mismatch: float
    slip: float
    simplicity: float
    """Of the references alone: by how much they turn too little, as the logarithm of a ratio."""


class Findings(NamedTuple):
    evidence: Evidence
    departures: Floats
    """How far the motion leaves the references' band around each questioned point."""
    slowness: float
    briskness: float
    """Both as logarithms of ratios to the references."""
    overlays: Sequence[Overlay]


def examine(questioned: Movement, overlays: Sequence[Overlay]) -> Findings:
    own, laid = questioned.values, np.array([one.values for one in overlays])
    outside = np.maximum(
        np.maximum(own - laid.max(axis=0), laid.min(axis=0) - own) - questioned.play, 0
    )
    contrasts = own[CONTRAST], laid[:, CONTRAST].sum(axis=0) / len(laid)
    motion = departures(outside[: len(MOTION)], *contrasts)
    references = [one.reference for one in overlays]
    pressure_curve = pressure_level = math.nan
    if all(one.has_pressure for one in (questioned, *references)):
        pressure_curve = typical(departures(outside[len(MOTION) : CONTRAST], *contrasts))
        pressure_level = _pressure_level(questioned, references)
    slowness = median(one.slowness for one in overlays)
    usual_briskness = median(one.measures.briskness for one in references)
    briskness = math.log(questioned.measures.briskness / usual_briskness)
    complexity = median(one.complexity for one in references)
    evidence = Evidence(
        envelope=typical(motion),
        distance=_near_mean([one.distance for one in overlays], overlays),
        rhythm=_near_mean([math.log(one.unevenness + 0.01) for one in overlays], overlays),
        slowness=math.tanh(max(slowness, _QUICKEST) / _USUAL_SLOWNESS),
        briskness=_surprise(briskness / _USUAL_BRISKNESS),
        leisure=-math.log(min(max(usual_briskness, _SEEN_BRISKNESS[0]), _SEEN_BRISKNESS[1])),
        pressure_curve=pressure_curve,
        pressure_level=pressure_level,
        mismatch=math.log(min(one.mismatch for one in overlays) + 1e-3),
        slip=min(one.slip for one in overlays),
        simplicity=math.log(max(_ENOUGH_HALF_TURNS / max(complexity, 1), 1)),
    )
    return Findings(evidence, motion, slowness, briskness, overlays)


def departing(findings: Findings, questioned: Movement) -> Floats:
    """For each point of ink, how far it departs. Words and pictures both show these."""
    return running_mean(findings.departures, REACH) * questioned.trace.contact


def _pressure_level(questioned: Movement, references: Sequence[Movement]) -> float:
    # Each device has its own curve from force to pressure.
    if len({one.device for one in (questioned, *references)} - {None}) > 1:
        return math.nan
    own = questioned.measures
    level = own.pressure_level - median(one.measures.pressure_level for one in references)
    ratio = own.pressure_range / median(one.measures.pressure_range for one in references)
    return _surprise(level / _USUAL_LEVEL) + _surprise(math.log(ratio) / _USUAL_RANGE)


def _near_mean(values: Sequence[float], overlays: Sequence[Overlay]) -> float:
    weights = [math.exp(-_NEARNESS * one.distance) for one in overlays]
    return sum(v * weight for v, weight in zip(values, weights, strict=True)) / sum(weights)


def _surprise(deviations: float) -> float:
    """Heavy-tailed, so that one changed habit cannot outweigh everything else."""
    return math.log1p(deviations**2)
