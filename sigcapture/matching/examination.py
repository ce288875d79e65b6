"""A questioned signature beside its references: the verdict, and what an examiner looks at.

Words and pictures come from one source: the default matcher's own evidence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.matching.default.evidence import Findings, departing
from sigcapture.matching.default.matcher import DefaultMatcher
from sigcapture.matching.default.movement import FUNCTIONS, TIME, Movement, movement_of
from sigcapture.matching.default.overlay import Overlay, overlay
from sigcapture.matching.default.reasons import place_of
from sigcapture.matching.finding import Pairing, find_signature
from sigcapture.matching.models import Model, ModelSource, shipped_model
from sigcapture.matching.verdict import Reason, Verdict
from sigcapture.matching.verifier import enroll, find_and_verify
from sigcapture.model.arrays import Bools, Floats, Points
from sigcapture.model.signature import Signature
from sigcapture.model.take import samples_digest

_CURVES = ("speed", "vx", "vy", "pressure")
# Nine in ten genuine signatures of SVC2004 stay below this everywhere, against five references.
_PLAIN_DEPARTURE = 0.33
_NEARLY_WORST = 0.6


class Band(NamedTuple):
    """One time function in the questioned signature's units, and the references' range.

    They are brought into step with it, and to its size and pace, as the matcher brings them.
    Their pressure stays their own if it was measured on the same device.
    """

    questioned: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Aligned:
    """Arrays have a value for each of ``time``, which is on the questioned recording's ``t``."""

    span: tuple[float, float]
    """The recording's first touch and its last, with whatever was set aside."""
    time: Floats
    path: Points
    """Where the pen is, in the signature that was found."""
    is_ink: Bools
    """False in a lift, where nothing was measured, and in a pause."""
    reference_times: list[Floats]
    bands: dict[str, Band]
    departs: Bools
    """The worst place, and those nearly as bad. None at all, unless ``place`` names one."""
    place: Reason | None
    worst: int | None
    """The point that ``place`` names."""
    nearest: int


@dataclass(frozen=True, slots=True, eq=False)
class Examination:
    questioned: Signature
    references: tuple[Signature, ...]
    model: Model
    verdict: Verdict
    pairing: Pairing | None
    aligned: Aligned | None
    """Both None for what was rejected without a comparison, such as a dot."""

    @property
    def is_own_reference(self) -> bool:
        return samples_digest(self.questioned) in map(samples_digest, self.references)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """The verdict's, and the place that the pictures mark if those do not name it."""
        told, place = self.verdict.reasons, self.aligned.place if self.aligned else None
        return told if place is None or _names_a_place(self.verdict) else (*told, place)


def examine(
    questioned: Signature,
    references: Sequence[Signature],
    matcher: str = "default",
    model: ModelSource = None,
) -> Examination:
    """The alignment is the default matcher's, whichever gives the verdict."""
    template = enroll(references, matcher, model)
    pairing, verdict = find_and_verify(template, questioned)
    judge, aligned = template.matcher, None
    if pairing is not None:
        pairing = pairing if pairing.references else find_signature(questioned, references)
        is_default = isinstance(judge, DefaultMatcher)
        default = DefaultMatcher(judge.model if is_default else shipped_model("default"))
        aligned = _aligned(default, pairing, _names_a_place(verdict))
    return Examination(questioned, tuple(references), judge.model, verdict, pairing, aligned)


def _names_a_place(verdict: Verdict) -> bool:
    return any(reason.code == "departs" for reason in verdict.reasons)


def _aligned(matcher: DefaultMatcher, pairing: Pairing, is_named: bool) -> Aligned:
    found = pairing.questioned
    own = movement_of(found.signature)
    references = [movement_of(one.signature) for one in pairing.references]
    _, findings, _ = matcher.weigh(matcher.combine(references), own)
    weighed = {one.reference: one for one in findings.overlays}
    overlays = [weighed.get(one) or overlay(one, own) for one in references]
    time, amounts = found.recorded_time(own.trace.time), departing(findings, own)
    is_marked = is_named or bool(amounts.max() > _PLAIN_DEPARTURE)
    touches = check_timed(found.recording)[found.recording.contact]
    is_ink = own.trace.contact
    for start, stop in map(found.span_of, found.set_aside):
        is_ink &= (time <= start) | (time >= stop)
    return Aligned(
        (float(touches[0]), float(touches[-1])),
        time,
        own.trace.x + 1j * own.trace.y,
        is_ink,
        reference_times=[
            theirs.recorded_time(laid.reference.trace.time[0] + laid.values[TIME])
            for theirs, laid in zip(pairing.references, overlays, strict=True)
        ],
        bands=_bands(own, findings),
        departs=(amounts >= _NEARLY_WORST * amounts.max()) & is_marked,
        place=found.on_recording(place_of(findings, own)) if is_marked else None,
        worst=int(amounts.argmax()) if is_marked else None,
        nearest=int(np.argmin([one.distance for one in overlays])),
    )


def _bands(own: Movement, findings: Findings) -> dict[str, Band]:
    evidence, bands = findings.evidence, {}
    for name in _CURVES[: -1 if np.isnan(evidence.pressure_curve) else None]:
        row = FUNCTIONS.index(name)
        keeps_scale = name == "pressure" and not np.isnan(evidence.pressure_level)
        theirs = [
            _unscaled(laid, row, laid.reference if keeps_scale else own)
            for laid in findings.overlays
        ]
        bands[name] = Band(own.unscaled[row], np.min(theirs, axis=0), np.max(theirs, axis=0))
    return bands


def _unscaled(laid: Overlay, row: int, like: Movement) -> Floats:
    """A reference's standardised function, on the scale that ``like`` has for it."""
    scaled, unscaled = like.values[row], like.unscaled[row]
    deviation = np.ptp(unscaled) / (np.ptp(scaled) or 1)
    values: Floats = unscaled[0] + (laid.values[row] - scaled[0]) * deviation
    return values if FUNCTIONS[row] in ("vx", "vy") else values.clip(0)
