"""What a forger is told after a try."""

from dataclasses import dataclass

from sigcapture.matching.finding import Found
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature
from sigcapture.training.advice import Advice, Cause

SHAPE = "shape"
"""In place of a matcher's name, where only the pictures were compared."""


@dataclass(frozen=True, eq=False)
class Feedback:
    attempt: Signature
    similarity: int
    """100 is the target's usual signature, and 0 is no imitation at all."""
    own_lowest: int | None
    """The least that the target's own signatures reach; None if there is only one."""
    advice: tuple[Advice, ...]
    departures: Floats
    """For each sample of the try, from 0 (as the target varies) to 1 (the worst, far beyond)."""
    laid: Signature | None
    """The try in the reference's coordinates and time, to be played with it."""
    found: Found | None = None
    """The signature within the try, which is what was judged."""

    @property
    def strokes(self) -> set[int]:
        """Those of the reference that the advice names."""
        return {one.part for one in self.advice if one.part and one.cause != Cause.OUTLINE}
