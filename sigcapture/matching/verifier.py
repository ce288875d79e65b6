"""Enrolling and verifying with any matcher, and the refusals that they all share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sigcapture.matching.finding import Pairing, Search
from sigcapture.matching.matcher import Enrolled, Matcher
from sigcapture.matching.models import ModelSource
from sigcapture.matching.table import load_matcher
from sigcapture.matching.usability import unusable_reason
from sigcapture.matching.verdict import REFUSED_SCORE, Decision, Reason, Verdict
from sigcapture.matching.wording import explain
from sigcapture.model.device import Input
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    """One signer's references, ready to verify against. Store the references, not this."""

    matcher: Matcher[Any, Any]
    enrolled: Enrolled[Any] = field(repr=False)
    inputs: frozenset[Input]
    """What the references were written with."""


def enroll(
    references: Signature | Iterable[Signature], matcher: str = "default", model: ModelSource = None
) -> Template:
    """A template from one or more genuine signatures."""
    searches = checked_references(references)
    chosen = load_matcher(matcher, model)
    inputs = frozenset(one.recording.input for one in searches)
    return Template(chosen, chosen.enroll(searches), inputs)


def checked_references(references: Signature | Iterable[Signature]) -> list[Search]:
    """Raises for the first that cannot be enrolled, and says which and why."""
    signatures = [references] if isinstance(references, Signature) else list(references)
    if not signatures:
        raise InputError("enrolling needs at least one reference")
    searches = []
    for number, signature in enumerate(signatures, 1):
        try:
            search = _searched(signature)
        except InputError as error:
            raise type(error)(f"reference {number}: {error}") from error
        if isinstance(search, Reason):
            raise InputError(f"reference {number} cannot be enrolled. {explain(search)}")
        searches.append(search)
    return searches


def verify(template: Template, signature: Signature) -> Verdict:
    """Whether the template's signer wrote this signature."""
    return find_and_verify(template, signature)[1]


def find_and_verify(template: Template, signature: Signature) -> tuple[Pairing | None, Verdict]:
    """Also what was compared; None for what is rejected without a comparison."""
    if isinstance(search := _searched(signature), Reason):
        return None, Verdict(REFUSED_SCORE, Decision.REJECT, (search,))
    pairing = template.enrolled.pair(search)
    verdict = template.matcher.verdict_on(template.enrolled, pairing)
    if signature.input in template.inputs or _may_be_a_pen(signature.input, template.inputs):
        return pairing, verdict
    # The thresholds were not measured across instruments, and a script can drive a mouse.
    decision = Decision.REJECT if verdict.decision == Decision.REJECT else Decision.INCONCLUSIVE
    return pairing, Verdict(verdict.score, decision, (Reason("other_input"), *verdict.reasons))


def _may_be_a_pen(questioned: Input, enrolled: frozenset[Input]) -> bool:
    """Files seldom say what they were written with, and nearly all come from pens."""
    return questioned == Input.UNKNOWN or (questioned == Input.PEN and Input.UNKNOWN in enrolled)


def refusal(signature: Signature) -> Reason | None:
    """Why no matcher may be given this signature. Raises if it has no times or is too long."""
    return reason if isinstance(reason := _searched(signature), Reason) else None


def _searched(signature: Signature) -> Search | Reason:
    """It is the signature within the recording that must be more than a dot or a line."""
    if not isinstance(signature, Signature):
        raise InputError(f"expected a Signature, not {type(signature).__name__}")
    if np.count_nonzero(signature.contact) < 2:
        return Reason("dot" if signature.stroke_count else "empty")
    search = Search(signature)
    return unusable_reason(search.alone.signature) or search


def is_matchable(signature: Signature) -> bool:
    try:
        return signature.t is not None and refusal(signature) is None
    except InputError:
        return False


def warm_up() -> None:
    """Load or compile the kernels, so that the first verdict is quick. Safe on any thread."""
    t = np.linspace(0, 1, 100)
    loops = Signature(t, 3 * t + np.cos(20 * t), np.sin(20 * t), synthetic=True)
    verify(enroll([loops, loops]), loops)
