"""Whatever lies in a study's folder besides its own files.

Every sync service names its conflicted copies differently, so they are known by what they hold.
"""

import os
import re
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path

from sigcapture.model.errors import DamagedFileError, StorageError
from sigcapture.model.event import Event
from sigcapture.model.signer import SIGNER_ID
from sigcapture.storage import durable, hdf5
from sigcapture.storage.folder import (
    SIGNERS_FOLDER,
    STUDY_FILE,
    Header,
    Part,
    StudyFolder,
    part_held,
    part_named,
    read_header,
)
from sigcapture.storage.staging import is_note

# What systems and sync services put in any folder, and copies of the lock.
_CLUTTER = re.compile(
    r"writer.*\.lock|\._.*|\.DS_Store|\.localized|\.directory|Icon\r|Thumbs\.db|desktop\.ini"
    r"|\.dropbox(\.attr)?|\.stfolder|\.stignore|\.(fseventsd|Spotlight-V100|Trashes|TemporaryItems)"
    r"|System Volume Information|\$RECYCLE\.BIN|lost\+found",
    re.IGNORECASE,
)


@dataclass
class Strays:
    headers: dict[Path, Header] = field(default_factory=dict)
    """Conflicted copies of ``study.h5``."""
    parts: list[Part] = field(default_factory=list)
    """Conflicted copies of signers' files."""
    unreadable: dict[Path, StorageError] = field(default_factory=dict)
    """Named like a copy of one of the study's files."""
    unknown: list[Path] = field(default_factory=list)


def is_clutter(path: Path) -> bool:
    return bool(_CLUTTER.fullmatch(path.name)) or durable.is_temporary(path)


def find_strays(folder: StudyFolder, created: Event, signers: Set[str]) -> Strays:
    """``created`` is the study's first event, and ``signers`` has the ids that it has files for."""
    strays = Strays()
    for path in _others(folder) if folder.path.is_dir() else ():
        # Deleting a link would not delete what it leads to.
        if path.is_symlink() or not path.is_file():
            strays.unknown.append(path)
            continue
        try:
            with hdf5.opened(path) as file:
                holds = file.holds
            part, is_loose = part_held(holds), path.parent == folder.path
            if holds == "study" and created in (header := read_header(path)).events:
                strays.headers[path] = header
            elif part and (part.signer in signers or not is_loose):
                strays.parts.append(part._replace(copy=str(path.relative_to(folder.path))))
            else:
                strays.unknown.append(path)
        except StorageError:
            if ".h5" in path.name and (SIGNER_ID.search(path.name) or path.name[:5] == "study"):
                strays.unreadable[path] = DamagedFileError(
                    f"{path}: named like a copy of one of the study's files, but unreadable; "
                    "let the sync service finish, or move it out of the study"
                )
            else:
                strays.unknown.append(path)
    return strays


def _others(folder: StudyFolder) -> list[Path]:
    """Also within a conflicted copy of the folder ``signers``."""
    found, copied = [], []
    for path in folder.path.iterdir():
        is_copy = path.name.startswith(SIGNERS_FOLDER) and not path.is_symlink()
        if path == folder.signers_path:
            found += [path / name for name in _names_in(path) or () if not part_named(name)]
        elif is_copy and (names := _names_in(path)) is not None:
            # No writer clears the unfinished saves in there.
            copied += [path / name for name in names if not _CLUTTER.fullmatch(name)]
        elif path.name != STUDY_FILE and not is_note(path):
            found.append(path)
    return sorted([*copied, *(path for path in found if not is_clutter(path))])


def _names_in(folder: Path) -> list[str] | None:
    try:
        return os.listdir(folder)  # noqa: PTH208 - far quicker than a Path for each of thousands.
    except OSError:
        return None
