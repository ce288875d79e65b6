"""The log of the program's own faults."""

import time
import traceback
from contextlib import suppress
from pathlib import Path

import sigcapture
from sigcapture.model.folders import log_folder

_MAX_BYTES = 1_000_000


def log_crash(error: BaseException) -> Path:
    """Records where it happened. Not its message, which may quote samples or a person's details."""
    path = log_folder() / "faults.log"
    heading = f"{time.strftime('%F %T')} sigcapture {sigcapture.__version__} {type(error).__name__}"
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _MAX_BYTES
        with path.open("w" if is_full else "a", encoding="utf-8") as log:
            log.writelines([heading, "\n", *traceback.format_tb(error.__traceback__)])
    return path
