"""The study's private record of what it has exported, under which ids, and who must be told."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from sigcapture.model.errors import SaveError
from sigcapture.model.event import Event, EventKind
from sigcapture.study.reader import Study
from sigcapture.study.set_aside import set_aside, set_aside_folder, try_to_record
from sigcapture.study.writer import StudyWriter


class Appearance(NamedTuple):
    """A person in a release."""

    release: str
    time: float
    known_as: str
    signer: str


def record_release(
    study: Study, name: str, known_as: Mapping[str, str], out: Path | None = None
) -> list[str]:
    """``known_as`` has the release's id for everyone in it, as signer or as forger.

    Call it before the release is published at ``out``, so that none exists that is on no record.
    If the study cannot take the record, it returns a warning that says where the record is.
    """
    joins = frozenset(event.id for event in study.identities.joins_of(*known_as))
    event = Event(EventKind.RELEASED, data={"name": name, "known_as": dict(known_as)}, seen=joins)
    if not (cause := try_to_record(study, event)):
        return []
    usual = set_aside_folder(study) / f"{event.id}.h5"
    beside = [out.with_name(f"study record {event.id}.h5")] if out else []
    failure = f"{study.path}: the study could not record this release ({cause})"
    if (kept := set_aside(study, event, [usual, *beside])) is None:
        raise SaveError(f"{failure}, and no other folder could; nothing exported")
    advice = "Send that file to nobody, and move it into the study's folder once that has room"
    if kept == usual:
        advice = (
            "The study takes it in when this computer can next write to it; "
            "to go on at another computer, copy that file into the study's folder there"
        )
    return [f"{failure}. Withdrawals need the record, so it is kept in {kept}. {advice}."]


def releases_with(study: Study, *signers: str) -> list[Appearance]:
    """Also under any other label that their withdrawal found recordings of theirs in."""
    person = study.identities.person
    people = set(map(person, signers))
    labels = {(id_, each) for each in people for id_ in study.identities.ids_of(each)}
    for event in study.withdrawals.events:
        if "holder" in event.data and person(event.subject) in people:
            labels.add((event.data["holder"], person(event.subject)))
    in_order = sorted(labels)
    appearances = (
        Appearance(event.data["name"], event.time, event.data["known_as"][id_], signer)
        for event in study.events_of(EventKind.RELEASED)
        if event.data["known_as"]
        for id_, signer in in_order
        if id_ in event.data["known_as"]
    )
    return list(dict.fromkeys(appearances))


def untold(study: Study) -> list[Appearance]:
    """Where someone who has withdrawn is in a release whose recipients have not been told."""
    told = {
        (release, known_as, study.identities.person(signer))
        for event in study.events_of(EventKind.RELEASED)
        for release, known_as, signer in event.data.get("told", ())
    }
    due = releases_with(study, *study.identities.withdrawn)
    return [each for each in due if (each.release, each.known_as, each.signer) not in told]


def record_told(study: StudyWriter, appearances: Iterable[Appearance]) -> None:
    """The operator says that the recipients know. It is a RELEASED event that releases nobody."""
    if told := [[each.release, each.known_as, each.signer] for each in appearances]:
        study.record(Event(EventKind.RELEASED, data={"name": "", "known_as": {}, "told": told}))
