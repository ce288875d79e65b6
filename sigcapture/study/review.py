"""Doubts that only other takes can raise or settle, looked for after each take is saved."""

from collections.abc import Collection, Iterable

import numpy as np

from sigcapture.model.event import EventKind
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.agreement import is_their_own, odd_ones
from sigcapture.study.dossier import Dossier
from sigcapture.study.doubts import Doubt, doubts_about
from sigcapture.study.exposure import seen_by
from sigcapture.study.likeness import can_be_judged
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter

JUDGED_TOGETHER = 10
"""A signer's first takes. Later ones are only checked against the last that are not doubted."""

_OF_IDENTITY = Doubt.UNLIKE, Doubt.NO_MAJORITY
_ENOUGH_OF_THEIR_OWN = 3
_BY_THE_CHECKS = {"by": "checks"}


def review(study: StudyWriter, take: Take) -> None:
    """Raises the doubts that this take brings, about itself or others, and drops any it settles."""
    with study.writing():
        if take.kind == Kind.GENUINE:
            _review_genuine(study, take)
        elif take.kind == Kind.FORGERY and take.author:
            _review_forgeries(study, take.author, [take])


def first_genuine(study: Study, signer: str) -> list[Take]:
    """Those that are judged together, in the protocol's order. None is discarded."""
    return list(filter(can_be_judged, study.load(_first_rows(study, signer))))


def in_disagreement(dossier: Dossier, takes: list[Take]) -> dict[str, Doubt]:
    """As ``odd_ones``, less the doubts on which the operator has ruled."""
    return {id_: one for id_, one in odd_ones(takes).items() if one not in _overruled(dossier, id_)}


def _first_rows(study: Study, signer: str) -> list[np.void]:
    dossier = study.dossier(signer)
    rows = np.sort(dossier.genuine, order=["visit", "step", "number", "recorded_at"])
    return [row for row in rows if row["id"].decode() in dossier.sound_genuine][:JUDGED_TOGETHER]


def _review_genuine(study: StudyWriter, take: Take) -> None:
    if take.id.encode() not in [row["id"] for row in _first_rows(study, take.owner)]:
        return
    takes = first_genuine(study, take.owner)
    odd = in_disagreement(study.dossier(take.owner), takes)
    for one in takes:
        _restate(study, one, _OF_IDENTITY, odd.get(one.id))
    _review_lengths(study, take.owner, [one for one in takes if one.id not in odd])
    _review_imitations(study, take.owner, {one.id for one in takes}, odd)
    if len(takes) <= _ENOUGH_OF_THEIR_OWN:
        # A protocol may ask for forgeries first.
        targets = filter(None, map(study.find, seen_by(study, take.owner)))
        made = [one for target in targets for one in _forgeries(study, target, take.owner)]
        _review_forgeries(study, take.owner, made)


def _review_lengths(study: StudyWriter, signer: str, agreeing: list[Take]) -> None:
    """A take may have seemed short only beside someone else's signatures."""
    for take in agreeing:
        if Doubt.TOO_SHORT in study.dossier(signer).doubts.get(take.id, ()):
            others = [one.signature for one in agreeing if one is not take]
            if Doubt.TOO_SHORT not in doubts_about(take.signature, "any", others, False):
                _restate(study, take, [Doubt.TOO_SHORT], None)


def _review_imitations(
    study: StudyWriter, target: str, judged: Collection[str], odd: Collection[str]
) -> None:
    """A take may have been shown to forgers before others came that put it in doubt."""
    dossier = study.dossier(target)
    if any(event.subject in judged for event in dossier.events_of(EventKind.REFERENCE)):
        for forgery in _forgeries(study, dossier):
            if (shown := forgery.provenance.get("reference")) in judged:
                doubt = Doubt.DOUBTED_REFERENCE
                _restate(study, forgery, [doubt], doubt if shown in odd else None)


def _review_forgeries(study: StudyWriter, forger: str, forgeries: Iterable[Take]) -> None:
    for forgery in forgeries:
        # A random forger is asked for their own signature.
        if forgery.provenance.get("shown") != Level.RANDOM and can_be_judged(forgery):
            own = _trusted(study, forger)
            is_own = own and is_their_own(forgery, own, _trusted(study, forgery.owner))
            doubt = Doubt.OWN_SIGNATURE
            _restate(study, forgery, [doubt], doubt if is_own else None)


def _forgeries(study: Study, target: Dossier, forger: str | None = None) -> list[Take]:
    rows = target.takes[target.takes["kind"] == Kind.FORGERY.encode()]
    rows = rows[rows["author"] == forger.encode()] if forger else rows
    return study.load(row for row in rows if row["id"].decode() not in target.discarded)


def _trusted(study: Study, signer: str) -> list[Take]:
    doubts = study.dossier(signer).doubts
    takes = first_genuine(study, signer)
    return [take for take in takes if set(doubts.get(take.id, ())).isdisjoint(_OF_IDENTITY)]


def _overruled(dossier: Dossier, take: str) -> set[str]:
    """What the take was doubted for whenever the operator kept it, or restored it."""
    overruled: set[str] = set()
    standing: list[str] = []
    for event in dossier.events_of(EventKind.DOUBTED, EventKind.KEPT, EventKind.RESTORED):
        if event.subject == take:
            if event.kind != EventKind.DOUBTED and event.data != _BY_THE_CHECKS:
                overruled.update(standing)
            standing = event.data.get("doubts", [])
    return overruled


def _restate(study: StudyWriter, take: Take, among: Collection[Doubt], found: Doubt | None) -> None:
    """Of the doubts ``among``, only ``found`` is left standing. The take's others stay."""
    dossier = study.dossier(take.owner)
    before = dossier.doubts.get(take.id, [])
    after = [doubt for doubt in before if doubt not in among]
    if found and found not in _overruled(dossier, take.id):
        after.append(found)
    if set(after) != set(before):
        said = (EventKind.DOUBTED, {"doubts": after}) if after else (EventKind.KEPT, _BY_THE_CHECKS)
        event = dossier.next_event(said[0], take.id, said[1])
        study.append(dossier.part_of[take.id].signer, events=[event])
