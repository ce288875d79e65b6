"""The default matcher: how far a signature leaves the band of its references, and its pace."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from sigcapture.matching.default.evidence import Evidence, Findings, examine
from sigcapture.matching.default.fusion import Weights, between, read_weights
from sigcapture.matching.default.movement import Movement, movement_of
from sigcapture.matching.default.overlay import Overlay, mismatch, overlay
from sigcapture.matching.default.reasons import reasons_for
from sigcapture.matching.default.styles import styles_of
from sigcapture.matching.matcher import Matcher
from sigcapture.matching.models import Model
from sigcapture.matching.verdict import Verdict
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature


class DefaultMatcher(Matcher[Movement, list[list[Movement]]]):
    version = 3

    def __init__(self, model: Model) -> None:
        super().__init__(_migrated(model))
        tiers = read_weights(self.model.parameters)
        self._most = tiers[-1].references
        self._weights = [between(tiers, count) for count in range(1, self._most + 1)]

    def weights_for(self, references: int) -> Weights:
        return self._weights[min(references, self._most) - 1]

    def describe(self, signature: Signature) -> Movement:
        return movement_of(signature)

    def combine(self, references: Sequence[Movement]) -> list[list[Movement]]:
        return styles_of(references, cache(mismatch))

    def judge(self, references: list[list[Movement]], questioned: Movement) -> Verdict:
        score, findings, weights = self.weigh(references, questioned)
        decision = self.model.decide(score)
        return Verdict(score, decision, reasons_for(decision, findings, weights, questioned))

    def weigh(
        self, styles: list[list[Movement]], questioned: Movement
    ) -> tuple[float, Findings, Weights]:
        """Against the style that it is most like."""
        weighed = []
        for style in styles:
            overlays = (overlay(reference, questioned) for reference in style)
            findings = _examine_nearest(questioned, overlays, self._most)
            weights = self.weights_for(len(style))
            weighed.append((float(weights.score(np.array(findings.evidence))), findings, weights))
        return max(weighed, key=lambda one: one[0])

    def table(
        self, enrolments: Sequence[Sequence[Movement]], questioned: Sequence[Movement]
    ) -> Floats:
        gap = cache(mismatch)
        styles = [(row, one) for row, own in enumerate(enrolments) for one in styles_of(own, gap)]
        tables = evidence_table([style for _, style in styles], questioned, self._most)
        best = np.full((len(enrolments), len(questioned)), -np.inf)
        for (row, style), table in zip(styles, tables, strict=True):
            best[row] = np.maximum(best[row], self.weights_for(len(style)).score(table))
        return best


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


def _migrated(model: Model) -> Model:
    """Version 2 weighed the same evidence, but asked no more of a simple signature."""
    if model.version != 2:
        return model
    tiers = [tier.wary_of_simplicity().as_data() for tier in read_weights(model.parameters)]
    return replace(model, version=3, parameters={**model.parameters, "weights": tiers})


def _examine_nearest(questioned: Movement, overlays: Iterable[Overlay], most: int) -> Findings:
    """A band of more references than the model was fitted with would let more forgers in."""
    return examine(questioned, sorted(overlays, key=lambda one: one.distance)[:most])
