"""The files in what the user named, in the order in which they are best imported."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path, PurePath
from typing import NamedTuple

from sigcapture.exchange.importing.archives import is_archive, members, opened_archive
from sigcapture.exchange.importing.listing_file import Listed
from sigcapture.exchange.importing.listings import Listings
from sigcapture.formats.detection import by_name
from sigcapture.formats.source import Source, absolute, on_disk
from sigcapture.model.errors import InputError, LimitError, cause_of
from sigcapture.model.limits import MAX_RECORDINGS
from sigcapture.storage.folder import SIGNERS_FOLDER, STUDY_FILE


class Found(NamedTuple):
    source: Source
    root: PurePath
    """The folder, archive or file that the user named."""
    listed: Listed | None = None

    @property
    def was_named(self) -> bool:
        return self.source.path == self.root


def files_in(roots: Sequence[Path], faults: list[str]) -> Iterator[Found]:
    """Each folder's files together, and within it each writer's."""
    listings = Listings(_file_at, faults)
    for root in roots:
        folders = _walk(root, faults) if root.is_dir() else [(root.parent, [root.name])]
        for folder, names in folders:
            if (listed := listings.of(absolute(folder))) is None:
                continue
            for name in sorted(names, key=_file_order):
                try:
                    source = on_disk(path := folder / name)
                    if is_archive(path):
                        yield from _in_archive(path, root, faults)
                    else:
                        yield Found(source, root, listed.get(name))
                except InputError as error:
                    faults.append(str(error))


def count_files(root: Path) -> int:
    """For showing progress. An archive inside a folder counts as one."""
    count = 1
    if root.is_dir():
        count = sum(len(names) for _, names in _walk(root, []))
    elif is_archive(root) and root.is_file():
        # Reading it will say what is wrong.
        with suppress(InputError), opened_archive(root) as archive:
            count = len(archive.filelist)
    if count > MAX_RECORDINGS:
        raise LimitError(f"{root}: past the limit of {MAX_RECORDINGS:,} recordings")
    return count


def _file_at(path: PurePath) -> Source | None:
    return on_disk(Path(path)) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)


def _walk(root: Path, faults: list[str]) -> Iterator[tuple[Path, list[str]]]:
    def refused(error: OSError) -> None:
        faults.append(f"{error.filename}: {cause_of(error)}")

    for folder, inner, names in os.walk(root, onerror=refused):
        if STUDY_FILE in names and SIGNERS_FOLDER in inner:
            inner.clear()  # A study, perhaps the one being imported into.
            continue
        inner[:] = sorted(filter(_is_visible, inner), key=_folder_order)
        links = filter(os.path.islink, (Path(folder, name) for name in inner))
        faults += [f"{link}: a link to a folder; import it by itself" for link in links]
        yield Path(folder), list(filter(_is_visible, names))


def _in_archive(path: Path, root: Path, faults: list[str]) -> Iterator[Found]:
    with opened_archive(path) as archive:
        sources = members(archive, path, faults)
        by_path = {source.path: source for source in sources.values()}
        listings = Listings(by_path.get, faults)
        visible = (name for name in sources if all(map(_is_visible, name.parts)))
        for folder, names in groupby(sorted(visible, key=_member_order), lambda name: name.parent):
            if (listed := listings.of(PurePath(path, folder))) is None:
                continue
            for name in names:
                if is_archive(name):
                    cause = "an archive inside an archive; unpack the outer one"
                    faults.append(f"{path / name}: {cause}")
                else:
                    yield Found(sources[name], root, listed.get(name.name))


def _is_visible(name: str) -> bool:
    """Excel keeps a file that begins with ~$ beside each open workbook."""
    return not name.startswith((".", "~$")) and name != "__MACOSX"


def _folder_order(name: str) -> tuple[bool, str]:
    """Genuine signatures first, since they are what tells one person from another."""
    return name.lower().startswith("forg"), name


def _file_order(name: str) -> tuple[int, int, str]:
    _, parts = by_name(PurePath(name))
    facts = parts.groupdict() if parts else {}
    return int(facts.get("writer", 0)), int(facts.get("number", 0)), name


def _member_order(name: PurePath) -> tuple[object, ...]:
    return list(map(_folder_order, name.parts[:-1])), _file_order(name.name)
