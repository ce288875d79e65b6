"""Failures that users can understand and act on. Each message is one line and names the cause."""

import sys

HELD_OPEN = "another program has it open; close it there and try again"


class SigcaptureError(Exception):
    """Anything that is reported to the user without a traceback."""


class InputError(SigcaptureError, ValueError):
    """A file, an array or an option cannot be used as it is."""


class LimitError(InputError):
    """The input is past one of the stated limits."""


class ConsentError(SigcaptureError):
    """The person has not agreed to this, or has withdrawn."""


class StorageError(SigcaptureError):
    """A study or a recording could not be opened or saved."""


class DamagedFileError(StorageError):
    """A stored file is missing or fails its checksums. It is never rewritten."""


class NewerFormatError(StorageError):
    """The file comes from a later version of sigcapture."""


class SaveError(StorageError):
    """A file could not be written. What was saved before is unharmed."""


class StudyInUseError(StorageError):
    """Another writer has the study open."""


class CancelledError(SigcaptureError):
    """The user stopped a long job."""


def cause_of(error: OSError) -> str:
    """The system's refusal, to follow a file's name in a message."""
    if is_held_open(error):
        return HELD_OPEN
    if isinstance(error, FileNotFoundError):
        return "no such file or directory"
    return (error.strerror or "cannot be read").lower().rstrip(".")


def is_held_open(error: OSError) -> bool:
    """Whether Windows refused because a program has the file open. It says only "denied"."""
    if sys.platform == "win32" and isinstance(error, PermissionError):
        from sigcapture.model import windows_files

        names = error.filename, error.filename2
        return any(windows_files.is_held_open(name) for name in names if name)
    return False
