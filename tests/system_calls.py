"""Watches, and perhaps fails, the system calls that a save is made of."""

import os
from contextlib import contextmanager

import pytest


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
        yield
