"""Carrying withdrawals out. Cut short anywhere, the next writer goes on from the record."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sigcapture.model.errors import SigcaptureError, StorageError
from sigcapture.model.event import Event, EventKind
from sigcapture.storage import durable
from sigcapture.storage.folder import Part
from sigcapture.study.backups import is_displaced, is_reached, is_there, require_backup
from sigcapture.study.check import unknown_files
from sigcapture.study.twins import withdraw_twins
from sigcapture.study.withdrawal_record import are_among, parts_with, withdrawal_record

if TYPE_CHECKING:
    from sigcapture.study.writer import StudyWriter


def finish_withdrawals(study: "StudyWriter", look_again: bool = False) -> list[str]:
    """Returns what stands in the way, if anything.

    ``look_again`` also opens the backups that were reached before, since a sync service may have
    brought someone back there.
    """
    if not study.identities.withdrawn:
        return []
    with study.writing():
        _record_what_only_this_copy_knows(study)
        _remove_unreadable_copies(study)
        obstacles = withdraw_twins(study) + _purge(study) + _reach_backups(study, look_again)
        return list(dict.fromkeys(obstacles))


def _purge(study: "StudyWriter") -> list[str]:
    withdrawn, takes = study.identities.withdrawn, study.identities.withdrawn_takes
    obstacles = []
    for part in parts_with(study, withdrawn, takes, including_their_own=False):
        try:
            bundle = study.folder.read(part)
            gone = are_among(bundle.index, withdrawn, takes)
            _forget_events(study, part, {id_.decode() for id_ in bundle.index["id"][gone]})
            bundle = study.folder.read(part)
            study.rewrite(part, bundle.only(~gone, bundle.events))
        except StorageError as error:
            obstacles.append(str(error))
    for signer in withdrawn & study.stored.keys():
        try:
            study.remove_files(signer)
        except StorageError as error:
            obstacles.append(str(error))
    purged = {event.subject for event in study.events_of(EventKind.PURGED)}
    if waiting := withdrawn - purged:
        # Nobody can say what a file holds if it cannot be read.
        obstacles += [*map(str, study.damage), *unknown_files(study)]
        if not obstacles:
            study.record(*(Event(EventKind.PURGED, signer) for signer in waiting))
    return obstacles


def _remove_unreadable_copies(study: "StudyWriter") -> None:
    """Of the files of those who have withdrawn. One that stays is reported as damage."""
    for path in study.strays.unreadable.copy():
        if any(signer in path.name for signer in study.identities.withdrawn):
            with suppress(StorageError):
                durable.remove_file(path)
                del study.strays.unreadable[path]


def _forget_events(study: "StudyWriter", holder: Part, takes: set[str]) -> None:
    """Notes and reasons about the takes. They go first, while the takes still point to them."""
    for part, summary in study.stored[holder.signer].parts.items():
        if any(event.subject in takes for event in summary.events):
            bundle = study.folder.read(part)
            events = [event for event in bundle.events if event.subject not in takes]
            study.rewrite(part, bundle.only(np.ones(len(bundle.index), bool), events))


def _record_what_only_this_copy_knows(study: "StudyWriter") -> None:
    """Another station may have taken the withdrawal without having seen every take."""
    withdrawn = study.identities.withdrawn
    if not parts_with(study, withdrawn, frozenset(), including_their_own=True):
        unclaimed = (ids for each in study.stored.values() for ids in each.unclaimed.values())
        withdrawn &= set().union(*unclaimed)
    for signer in {study.identities.person(id_) for id_ in withdrawn}:
        record, known = withdrawal_record(study, signer), study.withdrawals
        prints = {*record.data["own"], *record.data["others"]}
        takes = set(record.data["takes"]) - study.identities.withdrawn_takes
        if takes or prints - known.fingerprints or set(record.data["aliases"]) - known.aliases:
            study.record(record)


def _reach_backups(study: "StudyWriter", look_again: bool) -> list[str]:
    obstacles = []
    for event in study.events_of(EventKind.BACKED_UP):
        path = Path(event.data["folder"])
        if is_reached(study, event) and not (look_again and is_there(study, event)):
            if event.subject or not is_displaced(study, event):
                continue
            # 0.2.0 took any study at that path for the backup, and counted it as reached.
            doubted = Event(event.kind, data={**event.data, "withdrawn": []})
            study.record(doubted, replacing=[event])
            event = doubted
        try:
            require_backup(study, event)
            with type(study)(path) as backup:
                backup.record(*study.events_of(EventKind.WITHDRAWN, EventKind.JOINED))
                if left := finish_withdrawals(backup):
                    raise StorageError(left[0])
            data = {**event.data, "withdrawn": sorted(study.identities.gone)}
            study.record(Event(event.kind, event.subject, data), replacing=[event])
        except SigcaptureError as error:
            obstacles.append(str(error))
    return obstacles
