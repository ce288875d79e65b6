"""Changing a study. When a method returns, its change is on the disk."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self

from sigcapture.model.errors import ConsentError, SaveError, StorageError
from sigcapture.model.event import LOCAL_KINDS, Event, EventKind
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signer import Alias, new_signer_id
from sigcapture.model.take import Take
from sigcapture.storage import durable, layout
from sigcapture.storage.bundle import Bundle
from sigcapture.storage.folder import PART_BYTES, Header, Part
from sigcapture.storage.lock import lock_for_writing
from sigcapture.storage.staging import clear_abandoned
from sigcapture.study.dossier import Dossier
from sigcapture.study.exposure import raise_labels
from sigcapture.study.founding import found_study
from sigcapture.study.identities import Identities
from sigcapture.study.purge import finish_withdrawals
from sigcapture.study.reader import Study, find_study, holds_a_study, news
from sigcapture.study.separation import record_with_undoings
from sigcapture.study.set_aside import take_in_set_aside


class StudyWriter(Study):
    """Holds the study's lock until it is closed. Safe to call from any thread."""

    def __init__(
        self, path: str | PathLike[str], progress: Progress = no_progress, *, create: bool = False
    ) -> None:
        """With ``create``, a missing or empty folder becomes a new study."""
        if create and not holds_a_study(Path(path)):
            found_study(Path(path))
        folder = find_study(Path(path))
        self._lock = lock_for_writing(folder.path)
        self._turn = threading.RLock()
        self._listing_deferred = False
        try:
            super().__init__(folder.path, progress)
            self.unfinished: list[str] = []
            """Why a withdrawal has not yet reached every file and backup, if one has not."""
            self._tidy()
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

    def catch_up(self) -> None:
        with self.writing():
            super().catch_up()
            self._tidy()

    def add_signer(self, alias: Alias | None = None) -> str:
        signer = new_signer_id()
        self.append(signer, events=[added_event(alias)])
        return signer

    def add_takes(self, takes: Iterable[Take]) -> int:
        """Newly made takes, which need consent. Returns how many were new."""
        by_owner: dict[str, list[Take]] = {}
        with self.writing():
            for take in takes:
                by_owner.setdefault(take.owner, []).append(self.admitted(take))
            return sum(self.append(owner, owned) for owner, owned in by_owner.items())

    def admitted(self, take: Take) -> Take:
        """A newly made take, if it has consent. It names the joins that it was made under."""
        self.require_consent(take.owner, take.author)
        joins = [event.id for event in self.identities.joins_of(take.owner, take.author or "")]
        return replace(take, provenance={**take.provenance, "joins": joins}) if joins else take

    def require_consent(self, owner: str, author: str | None) -> None:
        """To ``author`` writing the signature of ``owner`` now."""
        for signer in filter(None, (owner, author)):
            _require_undamaged(self.dossier(signer))
        target = self.dossier(owner).signer
        writer = self.dossier(author).signer if author else None
        if writer and not writer.consent.recorded:
            raise ConsentError(f"{writer.label} has not agreed to be recorded")
        # An imported corpus brings its forgeries with it, by people unknown.
        is_forged = writer.id != target.id if writer else not target.aliases
        if is_forged and not target.consent.shown_to_forgers:
            raise ConsentError(f"{target.label} has not agreed to be shown to forgers")

    def append(self, signer: str, takes: Sequence[Take] = (), events: Sequence[Event] = ()) -> int:
        """A union by id with the signer's files, less whatever has been withdrawn.

        The events land together with the first take. Consent is not asked for, since what is
        merged or imported was made elsewhere.
        """
        with self.writing():
            if signer in self.identities.withdrawn:
                return 0
            gone = {take.id for take in takes if self._is_withdrawn(take)}
            dossier = self._stored.get(signer, Dossier(signer))
            _require_undamaged(dossier)
            known = {event.id for event in dossier.events}
            events = [
                event for event in events if event.id not in known and event.subject not in gone
            ]
            held = (self.find(signer) or dossier).part_of
            by_id = {take.id: take for take in takes if take.id not in held and take.id not in gone}
            waiting = list(by_id.values())
            while waiting or events:
                part, bundle = self._part_with_room(self._stored.get(signer, dossier))
                count = _how_many_fit(bundle, waiting)
                self.rewrite(part, bundle.plus(waiting[:count], events))
                waiting, events = waiting[count:], []
            self._list_new_files()
            return len(by_id)

    def record(self, *events: Event, replacing: Iterable[Event] = ()) -> None:
        """A union by id with the events about the study as a whole."""
        with self.writing():
            kept = {event.id: event for event in (*events, *self.events)}
            for event in replacing:
                kept.pop(event.id, None)
            if kept.keys() != {event.id for event in self.events}:
                self._write_header(replace(self._header, events=tuple(kept.values())))
                self._regroup()

    def rewrite(self, part: Part, bundle: Bundle) -> None:
        with self.writing():
            summary = self.folder.write(part, bundle)
            self._bundle.cache_clear()
            dossier = self._stored.get(part.signer, Dossier(part.signer))
            self._hold(replace(dossier, parts={**dossier.parts, part: summary}))
            if part.number > self._header.part_counts.get(part.signer, 0):
                self._has_unlisted_files = True

    def remove_files(self, signer: str) -> None:
        """Of someone whose withdrawal is on record."""
        with self.writing():
            dossier = self._stored[signer]
            for part in (*dossier.parts, *dossier.damage):
                durable.remove_file(self.folder.path_of(part))
            del self._stored[signer]
            self._bundle.cache_clear()
            self._has_unlisted_files = True
            self._list_new_files()

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Lists new files in ``study.h5`` once, at the end, instead of after each."""
        with self.writing():
            self._listing_deferred = True
            try:
                yield
            finally:
                self._listing_deferred = False
            self._list_new_files()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """No other thread changes the study inside this block."""
        with self._turn:
            if not self._lock.is_locked:
                raise StorageError(f"{self.path}: not saved: the study has been closed")
            yield

    def _tidy(self) -> None:
        """Finishes what a crash or a sync service left."""
        self._has_unlisted_files = True
        durable.make_private_folder(self.folder.signers_path)
        durable.clear_temporaries(self.path)
        durable.clear_temporaries(self.folder.signers_path)
        clear_abandoned(self.path)
        held = (Identities.of(sorted(h.events, key=lambda e: e.order)) for h in self._headers_read)
        record_with_undoings(self, [], [join for each in held for join in each.joins])
        has_copies = bool(self.strays.headers or self.strays.parts)
        if self.strays.headers:
            self._write_header(self._header)
            for path in self.strays.headers:
                durable.remove_file(path)
        self._list_new_files()
        take_in_set_aside(self)
        # Before the copies go: a withdrawal must note the takes that only they hold.
        self.unfinished = finish_withdrawals(self)
        for part in self.strays.parts:
            # One that cannot be merged stays where it is, and still counts.
            with suppress(StorageError):
                self._take_in(part)
        self.strays = replace(self.strays, headers={}, parts=[])
        if has_copies:
            raise_labels(self)

    def _take_in(self, copy: Part) -> None:
        """Moves what a conflicted copy holds into the signer's own files."""
        dossier = self._stored.get(copy.signer)
        if dossier is None or copy not in dossier.parts or copy.signer in self.identities.withdrawn:
            return
        bundle, rest = self.folder.read(copy), dict(dossier.parts)
        events = rest.pop(copy).events
        # Or what two copies share would seem to be in the signer's own files already.
        others = {part: rest.pop(part) for part in dossier.parts if part.copy and part in rest}
        self._hold(replace(dossier, parts=rest))
        try:
            self.append(copy.signer, [bundle.take(n) for n in range(len(bundle.index))], events)
            durable.remove_file(self.folder.path_of(copy))
        except BaseException:
            others[copy] = dossier.parts[copy]
            raise
        finally:
            now = self._stored[copy.signer]
            self._hold(replace(now, parts={**now.parts, **others}))

    def _hold(self, dossier: Dossier) -> None:
        self._stored[dossier.id] = dossier
        person = self.identities.person(dossier.id)
        self._dossiers[person] = self._gather(person)
        if not dossier.old_stations <= self._old_stations:
            self._regroup()

    def _is_withdrawn(self, take: Take) -> bool:
        is_listed = take.id in self.identities.withdrawn_takes
        is_theirs = is_listed or take.author in self.identities.withdrawn
        return is_theirs or self.withdrawals.covers(take.signature)

    def _part_with_room(self, dossier: Dossier) -> tuple[Part, Bundle]:
        part = Part(dossier.id, dossier.part_count)
        if not part.number or _is_full(int(dossier.parts[part].takes["count"].sum())):
            part = Part(dossier.id, part.number + 1)
        # Read afresh: a file that was damaged meanwhile must not be written over. A new one may
        # exist too, if a save failed after its rename.
        exists = part in dossier.parts or self.folder.path_of(part).exists()
        return part, self.folder.read(part) if exists else Bundle()

    def _list_new_files(self) -> None:
        if self._has_unlisted_files and not self._listing_deferred:
            counts = {signer: dossier.part_count for signer, dossier in self._stored.items()}
            if counts != self._header.part_counts:
                self._write_header(replace(self._header, part_counts=counts))
            self._has_unlisted_files = False

    def _write_header(self, header: Header) -> None:
        # Neither a damaged file is written over, nor what a sync service has brought meanwhile.
        on_disk = [e for e in self.folder.read_header().events if e.kind not in LOCAL_KINDS]
        arrived = news(header.events, on_disk)
        header = replace(header, events=(*header.events, *arrived))
        self.folder.write_header(header)
        self._header = header
        if arrived:
            self._regroup()


@contextmanager
def opened_to_copy(path: Path) -> Iterator[Study]:
    """For writing if it can be. A study on a full or read-only disk needs copying most of all."""
    with ExitStack() as closing:
        try:
            study: Study = closing.enter_context(StudyWriter(path))
        except SaveError as error:
            study = Study(path)
            study.refusal = error
        yield study


def added_event(alias: Alias | None) -> Event:
    return Event(EventKind.ADDED, data={"alias": alias} if alias else {})


def _require_undamaged(dossier: Dossier) -> None:
    for error in dossier.damage.values():
        raise type(error)(*error.args)


def _is_full(samples: int) -> bool:
    return samples * layout.POINTS.itemsize >= PART_BYTES


def _how_many_fit(bundle: Bundle, takes: Sequence[Take]) -> int:
    samples = len(bundle.points)
    for count, take in enumerate(takes, start=1):
        samples += len(take.signature)
        if _is_full(samples):
            return count
    return len(takes)
