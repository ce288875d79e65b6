"""What the default verifier says of takes. Recent answers are kept, since each save asks again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

import numpy as np

from sigcapture import matching
from sigcapture.matching.verifier import is_matchable
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature
from sigcapture.model.take import Take

_MOST_REFERENCES = 5
_TAKES_KEPT = 32


@dataclass(frozen=True)
class _Key:
    """Equal for a take however often it is loaded."""

    id: str
    signature: Signature = field(compare=False)


def can_be_judged(take: Take) -> bool:
    return _is_matchable(_key(take))


def likeness(takes: Sequence[Take]) -> Floats:
    """For each two takes, the log odds that one person wrote both. The diagonal is NaN."""
    scores = np.full((len(takes), len(takes)), np.nan)
    for (row, one), (column, other) in combinations(enumerate(map(_key, takes)), 2):
        scores[row, column] = scores[column, row] = _mutual_score(one, other)
    return scores


def verdict_on(take: Take, references: Sequence[Take]) -> matching.Verdict:
    """Against the last few of the references."""
    return matching.verify(_template(*map(_key, references[-_MOST_REFERENCES:])), take.signature)


def _key(take: Take) -> _Key:
    return _Key(take.id, take.signature)


@lru_cache(_TAKES_KEPT)
def _is_matchable(take: _Key) -> bool:
    return is_matchable(take.signature)


@lru_cache(_TAKES_KEPT)
def _described(take: _Key) -> object:
    matcher = matching.load_matcher("default")
    return matcher.describe(matcher.prepare(take.signature).alone.signature)


@lru_cache(4 * _TAKES_KEPT)
def _mutual_score(*pair: _Key) -> float:
    table, (one, other) = matching.load_matcher("default").table, map(_described, pair)
    return float(table([[one]], [other])[0, 0] + table([[other]], [one])[0, 0]) / 2


@lru_cache(4)
def _template(*references: _Key) -> matching.Template:
    return matching.enroll(each.signature for each in references)
