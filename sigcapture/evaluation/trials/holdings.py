"""What each signer of a study has that an evaluation may use."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sigcapture.model.arrays import Ints, Rows
from sigcapture.model.errors import InputError
from sigcapture.model.signer import Signer
from sigcapture.model.take import Kind
from sigcapture.study.doubts import NOT_AN_IMITATION
from sigcapture.study.reader import Study
from sigcapture.study.selection import Selection, select, signers_in_order

Texts: TypeAlias = NDArray[np.str_]

PER_VISIT = 10
"""Where no visit is known, this many signatures count as the first."""


@dataclass(frozen=True, eq=False)
class Holding:
    """Rows of ``takes``, in the order of their writing."""

    signer: Signer
    takes: Rows
    devices: Texts
    """The profile's name, for each row."""
    genuine: Ints
    forgeries: Ints

    @property
    def visits(self) -> list[Ints]:
        """The genuine signatures of each visit."""
        visit = self.takes["visit"][self.genuine]
        if not visit.any():
            visit = np.arange(len(visit)) >= PER_VISIT
        return np.split(self.genuine, np.flatnonzero(visit[1:] != visit[:-1]) + 1)

    @property
    def first(self) -> Ints:
        return self.visits[0]

    @property
    def later(self) -> Ints:
        return self.genuine[len(self.first) :]


def holdings_of(
    study: Study,
    practice: bool = False,
    corpus: str | None = None,
    signers: Collection[str] | None = None,
) -> list[Holding]:
    """Without discarded takes, ``unsure_forgeries``, and practice unless that is to count."""
    takes = select(study, Selection())
    if not len(takes) and study.damage:
        raise study.damage[0]
    devices = device_names(study, takes)
    rows: dict[str, list[int]] = {}
    for row, owner in enumerate(takes["owner"].tolist()):
        rows.setdefault(owner.decode(), []).append(row)
    is_genuine = takes["kind"] == Kind.GENUINE.encode()
    is_forgery = takes["kind"] == Kind.FORGERY.encode()
    if practice:
        # A signer's own warming up is practice too, but no forgery.
        is_forgery |= ~is_genuine & (takes["author"] != takes["owner"])
    is_forgery &= ~np.isin(takes["id"], unsure_forgeries(study))
    everyone = [study.dossier(signer).signer for signer in signers_in_order(study)]
    corpora = sorted({corpus_of(signer) for signer in everyone} - {""})
    if corpus is not None and corpus not in corpora:
        known = ", ".join(corpora) or "none"
        raise InputError(f"{study.path}: no corpus is called {corpus!r}; it has: {known}")
    holdings = []
    for signer in everyone:
        if corpus in (None, corpus_of(signer)) and (signers is None or signer.id in signers):
            own = np.array(rows.get(signer.id, []), np.int64)
            genuine, forgeries = own[is_genuine[own]], own[is_forgery[own]]
            holdings.append(Holding(signer, takes, devices, genuine, forgeries))
    return holdings


def unsure_forgeries(study: Study) -> list[bytes]:
    """The ids of those that may be no imitations, until the operator has ruled."""
    return [
        take.encode()
        for dossier in study.dossiers.values()
        for take, doubts in dossier.doubts.items()
        if not NOT_AN_IMITATION.isdisjoint(doubts) and take not in dossier.sound_genuine
    ]


def device_names(study: Study, takes: Rows) -> Texts:
    """By name, since a profile gets a new id whenever it is calibrated again."""
    ids, places = np.unique(takes["device"], return_inverse=True)
    names = [study.devices[id_].name if id_ in study.devices else "unknown" for id_ in ids]
    return np.array(names, np.str_)[places]


def corpus_of(signer: Signer) -> str:
    """Empty for those who signed for this study."""
    return signer.aliases[0].corpus if signer.aliases else ""


def person_of(signer: Signer) -> str:
    """The same for signers who are probably one person, as writer n of SVC2004's two tasks."""
    return re.sub(r"^SVC2004 Task [12] ", "SVC2004 ", signer.label)
