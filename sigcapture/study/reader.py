"""Reading a study. Any number of readers may work beside its one writer."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path

import numpy as np

from sigcapture.model.arrays import Bools, Rows
from sigcapture.model.device import Device
from sigcapture.model.errors import InputError, StorageError
from sigcapture.model.event import Event
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signer import Signer
from sigcapture.model.take import Kind, Level, Take
from sigcapture.storage import layout, rows
from sigcapture.storage.bundle import Bundle
from sigcapture.storage.folder import STUDY_FILE, Part, StudyFolder
from sigcapture.study.dossier import Dossier

_CACHED_FILES = 16


class Study:
    """A study as it stood when it was opened. Samples are read when they are asked for.

    A damaged file does not stop it from opening: see ``damage``.
    """

    def __init__(self, path: str | PathLike[str], progress: Progress = no_progress) -> None:
        self.folder = find_study(Path(path))
        self._header = self.folder.read_header()
        self._bundle = lru_cache(_CACHED_FILES)(self.folder.read)
        # A crash can leave a complete file that study.h5 does not list yet.
        counts = self.folder.part_counts_on_disk()
        for signer, count in self._header.part_counts.items():
            counts[signer] = max(count, counts.get(signer, 0))
        self._dossiers: dict[str, Dossier] = {}
        for done, (signer, count) in enumerate(sorted(counts.items())):
            progress(done, len(counts))
            self._dossiers[signer] = self._read_dossier(signer, count)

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

    @property
    def dossiers(self) -> Mapping[str, Dossier]:
        return self._dossiers.copy()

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
        return [error for dossier in self.dossiers.values() for error in dossier.damage.values()]

    def dossier(self, signer: str) -> Dossier:
        if signer not in self._dossiers:
            raise InputError(f"{self.path}: no signer has the id {signer!r}")
        return self._dossiers[signer]

    def label(self, signer: str) -> str:
        """What to call an owner or an author, who may be unknown here."""
        dossier = self._dossiers.get(signer)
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
        number = self.dossier(owner).part_of.get(take_id)
        bundle = self._bundle(Part(owner, number)) if number else Bundle()
        if not len(found := np.flatnonzero(bundle.index["id"] == row["id"])):
            raise InputError(f"{self.path}: take {take_id} is no longer in the study")
        return replace(
            bundle.take(int(found[0])),
            kind=Kind(row["kind"].decode()),
            level=Level(row["level"].decode()) if row["level"] else None,
            author=row["author"].decode() or None,
        )

    def _read_dossier(self, signer: str, part_count: int) -> Dossier:
        parts, damage = {}, {}
        for number in range(1, part_count + 1):
            try:
                parts[number] = self.folder.read_summary(Part(signer, number))
            except StorageError as error:
                damage[number] = error
        return Dossier(signer, parts, damage)


def find_study(path: Path) -> StudyFolder:
    """People also point at the ``study.h5`` inside."""
    folder = StudyFolder(path.parent if path.name == STUDY_FILE else path)
    try:
        if not folder.path.exists():
            raise InputError(f"{path}: no such file or folder")
        if not (folder.path / STUDY_FILE).exists() and not folder.part_counts_on_disk():
            raise InputError(f"{path}: not a study; a study is a folder with {STUDY_FILE} in it")
    except OSError as error:
        raise StorageError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    return folder
