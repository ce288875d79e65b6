"""A backup is a verified mirror of the store, as encrypted as the store is."""

from contextlib import ExitStack, suppress
from pathlib import Path

from sigcapture.kiosk.cipher import Cipher, read_stored
from sigcapture.kiosk.contents import Contents, read_contents
from sigcapture.kiosk.entries import Act
from sigcapture.kiosk.founding import check_unused, filling
from sigcapture.kiosk.keys import load_keys, save_keys
from sigcapture.kiosk.store import Store
from sigcapture.kiosk.trail import HEAD_FILE, TRAIL_FILE, Mark, Trail
from sigcapture.model.errors import DamagedFileError, InputError, SaveError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.storage import durable
from sigcapture.storage.lock import lock_for_writing


def backup_of(store: Store) -> Path:
    if not store.settings.backup_folder:
        raise InputError("no backup folder has been chosen")
    return Path(store.settings.backup_folder, f"kiosk-backup-{store.keys.store}")


def back_up(store: Store, progress: Progress = no_progress) -> Path:
    """The kiosk may go on meanwhile. Nothing damaged is copied over what is sound."""
    target = backup_of(store)
    with durable.saving(target):
        # Not its parents: an unplugged drive's folder must not be made anew on this disk.
        target.mkdir(mode=0o700, exist_ok=True)
    durable.make_private(target)
    with lock_for_writing(target), store.vault.snapshot() as contents:
        _check_descent(contents, target)
        _mirror(contents, target, progress)
    store.vault.record(Act.BACKED_UP, facts={"entries": contents.ledger.count})
    return target


def restore(backup: Path, folder: Path, key: bytes, progress: Progress = no_progress) -> None:
    """Into a new or empty folder."""
    check_unused(folder)
    contents = read_contents(backup, Cipher(key))
    contents.check(progress)
    with filling(folder):
        _mirror(contents, folder, progress)
    with Store(folder, key) as store:
        store.vault.record(Act.RESTORED)


def check_folder(folder: Path, key: bytes, progress: Progress = no_progress) -> Contents:
    """A store or a backup. It changes nothing, so the drive may be read-only."""
    with ExitStack() as held:
        with suppress(SaveError):
            held.callback(lock_for_writing(folder).release)
        contents = read_contents(folder, Cipher(key))
        contents.check(progress)
    return contents


def _check_descent(source: Contents, target: Path) -> None:
    """Nothing inside a store can show that all of it was put back to an earlier day."""
    if not (target / HEAD_FILE).exists():
        return
    try:
        head = Trail(target, source.cipher).head()
    except DamagedFileError:
        return
    try:
        Trail(source.folder, source.cipher).skip_to(head)
    except DamagedFileError as error:
        raise DamagedFileError(
            f"{source.folder}: its audit trail does not continue the backup's, so it was changed "
            f"or put back to an earlier state; {target} is left as it was"
        ) from error


def _mirror(source: Contents, target: Path, progress: Progress) -> None:
    """New files, then the trail that names them, then removals: it is whole at every moment."""
    keys = load_keys(source.folder, source.cipher)
    source.check(progress, lambda name, sealed: _copy(sealed, target / name))
    _copy_trail(source, target)
    save_keys(target, keys, source.cipher)
    mirror = Contents(target, source.cipher, source.ledger, source.mark)
    for path in list(filter(mirror.is_leftover, mirror.paths("**/*", progress))):
        durable.remove_file(path)
    mirror.check(progress)


def _copy(data: bytes, path: Path) -> None:
    if not path.exists() or read_stored(path) != data:
        durable.make_private_folder(path.parent)
        durable.replace_file(path, data)


def _copy_trail(source: Contents, target: Path) -> None:
    path, copy = target / TRAIL_FILE, Trail(target, source.cipher)
    try:
        copy.skip_to(shared := copy.head())
    except DamagedFileError:
        shared = Mark(0, "")
        durable.replace_file(path, b"")
    offset = shared.length
    for chunk in Trail(source.folder, source.cipher).chunks(offset, source.mark.length):
        durable.write_from(path, offset, chunk)
        offset += len(chunk)
    copy.write_head(source.mark)
