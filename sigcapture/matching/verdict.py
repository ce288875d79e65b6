"""What a comparison concludes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

REFUSED_SCORE = -1000.0
"""The score of what is rejected without a comparison, such as a dot. JSON has no infinity."""


class Decision(StrEnum):
    ACCEPT = "accept"
    INCONCLUSIVE = "inconclusive"
    REJECT = "reject"


@dataclass(frozen=True, slots=True)
class Reason:
    """A key of ``wording.TEMPLATES``, and plain values for its fields."""

    code: str
    values: Mapping[str, float | str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Verdict:
    score: float
    """Higher is more like the references."""
    decision: Decision
    reasons: tuple[Reason, ...] = ()
    """The weightiest first."""
