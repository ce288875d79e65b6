"""The default matcher: how far a signature leaves the band of its references, and its pace."""

from collections.abc import Iterable, Sequence

import numpy as np

from sigcapture.matching.evidence import Evidence, Findings, examine
from sigcapture.matching.fusion import Weights, between, read_weights
from sigcapture.matching.matcher import Matcher
from sigcapture.matching.models import Model
from sigcapture.matching.movement import Movement, movement_of
from sigcapture.matching.overlay import Overlay, mismatch, overlay
from sigcapture.matching.reasons import reasons_for
from sigcapture.matching.verdict import Verdict
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

_COPY_MISMATCH = 0.05
"""No hand repeats itself this closely."""


class DefaultMatcher(Matcher[Movement, Sequence[Movement]]):
    version = 2

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        tiers = read_weights(model.parameters)
        self._most = tiers[-1].references
        self._weights = [between(tiers, count) for count in range(1, self._most + 1)]

    def weights_for(self, references: int) -> Weights:
        return self._weights[min(references, self._most) - 1]

    def prepare(self, signature: Signature) -> Movement:
        return movement_of(signature)

    def enroll(self, references: Sequence[Movement]) -> Sequence[Movement]:
        return distinct(references)

    def compare(self, enrolled: Sequence[Movement], questioned: Movement) -> Verdict:
        overlays = (overlay(reference, questioned) for reference in enrolled)
        findings = _examine_nearest(questioned, overlays, self._most)
        weights = self.weights_for(len(enrolled))
        score = float(weights.score(np.array(findings.evidence)))
        decision = self.model.decide(score)
        return Verdict(score, decision, reasons_for(decision, findings, weights, questioned))

    def scores(
        self, enrolments: Sequence[Sequence[Movement]], questioned: Sequence[Movement]
    ) -> Floats:
        enrolled = [distinct(references) for references in enrolments]
        table = evidence_table(enrolled, questioned, self._most)
        rows = [self.weights_for(len(e)).score(row) for e, row in zip(enrolled, table, strict=True)]
        return np.array(rows).reshape(len(enrolments), len(questioned))


def distinct(references: Sequence[Movement]) -> list[Movement]:
    """Copies show nothing of how a signer varies, so they count as one reference."""
    kept: list[Movement] = []
    for reference in references:
        if all(mismatch(reference, other) > _COPY_MISMATCH for other in kept):
            kept.append(reference)
    return kept


def evidence_table(
    enrolments: Sequence[Sequence[Movement]], questioned: Sequence[Movement], most: int
) -> Floats:
    """Enrolment by questioned signature by term. Each pair is aligned once."""
    table = np.empty((len(enrolments), len(questioned), len(Evidence._fields)))
    everyone = {reference for references in enrolments for reference in references}
    for column, one in enumerate(questioned):
        laid = {reference: overlay(reference, one) for reference in everyone}
        for row, references in enumerate(enrolments):
            table[row, column] = _examine_nearest(one, map(laid.__getitem__, references), most)[0]
    return table


def _examine_nearest(questioned: Movement, overlays: Iterable[Overlay], most: int) -> Findings:
    """A band of more references than the model was fitted with would let more forgers in."""
    return examine(questioned, sorted(overlays, key=lambda one: one.distance)[:most])
