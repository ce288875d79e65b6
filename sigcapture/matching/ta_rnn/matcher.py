"""The network as a matcher."""

from collections.abc import Sequence

import numpy as np

from sigcapture.matching.matcher import Matcher
from sigcapture.matching.models import Model
from sigcapture.matching.ta_rnn.inputs import aligned, functions_of
from sigcapture.matching.ta_rnn.network import Network
from sigcapture.matching.verdict import Decision, Reason, Verdict
from sigcapture.model.arrays import Floats, Floats32
from sigcapture.model.signature import Signature


class TaRnnMatcher(Matcher[Floats32, Sequence[Floats32]]):
    """The score is the mean of the network's log odds against each reference."""

    version = 1

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._network = Network(model.parameters.get("weights") or {})

    def describe(self, signature: Signature) -> Floats32:
        return functions_of(signature)

    def combine(self, references: Sequence[Floats32]) -> Sequence[Floats32]:
        return references

    def judge(self, references: Sequence[Floats32], questioned: Floats32) -> Verdict:
        score = float(self.table([references], [questioned])[0, 0])
        decision = self.model.decide(score)
        reason = Reason("alike" if decision == Decision.ACCEPT else "unlike")
        return Verdict(score, decision, (reason,))

    def table(
        self, enrolments: Sequence[Sequence[Floats32]], questioned: Sequence[Floats32]
    ) -> Floats:
        everyone = {id(one): one for references in enrolments for one in references}
        rows = {
            key: self._network.scores([aligned(reference, one) for one in questioned])
            for key, reference in everyone.items()
        }
        return np.array([np.mean([rows[id(one)] for one in some], axis=0) for some in enrolments])
