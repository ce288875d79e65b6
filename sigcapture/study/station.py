"""Tells this computer's takes from another's, without naming the computer."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from sigcapture.model.errors import SaveError
from sigcapture.model.folders import settings_folder
from sigcapture.storage.durable import make_private_folder, replace_file
from sigcapture.storage.folder import resolved


def station_id() -> str:
    path = settings_folder() / "station"
    with suppress(OSError):
        return path.read_bytes().hex()[:8]
    chosen = secrets.token_bytes(4)
    # Not worth stopping a visit for: the id then lasts for that visit only.
    with suppress(SaveError):
        make_private_folder(path.parent)
        replace_file(path, chosen)
    return chosen.hex()


def place_id(folder: Path) -> str:
    """Tells the copies of a study on one computer apart, without naming their folders."""
    return hashlib.sha256(os.fsencode(resolved(folder))).hexdigest()[:8]
