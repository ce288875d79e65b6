"""Changing a study. When a method returns, its change is on the disk."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self

from sigcapture.model.errors import InputError, StorageError
from sigcapture.model.event import Event, EventKind
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signer import Alias, new_signer_id
from sigcapture.model.take import Take
from sigcapture.storage import durable, layout
from sigcapture.storage.bundle import Bundle
from sigcapture.storage.folder import PART_BYTES, STUDY_FILE, Header, Part, StudyFolder
from sigcapture.storage.lock import LOCK_FILE, lock_for_writing
from sigcapture.study.dossier import Dossier
from sigcapture.study.reader import Study, find_study

_CLUTTER = {LOCK_FILE, ".DS_Store", "Thumbs.db", "desktop.ini"}


class StudyWriter(Study):
    """Holds the study's lock until it is closed. Safe to call from any thread."""

    def __init__(
        self, path: str | PathLike[str], progress: Progress = no_progress, *, create: bool = False
    ) -> None:
        """With ``create``, a missing or empty folder becomes a new study."""
        is_new = create and not holds_a_study(Path(path))
        folder = _empty_folder(Path(path)) if is_new else find_study(Path(path))
        self._lock = lock_for_writing(folder.path)
        self._turn = threading.RLock()
        self._listing_deferred = False
        self._has_unlisted_files = True
        try:
            if is_new and not holds_a_study(folder.path):
                created = Event(EventKind.CREATED, secrets.token_hex(8))
                folder.write_header(Header((created,), {}))
            super().__init__(folder.path, progress)
            durable.make_private_folder(folder.signers_path)
            durable.clear_temporaries(folder.path)
            durable.clear_temporaries(folder.signers_path)
            self._list_new_files()
        except BaseException:
            self._lock.release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            self._lock.release()

    def add_signer(self, alias: Alias | None = None) -> str:
        signer = new_signer_id()
        self.append(signer, events=[added_event(alias)])
        return signer

    def add_takes(self, takes: Iterable[Take]) -> int:
        """Returns how many were new."""
        by_owner: dict[str, list[Take]] = {}
        for take in takes:
            by_owner.setdefault(self.dossier(take.owner).id, []).append(take)
        return sum(self.append(owner, owned) for owner, owned in by_owner.items())

    def append(self, signer: str, takes: Sequence[Take] = (), events: Sequence[Event] = ()) -> int:
        """A union by id with the signer's files. The events land together with the first take."""
        with self._writing():
            dossier = self._dossiers.get(signer, Dossier(signer))
            for error in dossier.damage.values():
                raise type(error)(*error.args)
            known = {event.id for event in dossier.events}
            events = [event for event in events if event.id not in known]
            new = list({take.id: take for take in takes if take.id not in dossier.part_of}.values())
            waiting = new
            while waiting or events:
                part, bundle = self._part_with_room(self._dossiers.get(signer, dossier))
                count = _how_many_fit(bundle, waiting)
                self._replace(part, bundle.plus(waiting[:count], events))
                waiting, events = waiting[count:], []
            self._list_new_files()
            return len(new)

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Lists new files in ``study.h5`` once, at the end, instead of after each."""
        with self._writing():
            self._listing_deferred = True
            try:
                yield
            finally:
                self._listing_deferred = False
            self._list_new_files()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._turn:
            if not self._lock.is_locked:
                raise StorageError(f"{self.path}: not saved: the study has been closed")
            yield

    def _part_with_room(self, dossier: Dossier) -> tuple[Part, Bundle]:
        number = dossier.part_count
        if not number or _is_full(int(dossier.parts[number].takes["count"].sum())):
            number += 1
        part = Part(dossier.id, number)
        # Read afresh: a file that was damaged meanwhile must not be written over. A new one may
        # exist too, if a save failed after its rename.
        exists = number in dossier.parts or self.folder.path_of(part).exists()
        return part, self.folder.read(part) if exists else Bundle()

    def _replace(self, part: Part, bundle: Bundle) -> None:
        summary = self.folder.write(part, bundle)
        self._bundle.cache_clear()
        dossier = self._dossiers.get(part.signer, Dossier(part.signer))
        self._dossiers[dossier.id] = replace(dossier, parts={**dossier.parts, part.number: summary})
        if part.number > self._header.part_counts.get(part.signer, 0):
            self._has_unlisted_files = True

    def _list_new_files(self) -> None:
        if self._has_unlisted_files and not self._listing_deferred:
            counts = {signer: dossier.part_count for signer, dossier in self._dossiers.items()}
            if counts != self._header.part_counts:
                self._write_header(replace(self._header, part_counts=counts))
            self._has_unlisted_files = False

    def _write_header(self, header: Header) -> None:
        self.folder.read_header()  # A damaged file is never written over.
        self.folder.write_header(header)
        self._header = header


def added_event(alias: Alias | None) -> Event:
    return Event(EventKind.ADDED, data={"alias": alias} if alias else {})


def holds_a_study(path: Path) -> bool:
    try:
        find_study(path)
    except InputError:
        return False
    return True


def _empty_folder(path: Path) -> StudyFolder:
    durable.make_private_folder(path)
    with durable.saving(path):
        if not path.is_dir() or any(
            entry.name not in _CLUTTER and not durable.is_temporary(entry)
            for entry in path.iterdir()
        ):
            raise InputError(
                f"{path}: holds other things and no {STUDY_FILE}; a new study needs an empty folder"
            )
    # Memory sticks have no permissions to set.
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)
    return StudyFolder(path)


def _is_full(samples: int) -> bool:
    return samples * layout.POINTS.itemsize >= PART_BYTES


def _how_many_fit(bundle: Bundle, takes: Sequence[Take]) -> int:
    samples = len(bundle.points)
    for count, take in enumerate(takes, start=1):
        samples += len(take.signature)
        if _is_full(samples):
            return count
    return len(takes)
