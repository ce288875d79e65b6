"""Turning an empty folder into a study."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from sigcapture.model.errors import InputError
from sigcapture.model.event import Event, EventKind
from sigcapture.storage import durable
from sigcapture.storage.folder import Header, StudyFolder
from sigcapture.storage.lock import lock_for_writing
from sigcapture.storage.outputs import keep_off_stores
from sigcapture.storage.strays import is_clutter


def found_study(path: Path, events: Sequence[Event] = ()) -> None:
    """A new study or, given another's events, an empty copy of that one."""
    keep_off_stores(path)
    durable.make_private_folder(path)
    _require_empty(path)
    durable.make_private(path)
    lock = lock_for_writing(path)
    try:
        _require_empty(path)
        created = Event(EventKind.CREATED, secrets.token_hex(8))
        StudyFolder(path).write_header(Header(tuple(events) or (created,), {}))
    finally:
        lock.release()


def _require_empty(path: Path) -> None:
    with durable.saving(path):
        if not path.is_dir():
            raise InputError(f"{path}: a file, but a study is a folder")
        if not all(map(is_clutter, path.iterdir())):
            raise InputError(f"{path}: holds other things; a new study needs an empty folder")
