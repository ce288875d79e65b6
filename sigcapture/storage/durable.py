"""Changes to files that have reached the disk, whole, by the time they return."""

import errno
import os
import secrets
import shutil
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sigcapture.model.errors import HELD_OPEN, InputError, SaveError, is_held_open

if sys.platform == "win32":
    from sigcapture.model import windows_files

_TEMPORARY_SUFFIX = ".saving"
# Windows refuses to replace or remove a file while a reader or a virus scanner has it open.
_TRIES, _SECONDS_BETWEEN = 40, 0.05
_BAD_NAME = (
    'this disk does not allow that name; avoid < > : " | ? *, a final dot, and names like NUL'
)
_CAUSES = {
    errno.ENOSPC: "the disk is full; free some space or save elsewhere",
    errno.EDQUOT: "your disk quota is used up; free some space or save elsewhere",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only or belongs to someone else",
    errno.EPERM: "the folder is read-only or belongs to someone else",
    errno.ENOENT: "its folder does not exist; was a drive unplugged?",
    errno.EINVAL: _BAD_NAME,
    errno.ENAMETOOLONG: "the name is too long",
}


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Puts the system's refusals to write ``path`` into words."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or error)
        if is_held_open(error):
            path, cause = Path(error.filename2 or error.filename), HELD_OPEN
        elif error.errno == errno.EINVAL and not error.filename:
            cause = error.strerror or error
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
        wait_until_free([path])
        _try_name(path)
        sync_folder(path.parent)


def wait_until_free(paths: Iterable[Path]) -> None:
    """Refuses if another program keeps one of these files open, so that it cannot be replaced."""
    if sys.platform == "win32":
        waits = iter(range(_TRIES))
        for path in paths:
            while windows_files.is_held_open(path):
                if next(waits, None) is None:
                    raise SaveError(f"{path}: not saved: {HELD_OPEN}")
                time.sleep(_SECONDS_BETWEEN)


def replace_file(path: Path, data: bytes) -> None:
    """After a crash at any moment, ``path`` holds either what it held or ``data``."""
    with saving(path):
        temporary = _temporary_beside(path)
        descriptor = create_private(temporary)
        try:
            try:
                unwritten = memoryview(data)
                while unwritten:
                    unwritten = unwritten[os.write(descriptor, unwritten) :]
                _sync(descriptor)
            finally:
                os.close(descriptor)
            rename(temporary, path)
        except BaseException:
            with suppress(OSError):
                unlink(temporary)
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
        unlink(path)
        sync_folder(path.parent)


def make_private_folder(folder: Path) -> None:
    """Creates it, and any missing parents, for its owner alone."""
    with saving(folder):
        for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            missing.mkdir(mode=0o700, exist_ok=True)
            make_private(missing)
            sync_folder(missing.parent)


def make_private(path: Path) -> None:
    """Closes a file or a folder to other accounts."""
    # Memory sticks have no permissions to set.
    with suppress(OSError):
        if sys.platform == "win32":
            windows_files.make_private(path)
        else:
            path.chmod(path.stat().st_mode & 0o700)


def create_private(path: str | Path, flags: int = os.O_WRONLY) -> int:
    """The descriptor of a new file that is its owner's alone. It can be ``open``'s opener."""
    flags |= os.O_CREAT | os.O_EXCL
    if sys.platform == "win32":
        descriptor = os.open(path, flags | os.O_BINARY, 0o600)
        make_private(Path(path))
    else:
        descriptor = os.open(path, flags, 0o600)
    return descriptor


def rename(source: Path, target: Path) -> None:
    """Over any file of that name. The caller syncs the folder."""
    if sys.platform == "win32":
        _patiently(lambda: windows_files.replace(source, target))
    else:
        source.replace(target)


def unlink(path: Path) -> None:
    """If it is there. The caller syncs the folder."""
    _patiently(lambda: path.unlink(missing_ok=True))


def is_temporary(path: Path) -> bool:
    return path.name.startswith(".") and path.name.endswith(_TEMPORARY_SUFFIX)


def clear_temporaries(folder: Path) -> None:
    """Removes what a crash left. Only for whoever holds the folder's lock."""
    for path in folder.glob(f".*{_TEMPORARY_SUFFIX}"):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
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
    # Some network file systems have no such operation.
    unsupported = {errno.EINVAL, errno.ENOTSUP}
    if sys.platform == "win32":
        # There it takes write access, which an account may lack for a folder that it can save in.
        flags, unsupported = windows_files.OPEN_FOLDER, {*unsupported, errno.EACCES, errno.EBADF}
    else:
        flags = os.O_RDONLY
    try:
        descriptor = os.open(folder, flags)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in unsupported:
            raise


def _temporary_beside(path: Path) -> Path:
    # Not by tempfile, which on Windows tries two billion names in a forbidden folder.
    return path.parent / f".{secrets.token_hex(6)}{_TEMPORARY_SUFFIX}"


def _try_name(path: Path) -> None:
    """Writes a file of that name in a folder of its own, since each disk has its own rules."""
    if sys.platform == "win32" and ":" in path.name:
        # It would name a hidden stream within another file.
        raise SaveError(f"{path}: not saved: {_BAD_NAME}")
    (folder := _temporary_beside(path)).mkdir()
    try:
        with (folder / path.name).open("wb", buffering=0) as trial:
            # Windows takes some names for a device, and shortens others.
            stored = [unicodedata.normalize("NFC", each.name) for each in folder.iterdir()]
            if stored != [unicodedata.normalize("NFC", path.name)]:
                raise SaveError(f"{path}: not saved: {_BAD_NAME}")
            trial.write(b"\0")
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _patiently(change: Callable[[], None]) -> None:
    for _ in range(_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return change()
        time.sleep(_SECONDS_BETWEEN)
    return change()
