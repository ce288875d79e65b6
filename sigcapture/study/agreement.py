"""Which of a signer's takes agree with each other, and so whose signature each may be."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sigcapture import matching
from sigcapture.model.take import Take
from sigcapture.study.doubts import Doubt
from sigcapture.study.likeness import likeness, verdict_on

_FIRM_GROUP = 3
_TYPICAL_SCORE = 1.0


def odd_ones(takes: Sequence[Take]) -> dict[str, Doubt]:
    """The takes that disagree with the largest group, by id. All must be matchable.

    Where two groups are as large, either may be the signer's, and both are doubted.
    """
    if len(takes) < 2:
        return {}
    usual, *others = _groups(takes)
    outsiders = [take for group in others for take in group]
    odd = {take.id: Doubt.UNLIKE for take in _unlike(outsiders, usual)}
    first_visit = min(take.visit for take in takes)
    for rival in others:
        is_as_strong = _strength(rival, first_visit) == _strength(usual, first_visit)
        if is_as_strong and all(take.id in odd for take in rival):
            odd |= {take.id: Doubt.NO_MAJORITY for take in (*usual, *rival)}
    return odd


def atypical_ones(takes: Sequence[Take]) -> set[str]:
    """The ids of those that are not clearly like most of the others. At least half never are.

    This is too little for a doubt, but it is where a skilled forgery among them falls.
    """
    if len(takes) < _FIRM_GROUP:
        return set()
    usual = np.nanmedian(likeness(takes), axis=1)
    least = min(_TYPICAL_SCORE, float(np.median(usual)))
    return {take.id for take, score in zip(takes, usual, strict=True) if score < least}


def is_their_own(forgery: Take, forgers: Sequence[Take], targets: Sequence[Take]) -> bool:
    """Whether it is more like the forger's own signature, and would not pass as the target's."""
    as_own = verdict_on(forgery, forgers)
    if as_own.decision == matching.Decision.REJECT:
        return False
    if not targets:
        return True
    as_target = verdict_on(forgery, targets)
    return as_target.decision != matching.Decision.ACCEPT and as_own.score > as_target.score


def _groups(takes: Sequence[Take]) -> list[list[Take]]:
    """The strongest first. Each is a take with all that the verifier finds likely to be as it."""
    alike = (likeness(takes) > 0) | np.eye(len(takes), dtype=bool)
    first_visit = min(take.visit for take in takes)
    groups, left = [], list(range(len(takes)))
    while left:
        circles = ([other for other in left if alike[one, other]] for one in left)
        best = max(circles, key=lambda each: _strength([takes[n] for n in each], first_visit))
        groups.append([takes[n] for n in best])
        left = [n for n in left if n not in best]
    return groups


def _strength(group: Sequence[Take], first_visit: int) -> tuple[bool, int]:
    """Whoever consented and signed twice at the first visit is not outvoted at a later one."""
    return sum(take.visit == first_visit for take in group) > 1, len(group)


def _unlike(outsiders: Sequence[Take], group: Sequence[Take]) -> list[Take]:
    """Those that are rejected or, beside several takes of the same visit, less likely than not."""
    visits = Counter(take.visit for take in group)
    verdicts = ((take, verdict_on(take, group)) for take in outsiders)
    return [
        take
        for take, verdict in verdicts
        if verdict.decision == matching.Decision.REJECT
        or (verdict.score < 0 and visits[take.visit] >= _FIRM_GROUP)
    ]
