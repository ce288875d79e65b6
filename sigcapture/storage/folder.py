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

_PART_NAME = re.compile(rf"({SIGNER_ID.pattern})(?:\.([1-9][0-9]{{0,4}}))?\.h5")


class Part(NamedTuple):
    """One of a signer's files, numbered from 1."""

    signer: str
    number: int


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
        return self.signers_path / f"{_stem(part)}.h5"

    def part_counts_on_disk(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for path in self.signers_path.glob("*.h5"):
            if match := _PART_NAME.fullmatch(path.name):
                counts[match[1]] = max(counts.get(match[1], 1), int(match[2] or 1))
        return counts

    def read_header(self) -> Header:
        with self._opened(self.path / STUDY_FILE, "study") as file:
            listed = file.table("files", layout.FILES).tolist()
            return Header(read_events(file), {signer.decode(): count for signer, count in listed})

    def write_header(self, header: Header) -> None:
        tables = {
            "events": rows.event_rows(header.events),
            "files": np.array(sorted(header.part_counts.items()), layout.FILES),
        }
        durable.replace_file(self.path / STUDY_FILE, hdf5.encode("study", tables))

    def read_summary(self, part: Part) -> Summary:
        with self._opened(self.path_of(part), _holds(part)) as file:
            takes = file.table("takes", layout.TAKES)
            if set(takes["device"].tolist()) - self.devices.keys() - {b""}:
                self._learn(read_devices(file))
            return Summary(takes, read_events(file))

    def read(self, part: Part) -> Bundle:
        with self._opened(self.path_of(part), _holds(part)) as file:
            return Bundle.read(file)

    def write(self, part: Part, bundle: Bundle) -> Summary:
        durable.replace_file(self.path_of(part), bundle.encode(_holds(part)))
        self._learn(bundle.devices)
        return Summary(bundle.index, bundle.events)

    def _learn(self, devices: Mapping[bytes, bytes]) -> None:
        self.devices = self.devices | {id_: rows.device_from(data) for id_, data in devices.items()}

    @contextmanager
    def _opened(self, path: Path, holds: str) -> Iterator[hdf5.TableFile]:
        with hdf5.opened(path) as file:
            if file.holds != holds:
                raise DamagedFileError(f"{path}: holds {file.holds!r}; was it renamed or replaced?")
            yield file


def is_study_folder(path: Path) -> bool:
    """By its names alone."""
    return (path / STUDY_FILE).is_file() and (path / SIGNERS_FOLDER).is_dir()


def resolved(path: Path) -> Path:
    """``Path.resolve``, except that a loop of links is left for its first use to report."""
    return Path(os.path.realpath(path))


def _stem(part: Part) -> str:
    return part.signer if part.number == 1 else f"{part.signer}.{part.number}"


def _holds(part: Part) -> str:
    return f"signer {_stem(part)}"
