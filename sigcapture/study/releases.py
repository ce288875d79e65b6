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


def releases_with(study: Study, signer: str) -> list[Appearance]:
    """Also under any other label that their withdrawal found recordings of theirs in."""
    ids = study.identities.ids_of(signer)
    found = (e.data.get("holder") for e in study.withdrawals.events if e.subject in ids)
    labels = (*ids, *filter(None, found))
    appearances = (
        Appearance(event.data["name"], event.time, event.data["known_as"][id_], ids[0])
        for event in study.events_of(EventKind.RELEASED)
        for id_ in labels
        if id_ in event.data["known_as"]
    )
    return list(dict.fromkeys(appearances))


def untold(study: Study) -> list[Appearance]:
    """Where someone who has withdrawn is in a release whose recipients have not been told."""
    if not (events := study.events_of(EventKind.RELEASED)):
        return []
    person = study.identities.person
    told = {
        (release, known_as, person(signer))
        for event in events
        for release, known_as, signer in event.data.get("told", ())
    }
    return [
        each
        for signer in sorted(set(map(person, study.identities.withdrawn)))
        for each in releases_with(study, signer)
        if (each.release, each.known_as, each.signer) not in told
    ]


def record_told(study: StudyWriter, appearances: Iterable[Appearance]) -> None:
    """The operator says that the recipients know. It is a RELEASED event that releases nobody."""
    if told := [[each.release, each.known_as, each.signer] for each in appearances]:
        study.record(Event(EventKind.RELEASED, data={"name": "", "known_as": {}, "told": told}))
