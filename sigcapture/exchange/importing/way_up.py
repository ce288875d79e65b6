"""Whether a batch of signatures lies upside down, by where the pen goes while it is on paper.

Its net movement is downward in 96% of SVC2004's signatures: people make most strokes from the top.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sigcapture.model.signature import Signature

JUDGED_SIGNATURES, JUDGED_SAMPLES = 200, 200_000
"""A batch is judged by its first so many."""

# A few writers do move upward, so a format's own word is doubted only on more evidence.
_SHARE_IF_ASSUMED, _SHARE_IF_STATED = 0.6, 0.75
_FEWEST_IF_ASSUMED, _FEWEST_IF_STATED = 3, 20


class Batch(NamedTuple):
    """Signatures whose way up was settled alike."""

    format: str
    y_assumed: bool

    @property
    def may_be_stopped(self) -> bool:
        """SVC2004's way up has been checked on the corpus itself."""
        return self.format != "svc2004"


class UpsideDown(NamedTuple):
    """The evidence that a batch is."""

    upward: int
    judged: int
    is_enough_to_stop: bool

    def __str__(self) -> str:
        return (
            f"probably upside down, since the pen moves upward on the paper in {self.upward:,} of "
            f"{self.judged:,} signatures, and most people's moves down"
        )


def judge(batch: Batch, signatures: Sequence[Signature]) -> UpsideDown | None:
    upward, count = sum(map(_moves_upward, signatures)), len(signatures)
    is_enough = count >= (_FEWEST_IF_ASSUMED if batch.y_assumed else _FEWEST_IF_STATED)
    share = _SHARE_IF_ASSUMED if batch.y_assumed else _SHARE_IF_STATED
    if upward / count < share or not (is_enough or batch.y_assumed):
        return None
    return UpsideDown(upward, count, is_enough and batch.may_be_stopped)


def _moves_upward(signature: Signature) -> bool:
    on_paper = (signature.stroke[1:] == signature.stroke[:-1]) & signature.contact[1:]
    return bool(np.diff(signature.y)[on_paper].sum() > 0)
