"""The trials that the default matcher is fitted on, reduced to their evidence."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from sigcapture.evaluation.trials.plan import Truth
from sigcapture.matching.default.fusion import TERMS
from sigcapture.matching.default.matcher import evidence_table
from sigcapture.matching.default.movement import Movement, movement_of
from sigcapture.matching.default.styles import distinct
from sigcapture.matching.finding import Guide, Search
from sigcapture.matching.verifier import is_matchable
from sigcapture.model.arrays import Bools, Rows
from sigcapture.model.signature import Signature
from sigcapture.synthesis.attacks import stand_in_forgeries

FOLDS = 4
FEWEST_PEOPLE = 2 * FOLDS
REFERENCE_COUNTS = (1, 2, 3, 5, 10)
CAVEATS = (
    "signers_left_out",
    "signers_with_one_visit",
    "synthetic_signers",
    "signers_with_stand_ins",
)

_MOST_GENUINE, _MOST_FORGERIES, _MOST_STRANGERS = 10, 20, 8
_SIGNERS_DRAWN_IN_FULL = 50
_EXAMPLE = np.dtype(
    [
        ("evidence", np.float64, len(TERMS)),
        ("truth", np.int8),
        ("references", np.int8),
        ("person", np.int32),
        ("enrolled_first", np.bool_),
    ]
)


@dataclass(frozen=True, slots=True)
class SignerSamples:
    person: str
    """Signers of one name are one person, who is never both fitted and tested on."""
    visits: Sequence[Sequence[Signature]]
    """The genuine signatures of each sitting."""
    forgeries: Sequence[Signature] = ()


class Examples(NamedTuple):
    rows: Rows
    """A trial each. ``person`` is a place in ``people``."""
    people: list[str]
    caveats: dict[str, int]
    """How many signers each of ``CAVEATS`` holds for."""


class Sittings(NamedTuple):
    """The signatures found in a signer's usable recordings. A single sitting is cut in two."""

    visits: list[list[Signature]]
    forgeries: list[Signature]
    needs_stand_ins: bool

    @property
    def later(self) -> list[Signature]:
        return [one for visit in self.visits[1:] for one in visit]

    def forgeries_beside(self, tested: Sequence[Signature]) -> list[Signature]:
        """Stand-ins come from the genuine signatures under test, and so never from a reference."""
        if self.needs_stand_ins:
            return stand_in_forgeries(tested[:_MOST_GENUINE])
        return self.forgeries


def sittings_of(signer: SignerSamples, synthesise: bool, caveats: Counter[str]) -> Sittings | None:
    """None for a signer who cannot take part. Counts what is to be said of them in ``caveats``."""
    visits = [usable for visit in signer.visits if (usable := _usable(visit, _MOST_GENUINE * 2))]
    if sum(map(len, visits)) < 2:
        caveats["signers_left_out"] += 1
        return None
    caveats["synthetic_signers"] += any(s.synthetic for visit in signer.visits for s in visit)
    if len(visits) == 1:
        caveats["signers_with_one_visit"] += 1
        half = (len(visits[0]) + 1) // 2
        visits = [visits[0][:half], visits[0][half:]]
    forgeries = _usable(signer.forgeries, _MOST_FORGERIES)
    needs_stand_ins = synthesise and not forgeries
    caveats["signers_with_stand_ins"] += needs_stand_ins
    guide = Guide(list(map(Search, visits[0])))
    first = [one.signature for one in guide.references]
    *later, forgeries = (
        [guide.pair(Search(one)).questioned.signature for one in some]
        for some in (*visits[1:], forgeries)
    )
    return Sittings([first, *later], forgeries, needs_stand_ins)


def stride_for(signers: int) -> int:
    """One signer's draws of references are much alike, so a large corpus needs few of each."""
    return max(math.ceil(signers / _SIGNERS_DRAWN_IN_FULL), 1)


def gather(signers: Iterable[SignerSamples], synthesise: bool = False, stride: int = 1) -> Examples:
    """Takes one signer at a time, so a large corpus need not be in memory."""
    people: dict[str, int] = {}
    # Strangers come from the signer's own fold, so that no fold sees another's signatures.
    probes: list[deque[tuple[int, Movement]]] = [
        deque(maxlen=_MOST_STRANGERS) for _ in range(FOLDS)
    ]
    parts = [np.empty(0, _EXAMPLE)]
    caveats = Counter(dict.fromkeys(CAVEATS, 0))
    for signer in signers:
        if (own := sittings_of(signer, synthesise, caveats)) is None:
            continue
        person = people.setdefault(signer.person, len(people))
        strangers = [probe for owner, probe in probes[person % FOLDS] if owner != person]
        moved = cache(movement_of)
        # Either sitting could have been the enrolment.
        for pool, tested in ((own.visits[0], own.later), (own.visits[1], own.visits[0])):
            kinds = pool, tested, own.forgeries_beside(tested)
            enrolled, genuine, forged = (list(map(moved, kind)) for kind in kinds)
            parts.append(_trials(person, enrolled, genuine, forged, strangers, stride))
            parts[-1]["enrolled_first"] = pool is own.visits[0]
        probes[person % FOLDS].append((person, moved(own.later[0])))
    return Examples(np.concatenate(parts), list(people), dict(caveats))


def folds_of(rows: Rows) -> list[Bools]:
    """Each fold's trials. People are dealt out in turn."""
    _, turn = np.unique(rows["person"], return_inverse=True)
    return [turn % FOLDS == fold for fold in range(min(FOLDS, turn.max() + 1))]


def _trials(
    person: int,
    pool: list[Movement],
    genuine: list[Movement],
    forgeries: list[Movement],
    strangers: list[Movement],
    stride: int,
) -> Rows:
    pool, genuine = distinct(pool[:_MOST_GENUINE]), genuine[:_MOST_GENUINE]
    draws = [
        (pool + pool)[start : start + count]
        for count in REFERENCE_COUNTS
        if count <= len(pool)
        for start in range(0, len(pool) if count < len(pool) else 1, stride)
    ]
    questioned = genuine + forgeries + strangers
    rows = np.empty((len(draws), len(questioned)), _EXAMPLE)
    rows["evidence"] = evidence_table(draws, questioned, REFERENCE_COUNTS[-1])
    truths = Truth.GENUINE, Truth.SKILLED, Truth.RANDOM
    rows["truth"] = np.repeat(truths, [len(genuine), len(forgeries), len(strangers)])
    rows["references"] = [[len(draw)] for draw in draws]
    rows["person"] = person
    return rows.ravel()


def _usable(signatures: Iterable[Signature], most: int) -> list[Signature]:
    return list(islice(filter(is_matchable, signatures), most))
