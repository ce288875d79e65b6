"""Two stations' copies of one study, brought level. Twice is the same as once."""

from dataclasses import dataclass, field
from pathlib import Path

from sigcapture.model.errors import InputError, StorageError
from sigcapture.model.event import LOCAL_KINDS, Event
from sigcapture.model.progress import Progress, no_progress
from sigcapture.storage.folder import resolved
from sigcapture.study.backups import new_copy
from sigcapture.study.check import unknown_files
from sigcapture.study.dossier import Dossier
from sigcapture.study.exposure import raise_labels, restated_showings
from sigcapture.study.founding import found_study
from sigcapture.study.protocol_merge import merged_protocol
from sigcapture.study.purge import finish_withdrawals
from sigcapture.study.reader import Study, find_study, holds_a_study
from sigcapture.study.restating import restated
from sigcapture.study.separation import record_with_undoings
from sigcapture.study.twins import possible_twins
from sigcapture.study.writer import StudyWriter


@dataclass
class MergeResult:
    sent: int = 0
    received: int = 0
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Files in either folder that are no part of the study, and so were not merged."""


def merge(study: StudyWriter, other: Path, progress: Progress = no_progress) -> MergeResult:
    """Both ways, take by take. A missing or empty folder is set up as another station's copy."""
    result = MergeResult()
    gone = study.identities.gone
    study.catch_up()
    with open_copy(study, other) as copy:
        protocol = merged_protocol(study.events, copy.events)
        # Withdrawals first, so that nothing withdrawn is ever copied. Purging may add to them.
        for source, target in ((study, copy), (copy, study), (study, copy)):
            record_with_undoings(target, shared_events(source) + protocol)
            target.unfinished = finish_withdrawals(target)
        for source, target in ((study, copy), (copy, study)):
            _restate(source, target, result.problems)
        result.sent = _copy_missing(study, copy, result.problems, lambda n, of: progress(n, 2 * of))
        result.received = _copy_missing(
            copy, study, result.problems, lambda n, of: progress(of + n, 2 * of)
        )
        for each in (study, copy):
            raise_labels(each)
        result.problems += [
            *map(str, study.damage + copy.damage),
            *study.unfinished,
            *copy.unfinished,
            *possible_twins(study, gone),
        ]
    result.problems = list(dict.fromkeys(result.problems))
    unknown = unknown_files(study) + unknown_files(copy)
    result.warnings = [line for line in unknown if line not in result.problems]
    return result


def open_copy(study: Study, path: Path) -> StudyWriter:
    """Another copy of the same study, which is begun if the folder is missing or empty."""
    here, there = resolved(study.path), resolved(path)
    if there.is_relative_to(here):
        raise InputError(f"{path}: is the study itself, or inside it; choose another folder")
    if not holds_a_study(path):
        found_study(path, [*shared_events(study), new_copy()])
    elif shared_events(study)[0] not in find_study(path).read_header().events:
        raise InputError(
            f"{path}: a different study, not a copy of {study.name}; export and import instead"
        )
    return StudyWriter(path)


def shared_events(study: Study) -> list[Event]:
    """The study's creation first."""
    events = (event for event in study.events if event.kind not in LOCAL_KINDS)
    return sorted(events, key=lambda event: event.subject != study.id)


def _restate(study: StudyWriter, other: Study, problems: list[str]) -> None:
    """Before anything is copied, while it can still be seen what each copy had."""
    due = list(restated_showings(study, other))
    for person, dossier in study.dossiers.items():
        due += restated(dossier, other.find(person) or Dossier(person))
    for signer, event in due:
        try:
            study.append(signer, events=[event])
        except StorageError as error:
            problems.append(str(error))


def _copy_missing(
    source: Study, target: StudyWriter, problems: list[str], progress: Progress
) -> int:
    copied, stored, theirs = 0, source.stored, target.stored
    with target.in_bulk():
        for done, dossier in enumerate(stored.values()):
            progress(done, len(stored))
            held = theirs.get(dossier.id, Dossier(dossier.id)).part_of
            try:
                takes = []
                for part in sorted(
                    {part for id_, part in dossier.part_of.items() if id_ not in held}
                ):
                    bundle = source.folder.read(part)
                    ids = enumerate(bundle.index["id"].tolist())
                    takes += [bundle.take(place) for place, id_ in ids if id_.decode() not in held]
                copied += target.append(dossier.id, takes, dossier.events)
            except StorageError as error:
                problems.append(str(error))
    return copied
