"""Files that the user names, such as scores, reports and recordings. None may harm a store."""

import os
from pathlib import Path

from sigcapture.model.errors import InputError, StorageError
from sigcapture.storage import durable, hdf5
from sigcapture.storage.folder import SIGNERS_FOLDER, StudyFolder, is_study_folder, resolved
from sigcapture.storage.lock import LOCK_FILE

# Any two, so that a store that has lost a file is still known.
_KIOSK_FILES = "kiosk.json", "trail", "head", "summary"


def check_output(path: Path, overwrite: bool | None) -> None:
    """Refuses a file that must not or cannot be written, before any work goes into it.

    ``overwrite`` is None where the command has no such option.
    """
    keep_off_stores(path)
    durable.check_writable(path, overwrite)


def write_output(path: Path, data: bytes) -> None:
    """Writes the file durably, over any of that name that belongs to no store."""
    keep_off_stores(path)
    durable.replace_file(path, data)


def keep_off_stores(path: Path) -> None:
    """Refuses a study's own files, present or to come, and anything in a kiosk's store.

    Their backups count too. The path is judged as it is spelt and with its links followed.
    """
    with durable.saving(path):
        spellings = Path(os.path.normpath(path.absolute())), resolved(path.parent) / path.name
        for spelling in dict.fromkeys((*spellings, resolved(path))):
            for entry in (spelling, *spelling.parents):
                if _is_kiosk_store(entry.parent):
                    raise InputError(
                        f"{path}: inside a kiosk's store; save it outside the kiosk's folder"
                    )
                if _is_named_by_a_study(entry.name) and _is_study(entry.parent):
                    raise InputError(
                        f"{path}: a study keeps its own files there; save it outside the study"
                    )
        if _holds_a_study(path):
            raise InputError(f"{path}: this is a study's own file; choose another name")


def _is_kiosk_store(folder: Path) -> bool:
    return sum((folder / name).is_file() for name in _KIOSK_FILES) > 1


def _is_study(folder: Path) -> bool:
    return is_study_folder(folder) or bool(StudyFolder(folder).part_counts_on_disk())


def _is_named_by_a_study(name: str) -> bool:
    """Any HDF5 file may be a sync service's copy, and hidden files are notes of unfinished work."""
    # Windows and macOS ignore case, and Windows also dots and spaces at the end.
    name = name.casefold().rstrip(". ")
    return name in (SIGNERS_FOLDER, LOCK_FILE) or name.endswith(".h5") or name.startswith(".")


def _holds_a_study(path: Path) -> bool:
    """By its content, for a study in one file and for a file that a study reaches by a link."""
    if not path.is_file():
        return False
    try:
        with hdf5.opened(path) as file:
            return file.holds != "recording"
    except StorageError:
        return False
