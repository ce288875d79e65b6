"""Changes to files that have reached the disk, whole, by the time they return."""

import errno
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sigcapture.model.errors import InputError, SaveError

_TEMPORARY_SUFFIX = ".saving"
_WINDOWS_RENAME_TRIES = 40
_CAUSES = {
    errno.ENOSPC: "the disk is full; free some space or save elsewhere",
    errno.EDQUOT: "your disk quota is used up; free some space or save elsewhere",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only or belongs to someone else",
    errno.EPERM: "the folder is read-only or belongs to someone else",
    errno.ENOENT: "its folder does not exist; was a drive unplugged?",
}


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Puts the system's refusals to write ``path`` into words."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or error)
        raise SaveError(f"{path}: not saved: {cause}") from error


def check_writable(path: Path, overwrite: bool | None) -> None:
    """Refuses what ``replace_file`` can be foreseen to fail at, before any work goes into it.

    ``overwrite`` is None where the command has no such option.
    """
    with saving(path):
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; name a file in it")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is a device or a pipe; name a file")
        if path.exists() and not overwrite:
            otherwise = "" if overwrite is None else ", or use --overwrite"
            raise InputError(f"{path}: already exists; choose another name{otherwise}")
        with tempfile.TemporaryFile(buffering=0, dir=path.parent) as trial:
            trial.write(b"\0")
        sync_folder(path.parent)


def replace_file(path: Path, data: bytes) -> None:
    """After a crash at any moment, ``path`` holds either what it held or ``data``."""
    with saving(path):
        descriptor, name = tempfile.mkstemp(_TEMPORARY_SUFFIX, ".", path.parent)
        try:
            try:
                unwritten = memoryview(data)
                while unwritten:
                    unwritten = unwritten[os.write(descriptor, unwritten) :]
                _sync(descriptor)
            finally:
                os.close(descriptor)
            _rename(Path(name), path)
        except BaseException:
            with suppress(OSError):
                Path(name).unlink()
            raise
        sync_folder(path.parent)


def write_from(path: Path, offset: int, data: bytes) -> None:
    """For a log: keeps the first ``offset`` bytes, and ends the file with ``data``."""
    with saving(path), path.open("r+b") as file:
        file.truncate(offset)
        file.seek(offset)
        file.write(data)
        file.flush()
        _sync(file.fileno())


def remove_file(path: Path) -> None:
    with saving(path):
        path.unlink(missing_ok=True)
        sync_folder(path.parent)


def make_private_folder(folder: Path) -> None:
    """Creates it, and any missing parents, for its owner alone."""
    with saving(folder):
        for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            missing.mkdir(mode=0o700, exist_ok=True)
            sync_folder(missing.parent)


def is_temporary(path: Path) -> bool:
    return path.name.startswith(".") and path.name.endswith(_TEMPORARY_SUFFIX)


def clear_temporaries(folder: Path) -> None:
    """Removes what a crash left. Only for whoever holds the folder's lock."""
    for path in folder.glob(f".*{_TEMPORARY_SUFFIX}"):
        remove_file(path)


def sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # Plain fsync stops at the drive's cache there, but is all that network drives offer.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        except OSError as error:
            # Some network file systems have no such operation.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def _rename(source: Path, target: Path) -> None:
    # Windows refuses while a reader or a virus scanner holds the target.
    for _ in range(_WINDOWS_RENAME_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)
