"""The files of a study: ``study.h5``, and ``signers/<id>.h5``, ``signers/<id>.2.h5`` and so on."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sigcapture.model.arrays import Rows
from sigcapture.model.device import Device
from sigcapture.model.errors import DamagedFileError, InputError
from sigcapture.model.event import Event
from sigcapture.model.signer import SIGNER_ID
from sigcapture.storage import durable, hdf5, layout, rows
from sigcapture.storage.bundle import Bundle, read_devices, read_events

STUDY_FILE = "study.h5"
SIGNERS_FOLDER = "signers"
PART_BYTES = 2_000_000
"""A signer's file is continued in another at about this size, so that saving never grows slow."""

_STEM = re.compile(rf"({SIGNER_ID.pattern})(?:\.([2-9]|[1-9][0-9]{{1,4}}))?")


class Part(NamedTuple):
    """One of a signer's files, numbered from 1."""

    signer: str
    number: int
    copy: str = ""
    """For a conflicted copy of that file: its path within the study."""


@dataclass(frozen=True)
class Header:
    """The content of ``study.h5``."""

    events: tuple[Event, ...]
    part_counts: Mapping[str, int]


class Summary(NamedTuple):
    """A part without its samples."""

    takes: Rows
    events: tuple[Event, ...]


class StudyFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.signers_path = path / SIGNERS_FOLDER
        self.devices: dict[bytes, Device] = {}
        """By id, for every part that has been summarised or written."""

    def path_of(self, part: Part) -> Path:
        if not SIGNER_ID.fullmatch(part.signer):
            raise InputError(f"{part.signer!r} is not a signer's id")
        return self.path / part.copy if part.copy else self.signers_path / f"{_stem(part)}.h5"

    def part_counts_on_disk(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for path in self.signers_path.glob("*.h5"):
            if part := part_named(path.name):
                counts[part.signer] = max(counts.get(part.signer, 1), part.number)
        return counts

    def read_header(self) -> Header:
        return read_header(self.path / STUDY_FILE)

    def write_header(self, header: Header) -> None:
        write_header(self.path / STUDY_FILE, header)

    def state_of(self, part: Part) -> tuple[int, ...] | None:
        """It differs once the file has been replaced or changed. None if it cannot be known."""
        try:
            facts = self.path_of(part).stat()
        except OSError:
            return None
        return facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns

    def read_summary(self, part: Part) -> Summary:
        with _opened(self.path_of(part), _holds(part)) as file:
            takes = file.table("takes", layout.TAKES)
            if set(takes["device"].tolist()) - self.devices.keys() - {b""}:
                self._learn(read_devices(file))
            return Summary(takes, read_events(file))

    def read(self, part: Part) -> Bundle:
        with _opened(self.path_of(part), _holds(part)) as file:
            return Bundle.read(file)

    def write(self, part: Part, bundle: Bundle) -> Summary:
        durable.replace_file(self.path_of(part), bundle.encode(_holds(part)))
        self._learn(bundle.devices)
        return Summary(bundle.index, bundle.events)

    def _learn(self, devices: Mapping[bytes, bytes]) -> None:
        self.devices = self.devices | {id_: rows.device_from(data) for id_, data in devices.items()}


def read_header(path: Path) -> Header:
    with _opened(path, "study") as file:
        listed = file.table("files", layout.FILES).tolist()
        return Header(read_events(file), {signer.decode(): count for signer, count in listed})


def write_header(path: Path, header: Header) -> None:
    tables = {
        "events": rows.event_rows(header.events),
        "files": np.array(sorted(header.part_counts.items()), layout.FILES),
    }
    durable.replace_file(path, hdf5.encode("study", tables))


def part_named(name: str) -> Part | None:
    return _part(name.removesuffix(".h5")) if name.endswith(".h5") else None


def part_held(holds: str) -> Part | None:
    """By what a file says that it holds."""
    return _part(holds.removeprefix("signer "))


def is_study_folder(path: Path) -> bool:
    """By its names alone."""
    return (path / STUDY_FILE).is_file() and (path / SIGNERS_FOLDER).is_dir()


def resolved(path: Path) -> Path:
    """``Path.resolve``, except that a loop of links is left for its first use to report."""
    return Path(os.path.realpath(path))


@contextmanager
def _opened(path: Path, holds: str) -> Iterator[hdf5.TableFile]:
    with hdf5.opened(path) as file:
        if file.holds != holds:
            raise DamagedFileError(f"{path}: holds {file.holds!r}; was it renamed or replaced?")
        yield file


def _part(stem: str) -> Part | None:
    match = _STEM.fullmatch(stem)
    return Part(match[1], int(match[2] or 1)) if match else None


def _stem(part: Part) -> str:
    return part.signer if part.number == 1 else f"{part.signer}.{part.number}"


def _holds(part: Part) -> str:
    return f"signer {_stem(part)}"
