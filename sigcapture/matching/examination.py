"""A questioned signature beside its references: the verdict, and what an examiner looks at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.functions import time_functions
from sigcapture.kinematics.series import smooth, standardised
from sigcapture.kinematics.trace import Trace, trace
from sigcapture.matching.alignment import align
from sigcapture.matching.models import Model, ModelSource
from sigcapture.matching.verdict import Verdict
from sigcapture.matching.verifier import enroll, refusal, verify
from sigcapture.model.arrays import Bools, Floats
from sigcapture.model.signature import Signature
from sigcapture.model.take import samples_digest

_CURVES = ("speed", "vy", "pressure")
_DEPARTURE = 0.35
"""Standard deviations outside the bands, on average over the curves."""
_DEPARTURE_SECONDS = 0.03


class Band(NamedTuple):
    """One time function in standard deviations, with the references brought into step."""

    questioned: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Aligned:
    """Arrays have a value for each of ``time``, which is on the questioned signature's ``t``."""

    time: Floats
    reference_times: list[Floats]
    bands: dict[str, Band]
    departs: Bools
    nearest: int


@dataclass(frozen=True, slots=True, eq=False)
class Examination:
    questioned: Signature
    references: tuple[Signature, ...]
    model: Model
    verdict: Verdict
    aligned: Aligned | None
    """None for what was rejected without a comparison, such as a dot."""

    @property
    def is_own_reference(self) -> bool:
        return samples_digest(self.questioned) in map(samples_digest, self.references)


def examine(
    questioned: Signature,
    references: Sequence[Signature],
    matcher: str = "default",
    model: ModelSource = None,
) -> Examination:
    """The alignment is the default matcher's, whichever gives the verdict."""
    template = enroll(references, matcher, model)
    verdict = verify(template, questioned)
    aligned = None if refusal(questioned) else _aligned(questioned, references)
    return Examination(questioned, tuple(references), template.matcher.model, verdict, aligned)


def _aligned(questioned: Signature, references: Sequence[Signature]) -> Aligned:
    movement = trace(questioned)
    own = _curves(movement)
    times, distances = [], []
    theirs: dict[str, list[Floats]] = {name: [] for name in own}
    for reference in references:
        path, other = align(reference, questioned), trace(reference)
        moments, step = np.unique(path.questioned_time, return_inverse=True)
        answers = np.bincount(step, path.reference_time) / np.bincount(step)
        times.append(np.interp(movement.time, moments, answers))
        distances.append(path.departure.mean())
        for name, values in _curves(other).items():
            theirs.get(name, []).append(np.interp(times[-1], other.time, values))
    bands = {
        name: Band(own[name], np.min(curves, axis=0), np.max(curves, axis=0))
        for name, curves in theirs.items()
        if curves
    }
    outside = [np.abs(values - values.clip(low, high)) for values, low, high in bands.values()]
    departs = smooth(np.mean(outside, axis=0), _DEPARTURE_SECONDS) > _DEPARTURE
    return Aligned(movement.time, times, bands, departs, int(np.argmin(distances)))


def _curves(movement: Trace) -> dict[str, Floats]:
    functions = time_functions(movement)
    return {name: standardised(functions[name]) for name in _CURVES if name in functions}
