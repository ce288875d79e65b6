"""Which findings of the default matcher are worth telling, the weightiest first."""

import math

import numpy as np

from sigcapture.matching.default.evidence import Findings, departing
from sigcapture.matching.default.fusion import Weights
from sigcapture.matching.default.movement import TIME, Movement
from sigcapture.matching.verdict import Decision, Reason

ENOUGH_REFERENCES = 3

# A finding is told if it makes the signer this many times less likely.
_TELLING = math.log(3)
_MOST_TOLD = 3


def reasons_for(
    decision: Decision, findings: Findings, weights: Weights, questioned: Movement
) -> tuple[Reason, ...]:
    evidence = np.array(findings.evidence)
    forger, stranger, fragment = weights.ratios(evidence)
    if stranger < 0:
        return (Reason("other_signature"),)
    doubts = sorted(_doubts(findings, weights.shares(evidence), questioned), key=lambda d: d[0])
    told = [reason for share, reason in doubts[:_MOST_TOLD] if share < -_TELLING]
    if decision == Decision.ACCEPT:
        return (Reason("alike"), *told)
    if fragment < max(forger, 0):
        told.insert(0, Reason("incomplete"))
    told = told or [doubts[0][1]]
    if weights.references < ENOUGH_REFERENCES:
        told.append(Reason("few_references", {"wanted": ENOUGH_REFERENCES}))
    return tuple(told)


def _doubts(
    findings: Findings, shares: dict[str, float], questioned: Movement
) -> list[tuple[float, Reason]]:
    doubts = [
        (shares["envelope"] + shares["distance"], place_of(findings, questioned)),
        (shares["briskness"], Reason("abrupt" if findings.briskness > 0 else "sluggish")),
        *((shares[term], Reason(term)) for term in ("rhythm", "pressure_curve", "pressure_level")),
        (shares["slowness"], Reason("slower", {"share": math.expm1(max(findings.slowness, 0))})),
        (shares["simplicity"], Reason("simple")),
    ]
    return [doubts[0], *(doubt for doubt in doubts[1:] if doubt[0] < 0)]


def place_of(findings: Findings, questioned: Movement) -> Reason:
    if not (amounts := departing(findings, questioned)).any():
        return Reason("unlike")
    worst, trace = int(amounts.argmax()), questioned.trace
    seconds = float(questioned.values[TIME, worst])
    return Reason("departs", {"seconds": seconds, "stroke": int(trace.stroke[worst]) + 1})
