"""Compiling with numba, with a cache that needs no write access to the installation."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

import numba

from sigcapture.model.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compiled on first call, and run without the interpreter's lock."""
    kernel = numba.njit(nogil=True, error_model="numpy", fastmath={"contract"})(function)
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = usual or os.fspath(cache_folder() / "numba")
    try:
        # With nowhere to write, every process compiles for itself.
        with suppress(RuntimeError):
            kernel.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    return cast("Function", kernel)
