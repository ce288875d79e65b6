"""Reading a study. Any number of readers may work beside its one writer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path

import numpy as np

from sigcapture.model.arrays import Bools, Rows
from sigcapture.model.device import Device
from sigcapture.model.errors import InputError, SaveError, StorageError, cause_of
from sigcapture.model.event import LOCAL_KINDS, Event, EventKind
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signer import Signer
from sigcapture.model.take import Kind, Level, Take
from sigcapture.storage import layout, rows
from sigcapture.storage.bundle import Bundle
from sigcapture.storage.flat import is_flat
from sigcapture.storage.folder import STUDY_FILE, Part, StudyFolder, Summary
from sigcapture.storage.strays import find_strays
from sigcapture.study.dossier import Dossier
from sigcapture.study.identities import Identities
from sigcapture.study.protocol_merge import merged_protocol
from sigcapture.study.restating import restated
from sigcapture.study.withdrawals import Withdrawals

_CACHED_FILES = 16


class Study:
    """A study as it stood when it was opened. Samples are read when they are asked for.

    A damaged file does not stop it from opening: see ``damage``. What a sync service's conflicted
    copies hold counts as the study's own: see ``strays``.
    """

    def __init__(
        self, path: str | PathLike[str] | StudyFolder, progress: Progress = no_progress
    ) -> None:
        self.folder = path if isinstance(path, StudyFolder) else find_study(Path(path))
        read = self.folder.read
        # By the count of takes too: a read that a save overtakes is cached after that save.
        self._bundle = lru_cache(_CACHED_FILES)(lambda part, _takes: read(part))
        self.refusal: Exception | None = None
        """Why it could not be opened for writing, if that was tried."""
        self._summaries: dict[Part, tuple[object, Summary]] = {}
        """Each with the state that its file was in, so that catching up reads only what changed."""
        self._read(progress)

    def catch_up(self) -> None:
        """Reads the study again, since a sync service may have changed its files."""
        self._read(no_progress)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """No other thread changes the study inside this block. None changes a reader at all."""
        yield

    def record(self, *events: Event, replacing: Iterable[Event] = ()) -> None:
        """Only a writer can."""
        raise self.refusal or SaveError(f"{self.path}: not saved: it is open for reading only")

    @property
    def id(self) -> str:
        """The same in every station's copy and in every backup."""
        return self.events_of(EventKind.CREATED)[0].subject

    @property
    def path(self) -> Path:
        return self.folder.path

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @property
    def events(self) -> tuple[Event, ...]:
        """Those about the study as a whole."""
        return self._header.events

    def events_of(self, *kinds: EventKind) -> list[Event]:
        """Oldest first."""
        events = [event for event in self.events if event.kind in kinds]
        return sorted(events, key=lambda event: event.order)

    @property
    def dossiers(self) -> Mapping[str, Dossier]:
        """One a person: joined ids are together, and whoever has withdrawn is gone."""
        return self._dossiers.copy()

    @property
    def stored(self) -> Mapping[str, Dossier]:
        """One an id, exactly as the files have it. For copying and purging, not for showing."""
        return self._stored.copy()

    @property
    def signers(self) -> list[Signer]:
        return [dossier.signer for dossier in self.dossiers.values() if dossier.parts]

    @property
    def devices(self) -> Mapping[bytes, Device]:
        """By the id in the index's ``device`` column."""
        return self.folder.devices

    @property
    def damage(self) -> list[StorageError]:
        """The files that could not be opened. Whatever they hold is left out."""
        own = (error for dossier in self.dossiers.values() for error in dossier.damage.values())
        return [*own, *self.strays.unreadable.values()]

    def dossier(self, signer: str) -> Dossier:
        if (dossier := self.find(signer)) is None:
            gone = signer in self.identities.withdrawn
            raise InputError(
                f"{self.path}: "
                + (f"{signer} has withdrawn" if gone else f"no signer has the id {signer!r}")
            )
        return dossier

    def find(self, signer: str) -> Dossier | None:
        """By any id that the person has had."""
        return self._dossiers.get(self.identities.person(signer))

    def label(self, signer: str) -> str:
        """What to call an owner or an author, who may be unknown here."""
        dossier = self.find(signer)
        return dossier.signer.label if dossier else signer

    def index(self, with_discarded: bool = False) -> Rows:
        """One row a take, as now labelled, with the columns of the ``takes`` table."""
        index = rows.join(layout.TAKES, (dossier.takes for dossier in self.dossiers.values()))
        return index if with_discarded else index[~self.is_discarded(index)]

    def is_discarded(self, index: Rows) -> Bools:
        ids = [take.encode() for dossier in self.dossiers.values() for take in dossier.discarded]
        return np.isin(index["id"], ids)

    def takes(self, signer: str, with_discarded: bool = False) -> list[Take]:
        """Every take that claims to be this signer's, forgeries and practice included."""
        dossier = self.dossier(signer)
        left_out = () if with_discarded else dossier.discarded
        return self.load(row for row in dossier.takes if row["id"].decode() not in left_out)

    def load(self, index: Iterable[np.void]) -> list[Take]:
        """The takes of some rows of the index. Quickest with each signer's rows together."""
        return [self._load(row) for row in index]

    def _load(self, row: np.void) -> Take:
        owner, take_id = row["owner"].decode(), row["id"].decode()
        dossier = self.dossier(owner)
        part = dossier.part_of.get(take_id)
        bundle: Bundle = self._bundle(part, len(dossier.parts[part].takes)) if part else Bundle()
        if not len(found := np.flatnonzero(bundle.index["id"] == row["id"])):
            raise InputError(f"{self.path}: take {take_id} is no longer in the study")
        return bundle.take(int(found[0])).as_now_labelled(
            take_id,
            owner,
            kind=Kind(row["kind"].decode()),
            level=Level(row["level"].decode()) if row["level"] else None,
            author=row["author"].decode() or None,
        )

    def _read(self, progress: Progress) -> None:
        header = self.folder.read_header()
        # A crash can leave a complete file that study.h5 does not list yet.
        counts = self.folder.part_counts_on_disk()
        for signer, count in header.part_counts.items():
            counts[signer] = max(count, counts.get(signer, 0))
        created = next(event for event in header.events if event.kind == EventKind.CREATED)
        strays = find_strays(self.folder, created, counts.keys())
        self._headers_read = [header, *strays.headers.values()]
        for copy in strays.headers.values():
            header = replace(header, events=(*header.events, *news(header.events, copy.events)))
        stored = {}
        for done, (signer, count) in enumerate(sorted(counts.items())):
            progress(done, len(counts))
            stored[signer] = self._read_dossier(signer, [Part(signer, n + 1) for n in range(count)])
        for part in strays.parts:
            stored[part.signer] = self._with_copy(
                stored.get(part.signer, Dossier(part.signer)), part
            )
        self._header, self._stored, self.strays = header, stored, strays
        held = {part for dossier in stored.values() for part in dossier.parts}
        self._summaries = {part: self._summaries[part] for part in held}
        self._bundle.cache_clear()
        self._regroup()

    def _read_dossier(self, signer: str, wanted: Iterable[Part]) -> Dossier:
        parts, damage = {}, {}
        for part in wanted:
            try:
                parts[part] = self._read_summary(part)
            except StorageError as error:
                damage[part] = error
        return Dossier(signer, parts, damage)

    def _read_summary(self, part: Part) -> Summary:
        state = self.folder.state_of(part)
        known = self._summaries.get(part)
        if not (state and known and known[0] == state):
            known = self._summaries[part] = state, self.folder.read_summary(part)
        return known[1]

    def _with_copy(self, ours: Dossier, copy: Part) -> Dossier:
        found = self._read_dossier(ours.id, [copy])
        parts = {**ours.parts, **found.parts}
        if summary := found.parts.get(copy):
            earlier = {p: s for p, s in ours.parts.items() if p.number < copy.number and not p.copy}
            theirs = Dossier(ours.id, {**earlier, copy: summary})
            again = (event for _, event in (*restated(ours, theirs), *restated(theirs, ours)))
            parts[copy] = summary._replace(events=(*summary.events, *again))
        return Dossier(ours.id, parts, {**ours.damage, **found.damage})

    def _regroup(self) -> None:
        self.identities = Identities.of(self.events_of(EventKind.JOINED, EventKind.WITHDRAWN))
        self.withdrawals = Withdrawals(self.id, self.events_of(EventKind.WITHDRAWN))
        self._old_stations = frozenset[str]().union(
            *(d.old_stations for d in self._stored.values())
        )
        people = {self.identities.person(id_): None for id_ in self._stored}
        self._dossiers = {
            person: self._gather(person)
            for person in people
            if person not in self.identities.withdrawn
        }

    def _gather(self, person: str) -> Dossier:
        stored = [
            self._stored[id_] for id_ in self.identities.ids_of(person) if id_ in self._stored
        ]
        parts = {part: summary for each in stored for part, summary in each.parts.items()}
        damage = {part: error for each in stored for part, error in each.damage.items()}
        return Dossier(person, parts, damage, self.identities, self._old_stations)


def news(ours: Sequence[Event], theirs: Sequence[Event]) -> list[Event]:
    """What a study's events gain from those in a conflicted copy of its ``study.h5``.

    That includes backups: the other computer now has this file, and must not forget its own.
    """
    known = {event.id for event in ours}
    gained = [e for e in theirs if e.id not in known and e.kind not in LOCAL_KINDS]
    here, there = (
        {(e.data["folder"], e.subject): e for e in events if e.kind == EventKind.BACKED_UP}
        for events in (ours, theirs)
    )
    # The backup in use here stays the one in use.
    gained += [
        replace(there[key], data={**there[key].data, "chosen_at": 0}) for key in there.keys() - here
    ]
    return gained + merged_protocol(ours, theirs)


def find_study(path: Path) -> StudyFolder:
    """People also point at the ``study.h5`` inside."""
    try:
        folder = StudyFolder(path.parent if path.name == STUDY_FILE and not path.is_dir() else path)
        header = folder.path / STUDY_FILE
        if not folder.path.exists():
            raise InputError(f"{path}: no such file or folder")
        # An export may have been given that name.
        has_header = header.is_file() and (folder.signers_path.is_dir() or not is_flat(header))
        if not has_header and not folder.part_counts_on_disk():
            raise InputError(f"{path}: not a study; a study is a folder with {STUDY_FILE} in it")
    except OSError as error:
        raise StorageError(f"{path}: {cause_of(error)}") from error
    return folder


def holds_a_study(path: Path) -> bool:
    try:
        find_study(path)
    except InputError:
        return False
    return True
