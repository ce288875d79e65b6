"""What an operator may say of a take afterwards. The take itself never changes."""

from sigcapture.model.errors import InputError
from sigcapture.model.event import EventKind
from sigcapture.model.take import Kind, Level
from sigcapture.study.exposure import lowest_label
from sigcapture.study.writer import StudyWriter
from sigcapture.training.levels import rank


def annotate(study: StudyWriter, owner: str, take: str, text: str) -> None:
    _say(study, owner, take, EventKind.NOTED, text=text)


def keep(study: StudyWriter, owner: str, take: str) -> None:
    """Settles a doubt about it."""
    _say(study, owner, take, EventKind.KEPT)


def discard(study: StudyWriter, owner: str, take: str, reason: str, redo: bool = False) -> None:
    """It stays in the study with its reason, and is left out of evaluations and exports.

    With ``redo``, its visit asks for another in its place.
    """
    if not reason.strip():
        raise InputError("a take is only discarded with a reason")
    _say(study, owner, take, EventKind.DISCARDED, reason=reason.strip(), redo=redo)


def restore(study: StudyWriter, owner: str, take: str) -> None:
    _say(study, owner, take, EventKind.RESTORED)


def relabel(
    study: StudyWriter, owner: str, take: str, kind: Kind, level: Level | None = None
) -> None:
    if kind == Kind.GENUINE:
        level = None
    elif take in study.dossier(owner).part_of:
        lowest = lowest_label(study, owner, take)
        if level and rank(level) < rank(lowest):
            raise InputError(f"its forger had been shown the {lowest} level; it cannot be {level}")
        level = level or (None if lowest == Level.RANDOM else lowest)
    _say(study, owner, take, EventKind.RELABELLED, kind=kind, level=level)


def _say(study: StudyWriter, owner: str, take: str, what: EventKind, /, **data: object) -> None:
    dossier = study.dossier(owner)
    if take not in dossier.part_of:
        raise InputError(f"{study.path}: signer {owner} has no take {take}")
    study.append(dossier.part_of[take].signer, events=[dossier.next_event(what, take, data)])
