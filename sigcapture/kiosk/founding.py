"""Making a store in a new or empty folder."""

import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sigcapture.kiosk.cipher import KEY_BYTES, Cipher
from sigcapture.kiosk.entries import Act, Entry
from sigcapture.kiosk.keys import Keys, new_recovery_code, save_keys
from sigcapture.kiosk.store import Store
from sigcapture.kiosk.trail import TRAIL_FILE, Trail
from sigcapture.model.errors import InputError
from sigcapture.storage.durable import make_private, make_private_folder, replace_file, saving
from sigcapture.storage.outputs import keep_off_stores


def create_store(
    folder: Path, passphrase: str, clock: Callable[[], float] = time.time
) -> tuple[Store, str]:
    """The new store, and its recovery code, which is kept nowhere."""
    key = secrets.token_bytes(KEY_BYTES)
    cipher = Cipher(key)
    code = new_recovery_code()
    keys = Keys.new().with_passphrase(key, passphrase).with_recovery_code(key, code)
    with filling(folder):
        replace_file(folder / TRAIL_FILE, b"")
        Trail(folder, cipher).append(Entry(1, clock(), Act.CREATED))
        save_keys(folder, keys, cipher)
    return Store(folder, key, clock), code


@contextmanager
def filling(folder: Path) -> Iterator[None]:
    """After a failure it is empty again, or the half-made store would bar the next try."""
    check_unused(folder)
    make_private_folder(folder)
    make_private(folder)
    try:
        yield
    except BaseException:
        with suppress(OSError):
            for path in list(folder.iterdir()):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        raise


def check_unused(folder: Path) -> None:
    keep_off_stores(folder)
    with saving(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder}: already holds something else; choose an empty folder")
