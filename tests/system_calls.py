"""Watches, and perhaps fails, the system calls that a save is made of."""

import errno
import os
import sys
from contextlib import contextmanager

import pytest
from filelock import FileLock


@contextmanager
def watched_calls(before):
    """``before(name, arguments)`` runs ahead of each real call, and may raise in its place."""

    def watching(name, real):
        def call(*arguments, **options):
            before(name, arguments)
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("open", "write", "fsync", "replace", "unlink"):
            patch.setattr(os, name, watching(name, getattr(os, name)))
        if sys.platform == "win32":
            from sigcapture.model import windows_files

            # The lock's library does not use os.open there.
            acquire = FileLock._acquire

            def open_lock(lock):
                before("open", (lock.lock_file, os.O_RDWR | os.O_CREAT))
                acquire(lock)

            patch.setattr(FileLock, "_acquire", open_lock)
            patch.setattr(windows_files, "replace", watching("replace", windows_files.replace))
        yield


@contextmanager
def refusing(call, part="", code=errno.EACCES):
    """That system call, on any path with ``part`` in it. Root could not be refused by a mode."""

    def refuse(name, arguments):
        path = str(arguments[-1 if call == "replace" else 0])
        if name == call and part.replace("/", os.sep) in path:
            raise OSError(code, os.strerror(code), arguments[0])

    with watched_calls(refuse):
        yield
