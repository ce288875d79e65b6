"""A file that holds one recording, outside any study."""

import time
from pathlib import Path

from sigcapture.model.errors import InputError, SaveError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Take
from sigcapture.storage import hdf5
from sigcapture.storage.bundle import Bundle
from sigcapture.storage.outputs import write_output

_HOLDS = "recording"


def save_signature(path: Path, signature: Signature, overwrite: bool = False) -> None:
    """Durably, and readable by its owner alone."""
    if not overwrite and path.exists():
        raise SaveError(f"{path}: not saved: the file already exists")
    take = Take(signature, owner="", recorded_at=time.time())
    write_output(path, Bundle().plus([take]).encode(_HOLDS))


def load_signature(path: Path) -> Signature:
    with hdf5.opened(path) as file:
        if file.holds == _HOLDS:
            return Bundle.read(file).take(0).signature
    raise InputError(f"{path}: a study or part of one, not a single recording")
