"""A forgery detector that looks at fluency alone, never at shape. It cannot tell who signed."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sigcapture.matching.finding import find_signature
from sigcapture.matching.models import Model, shipped_model
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature

NAME, VERSION = "fluency", 1
MEASURES = ("pulses_for_the_length", "pulses_a_peak", "writing_time", "air_time", "strokes")
"""The second is the measure of fit: the pulses that it takes to reach one SNR."""

# Added to both times, so that a lift more or less is not an enormous ratio.
_MOMENT = 0.1


class Detection(NamedTuple):
    score: float
    """The log odds that it is the signer's own, unforced writing."""
    is_suspect: bool
    ratios: dict[str, float]
    """Each of ``MEASURES``, over its median in the references."""


def detect_forgery(references: Iterable[Signature], signature: Signature) -> Detection:
    """Whether it was written less fluently than the references. Far weaker than ``verify``."""
    questioned, found, _ = find_signature(signature, references)
    if not found:
        raise InputError("the detector needs at least one reference")
    own, *theirs = (fluency_of(one.signature) for one in (questioned, *found))
    changes = departures(theirs, [own])
    score = float(score_of(shipped_detector(), changes)[0])
    ratios = dict(zip(MEASURES, np.exp(changes[0]).tolist(), strict=True))
    return Detection(score, score < shipped_detector().accept, ratios)


@cache
def shipped_detector() -> Model:
    return shipped_model(NAME)


def fluency_of(signature: Signature) -> Floats:
    """The logarithms of ``MEASURES``. None depends on the signature's size or the device's rate."""
    # Here, so that an evaluation without the detector does not wait for scipy.
    from sigcapture.kinematics.lognormal.decomposition import decompose

    found = decompose(signature)
    strokes = [stroke.movement for stroke in found.strokes]
    length = sum(np.abs(np.diff(one.place)).sum() for one in strokes)
    size = np.concatenate([one.place for one in strokes]).std()
    writing = sum(one.t[-1] - one.t[0] for one in strokes)
    times = writing + _MOMENT, signature.duration - writing + _MOMENT
    pulses = found.pulse_count
    return np.log([pulses * size / length, pulses / found.speed_peaks, *times, len(strokes)])


def departures(references: Sequence[Floats], questioned: Sequence[Floats]) -> Floats:
    """A row for each questioned signature."""
    changes: Floats = np.array(questioned) - np.median(references, axis=0)
    return changes


def terms_of(changes: Floats) -> Floats:
    """Each departure, then its size: more counts against a signature, but so does much less."""
    return np.concatenate([changes, np.abs(changes)], axis=-1)


def score_of(model: Model, changes: Floats) -> Floats:
    scores: Floats = terms_of(changes) @ model.parameters["weights"] + model.parameters["bias"]
    return scores
