"""How well a set of references is likely to serve, judged before any forger has tried."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sigcapture.matching.finding import Guide
from sigcapture.matching.models import ModelSource
from sigcapture.matching.table import load_matcher
from sigcapture.matching.verdict import Reason
from sigcapture.matching.verifier import checked_references
from sigcapture.model.signature import Signature

LEAST_COMPLEXITY = 11.0
LEAST_CONSISTENCY = 6.0


@dataclass(frozen=True, slots=True)
class Rating:
    complexity: float
    """How many half turns the pen makes in a typical reference."""
    consistency: float | None
    """The mean of ``agreement``, without the odd one out. None for a single reference."""
    agreement: tuple[float, ...]
    """Each reference's score against the others."""
    odd_one_out: int | None
    """The place, from 0, of the reference that should be written again, if any."""

    @property
    def is_too_simple(self) -> bool:
        return self.complexity < LEAST_COMPLEXITY

    @property
    def is_inconsistent(self) -> bool:
        return self.consistency is not None and self.consistency < LEAST_CONSISTENCY

    @property
    def warnings(self) -> tuple[Reason, ...]:
        found = [
            (self.odd_one_out is not None, "odd_one_out", {"number": (self.odd_one_out or 0) + 1}),
            (self.is_too_simple, "too_simple", {}),
            (self.is_inconsistent, "inconsistent", {}),
        ]
        return tuple(Reason(code, values) for applies, code, values in found if applies)


def rate_enrolment(references: Iterable[Signature], model: ModelSource = None) -> Rating:
    """By the default matcher. Raises for what ``enroll`` would refuse."""
    found = Guide(checked_references(references)).references
    matcher = load_matcher("default", model)
    every = [matcher.describe(one.signature) for one in found]
    complexity = float(np.median([one.complexity for one in every]))
    if len(every) == 1:
        return Rating(complexity, None, (), None)
    others = [every[:place] + every[place + 1 :] for place in range(len(every))]
    agreement = [
        matcher.judge(matcher.combine(rest), one).score
        for rest, one in zip(others, every, strict=True)
    ]
    worst = int(np.argmin(agreement))
    # Of two that disagree, neither is odd. Below zero, a forger is likelier than the signer.
    odd = worst if len(every) > 2 and agreement[worst] < 0 else None
    consistency = np.mean([score for place, score in enumerate(agreement) if place != odd])
    return Rating(complexity, float(consistency), tuple(agreement), odd)
