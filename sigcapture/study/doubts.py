"""The checks that each take gets at once. They only ever raise doubts: the operator decides."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from sigcapture import matching
from sigcapture.matching.finding import find_signature
from sigcapture.matching.verifier import find_and_verify, refusal
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature

_FEWEST_TO_COMPARE = 2
_SHORT_SHARE = 0.4
_GAP_SECONDS = 0.06
_GAP_STEPS = 5
_GAP_SHARE_OF_SIZE = 0.04


class Doubt(StrEnum):
    TOO_SHORT = "too-short"
    TOO_LONG = "too-long"
    OFF_BOX = "off-box"
    GAPS = "gaps"
    WRONG_INPUT = "wrong-input"
    UNLIKE = "unlike"
    NO_MAJORITY = "no-majority"
    OWN_SIGNATURE = "own-signature"
    DOUBTED_REFERENCE = "doubted-reference"
    UNCHECKED = "unchecked"


NOT_AN_IMITATION = frozenset({Doubt.OWN_SIGNATURE, Doubt.DOUBTED_REFERENCE})
"""A forgery with one of these may not imitate its target at all, and would flatter a matcher."""


def doubts_about(
    signature: Signature, required_input: str, others: Sequence[Signature], left_the_box: bool
) -> list[Doubt]:
    """``others`` are the signer's earlier genuine signatures, where this should be one too."""
    found = {
        Doubt.OFF_BOX: left_the_box,
        Doubt.WRONG_INPUT: required_input not in ("any", signature.input),
    }
    others = [other for other in others if _why_not_matchable(other) is None]
    if unmatchable := _why_not_matchable(signature):
        found |= {unmatchable: True, Doubt.GAPS: _has_gaps(signature)}
    elif len(others) < _FEWEST_TO_COMPARE:
        found[Doubt.GAPS] = _has_gaps(find_signature(signature).questioned.signature)
    else:
        pairing, verdict = find_and_verify(matching.enroll(others), signature)
        assert pairing is not None
        usual = float(np.median([other.signature.duration for other in pairing.references]))
        own = pairing.questioned.signature
        found[Doubt.GAPS] = _has_gaps(own)
        found[Doubt.TOO_SHORT] = own.duration < _SHORT_SHARE * usual
        found[Doubt.UNLIKE] = verdict.decision == matching.Decision.REJECT
    return [doubt for doubt in Doubt if found.get(doubt)]


def _why_not_matchable(signature: Signature) -> Doubt | None:
    try:
        return Doubt.TOO_SHORT if refusal(signature) else None
    except InputError:
        return Doubt.TOO_SHORT if signature.t is None else Doubt.TOO_LONG


def _has_gaps(signature: Signature) -> bool:
    """A still pen may send nothing, so a silence counts only if the pen moved on during it."""
    within = (signature.stroke[1:] >= 0) & (np.diff(signature.stroke) == 0)
    if signature.t is None or not within.any():
        return False
    steps = np.diff(signature.t)[within]
    moves = np.hypot(np.diff(signature.x), np.diff(signature.y))[within]
    size = np.hypot(np.ptp(signature.x[signature.contact]), np.ptp(signature.y[signature.contact]))
    is_silent = steps > max(_GAP_SECONDS, _GAP_STEPS * float(np.median(steps)))
    return bool((is_silent & (moves > _GAP_SHARE_OF_SIZE * size)).any())
