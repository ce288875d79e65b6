"""One writer at a time. The system frees the lock when its holder dies."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from sigcapture.model.errors import StudyInUseError
from sigcapture.storage.durable import saving

LOCK_FILE = "writer.lock"


def lock_for_writing(folder: Path) -> BaseFileLock:
    lock = FileLock(folder / LOCK_FILE, mode=0o600, thread_local=False)
    with saving(folder):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise StudyInUseError(
                f"{folder}: another sigcapture window or command is writing to it; close that first"
            ) from None
    return lock
