"""The trials that the default matcher is fitted on, reduced to their evidence."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sigcapture.evaluation.trials import Truth
from sigcapture.matching.default import distinct, evidence_table
from sigcapture.matching.fusion import TERMS
from sigcapture.matching.movement import Movement, movement_of
from sigcapture.matching.verifier import refusal
from sigcapture.model.arrays import Bools, Rows
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature

FOLDS = 4
REFERENCE_COUNTS = (1, 2, 3, 5, 10)

_MOST_GENUINE, _MOST_FORGERIES, _MOST_STRANGERS = 10, 20, 8
_EXAMPLE = np.dtype(
    [
        ("evidence", np.float64, len(TERMS)),
        ("truth", np.int8),
        ("references", np.int8),
        ("person", np.int32),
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
    """How many signers were left out, were tested on their only sitting, or are synthetic."""


def gather(signers: Iterable[SignerSamples]) -> Examples:
    """Takes one signer at a time, so a large corpus need not be in memory."""
    people: dict[str, int] = {}
    # Strangers come from the signer's own fold, so that no fold sees another's signatures.
    probes: list[deque[tuple[int, Movement]]] = [
        deque(maxlen=_MOST_STRANGERS) for _ in range(FOLDS)
    ]
    parts = [np.empty(0, _EXAMPLE)]
    caveats = {"signers_left_out": 0, "signers_with_one_visit": 0, "synthetic_signers": 0}
    for signer in signers:
        visits = [
            usable for visit in signer.visits if (usable := _usable(visit, _MOST_GENUINE * 2))
        ]
        if sum(map(len, visits)) < 2:
            caveats["signers_left_out"] += 1
            continue
        caveats["synthetic_signers"] += any(s.synthetic for visit in signer.visits for s in visit)
        if len(visits) == 1:
            caveats["signers_with_one_visit"] += 1
            half = (len(visits[0]) + 1) // 2
            visits = [visits[0][:half], visits[0][half:]]
        person = people.setdefault(signer.person, len(people))
        first, later = visits[0], [one for visit in visits[1:] for one in visit]
        forgeries = _usable(signer.forgeries, _MOST_FORGERIES)
        strangers = [probe for owner, probe in probes[person % FOLDS] if owner != person]
        # Either sitting could have been the enrolment.
        parts.append(_trials(person, first, later, forgeries, strangers))
        parts.append(_trials(person, visits[1], first, forgeries, strangers))
        probes[person % FOLDS].append((person, later[0]))
    return Examples(np.concatenate(parts), list(people), caveats)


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
) -> Rows:
    pool, genuine = distinct(pool[:_MOST_GENUINE]), genuine[:_MOST_GENUINE]
    draws = [
        (pool + pool)[start : start + count]
        for count in REFERENCE_COUNTS
        if count <= len(pool)
        for start in range(len(pool) if count < len(pool) else 1)
    ]
    questioned = genuine + forgeries + strangers
    rows = np.empty((len(draws), len(questioned)), _EXAMPLE)
    rows["evidence"] = evidence_table(draws, questioned, REFERENCE_COUNTS[-1])
    truths = Truth.GENUINE, Truth.SKILLED, Truth.RANDOM
    rows["truth"] = np.repeat(truths, [len(genuine), len(forgeries), len(strangers)])
    rows["references"] = [[len(draw)] for draw in draws]
    rows["person"] = person
    return rows.ravel()


def _usable(signatures: Iterable[Signature], most: int) -> list[Movement]:
    usable: list[Movement] = []
    for signature in signatures:
        with suppress(InputError):
            if len(usable) < most and refusal(signature) is None:
                usable.append(movement_of(signature))
    return usable
