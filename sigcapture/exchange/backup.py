"""A verified, file-for-file copy of a study. It opens as a study, and any file can be put back."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sigcapture.exchange.merge import open_copy, shared_events
from sigcapture.model.errors import InputError, SaveError, StorageError
from sigcapture.model.event import Event, EventKind
from sigcapture.model.progress import Progress, no_progress
from sigcapture.storage import durable
from sigcapture.storage.folder import Part, Summary, resolved
from sigcapture.study.backups import is_there, marks_in, new_mark
from sigcapture.study.check import unknown_files
from sigcapture.study.protocol_merge import merged_protocol
from sigcapture.study.purge import finish_withdrawals
from sigcapture.study.reader import Study, holds_a_study
from sigcapture.study.separation import record_with_undoings
from sigcapture.study.set_aside import set_aside, set_aside_folder, try_to_record
from sigcapture.study.writer import StudyWriter


@dataclass(frozen=True)
class Backup:
    folder: Path
    verified_at: float | None
    """When it last held everything; None until it has."""
    warning: str = ""
    """If the study could not record it, or the folder holds other files."""


def backups(study: Study) -> list[Backup]:
    """Every folder that withdrawals must reach. The one in use is last."""
    return [Backup(Path(e.data["folder"]), e.data["verified_at"]) for e in _records(study)]


def folder_within(study: Study, chosen: Path) -> Path:
    """People choose a drive or a folder that has other things in it."""
    is_in_use = chosen.is_dir() and any(chosen.iterdir()) and not holds_a_study(chosen)
    return chosen / f"{study.name} backup" if is_in_use else chosen


def back_up(study: Study, folder: Path | None = None, progress: Progress = no_progress) -> Backup:
    """To ``folder``, which is used from then on, or else to the one in use.

    It needs no room on the study's own disk.
    """
    with suppress(SaveError):
        study.catch_up()
    if folder is None:
        if not (known := backups(study)):
            raise InputError(f"{study.path}: no backup folder has been chosen yet")
        folder = known[-1].folder
        # An unplugged drive leaves its mount point behind, on the very disk that is backed up.
        if not holds_a_study(folder):
            raise StorageError(f"{folder}: the backup cannot be reached; connect its drive")
    folder = resolved(folder)
    started, is_new = time.time(), not holds_a_study(folder)
    with study.writing(), open_copy(study, folder) as copy:
        same = [] if is_new else [e for e in _records(study, folder) if is_there(study, e)]
        if not marks_in(copy.events):
            copy.record(new_mark())
        # On record before anything is copied, so that a withdrawal finds even half a backup.
        earlier = next((event.data["verified_at"] for event in same), None)
        record = _record(study, copy, earlier, withdrawn=[])
        warning = _remember(study, record, same)
        # The study may have been put back from a copy that is older than a withdrawal.
        if isinstance(study, StudyWriter) and copy.identities.gone - study.identities.gone:
            with suppress(SaveError):
                record_with_undoings(study, copy.events_of(EventKind.WITHDRAWN, EventKind.JOINED))
                finish_withdrawals(study)
        copy.record(*shared_events(study), *merged_protocol(study.events, copy.events))
        finish_withdrawals(copy)
        problems = [*map(str, study.damage), *_mirror(study, copy, progress)]
    # Opening it lists the new files, and purges any that stood in a withdrawal's way.
    with StudyWriter(folder) as copy:
        problems += copy.unfinished
    if not problems:
        verified = _record(study, copy, started, sorted(study.identities.gone))
        warning = _remember(study, verified, [record, *same])
    if isinstance(study, StudyWriter):
        with suppress(SaveError):
            study.unfinished = finish_withdrawals(study)
    if problems:
        raise StorageError(f"the backup is not complete: {problems[0]}")
    return Backup(folder, started, " ".join([warning, *unknown_files(copy)]).strip())


def forget_backup(study: StudyWriter, folder: Path) -> None:
    """For one that has been destroyed: withdrawals stop waiting for it."""
    if not (events := _records(study, resolved(folder))):
        raise InputError(f"{folder}: not one of this study's backups")
    # A new backup may have been made in the destroyed one's place.
    study.record(replacing=[event for event in events if not is_there(study, event)] or events)
    study.unfinished = finish_withdrawals(study)


def _mirror(study: Study, copy: StudyWriter, progress: Progress) -> list[str]:
    held = {part: summary for d in copy.stored.values() for part, summary in d.parts.items()}
    parts = {part: summary for d in study.dossiers.values() for part, summary in d.parts.items()}
    everything: dict[str, set[str | bytes]] = defaultdict(set)
    for part, summary in parts.items():
        everything[part.signer] |= _ids(summary)
    problems = []
    for done, (part, summary) in enumerate(parts.items()):
        progress(done, len(parts))
        try:
            if part in held and not _ids(held[part]) <= everything[part.signer]:
                raise StorageError(
                    f"{copy.folder.path_of(part)}: holds more than the study; merge the two"
                )
            if part not in held or _ids(held[part]) != _ids(summary) or not _is_sound(copy, part):
                # Reading proves the source sound, so damage never replaces a good copy.
                durable.make_private_folder(copy.folder.path_of(part).parent)
                copy.folder.write(part, study.folder.read(part))
                copy.folder.read(part)
        except StorageError as error:
            problems.append(str(error))
    return problems


def _is_sound(copy: Study, part: Part) -> bool:
    try:
        copy.folder.read(part)
    except StorageError:
        return False
    return True


def _ids(summary: Summary) -> set[str | bytes]:
    return {*summary.takes["id"].tolist(), *(event.id for event in summary.events)}


def _records(study: Study, folder: Path | None = None) -> list[Event]:
    events = study.events_of(EventKind.BACKED_UP)
    wanted = (e for e in events if folder is None or e.data["folder"] == str(folder))
    return sorted(wanted, key=lambda event: event.data["chosen_at"])


def _record(study: Study, copy: Study, verified_at: float | None, withdrawn: list[str]) -> Event:
    latest = max((event.data["chosen_at"] for event in _records(study)), default=0)
    data = {
        "folder": str(copy.path),
        "chosen_at": max(time.time(), latest + 0.001),
        "verified_at": verified_at,
        "withdrawn": withdrawn,
    }
    return Event(EventKind.BACKED_UP, marks_in(copy.events)[0], data)


def _remember(study: Study, record: Event, replacing: list[Event]) -> str:
    """Returns a warning if the study could not take the record."""
    if not (cause := try_to_record(study, record, replacing)):
        return ""
    failure = f"{study.path}: the study could not record this backup ({cause})"
    if set_aside(study, record, [set_aside_folder(study) / f"backup {record.subject}.h5"]):
        return (
            f"{failure}. It will when this computer can next write to it; if you move the study, "
            "back it up to this folder again, so that withdrawals reach the backup."
        )
    return f"{failure}. Withdrawals will not reach the backup until you back up to it again."
