"""The people who come to sign: adding them, finding them again, and joining two ids."""

import re
import unicodedata
from collections.abc import Mapping

from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.event import Event, EventKind, event_after
from sigcapture.model.signer import Signer, new_signer_id
from sigcapture.study.exposure import raise_labels
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter, added_event

LONGEST_DETAIL = 200
_MISREAD = str.maketrans("OIL", "011")


def participants(study: Study) -> list[Signer]:
    """In order of arrival. Imported signers are not among them."""
    arrivals = []
    for dossier in study.dossiers.values():
        added = [e.order for e in dossier.events_of(EventKind.ADDED) if "alias" not in e.data]
        if added:
            arrivals.append((added[0], dossier.signer))
    return [signer for _, signer in sorted(arrivals, key=lambda arrival: arrival[0])]


def add_participant(study: StudyWriter, details: Mapping[str, str] | None = None) -> str:
    signer = new_signer_id()
    given = {key: value for key, value in _tidy(details or {}).items() if value}
    study.append(signer, events=[added_event(None), Event(EventKind.DETAILS, data=given)])
    return signer


def set_details(study: StudyWriter, signer: str, details: Mapping[str, str]) -> None:
    """Only what differs is stored, so that two stations' changes to different details both hold."""
    dossier = study.dossier(signer)
    known = dossier.signer.details
    if changes := {k: v for k, v in _tidy(details).items() if v != known.get(k, "")}:
        study.append(dossier.id, events=[dossier.next_event(EventKind.DETAILS, "", changes)])


def search(study: Study, text: str) -> list[Signer]:
    """By the start of an id or any part of a name, whatever the case, accents or word order."""
    words, typed = _words(text), as_id(text).replace("-", "")

    def matches(signer: Signer) -> bool:
        name = " ".join(_words(signer.details.get("name", "")))
        ids = (id_.replace("-", "") for id_ in study.identities.ids_of(signer.id))
        return all(word in name for word in words) or any(
            id_.startswith(typed) or id_[5:] == typed for id_ in ids if typed
        )

    return list(filter(matches, participants(study)))


def namesakes(study: Study, name: str) -> list[Signer]:
    """Who may be this person, come back."""
    words = sorted(_words(name))
    everyone = participants(study) if words else []
    return [s for s in everyone if sorted(_words(s.details.get("name", ""))) == words]


def join(study: StudyWriter, kept: str, other: str) -> None:
    """From now on both ids mean ``kept``. The answers of both count as one person's."""
    kept, other = study.dossier(kept).id, study.dossier(other).id
    if kept == other:
        raise InputError(f"{kept} cannot be joined with itself")
    undoings = [event.id for event in study.events_of(EventKind.JOINED) if "undoes" in event.data]
    study.record(event_after(study.events, EventKind.JOINED, other, {"into": kept}, undoings))
    raise_labels(study)


def identify(study: Study, typed: str) -> str:
    """The id of whoever has this id or corpus label, or had it before they withdrew."""
    labels = [(alias, signer.id) for signer in study.signers for alias in signer.aliases]
    past = [(alias, e.subject) for e in study.withdrawals.events for alias in e.data["aliases"]]
    for known in (labels, past):
        ids = {id_ for alias, id_ in known if " ".join(alias).casefold() == typed.casefold()}
        if len(ids) > 1 and known is labels:
            raise InputError(f"{study.path}: {typed!r} is {' and '.join(sorted(ids))}; give one id")
        if ids:
            return min(ids)
    if not study.find(id_ := as_id(typed)) and id_ not in study.identities.withdrawn:
        raise InputError(f"{study.path}: no signer has the id or label {typed!r}")
    return id_


def as_id(typed: str) -> str:
    """An id as people copy it from a card: any case, with or without its dash, O for 0."""
    letters = re.sub(r"[\s\-–]", "", typed).upper().translate(_MISREAD)
    return f"{letters[:5]}-{letters[5:]}" if len(letters) > 5 else letters


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))


def _tidy(details: Mapping[str, str]) -> dict[str, str]:
    for key, value in details.items():
        if len(value) > LONGEST_DETAIL:
            raise LimitError(f"the {key} is past the limit of {LONGEST_DETAIL} characters")
    return {key: " ".join(value.split()) for key, value in details.items()}
