"""Compiling with numba, with a cache that needs no write access to the installation."""
# mypy: allow-subclassing-any

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

from sigcapture.model.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])


class _Cache(FunctionCache):
    """Unlike numba's own, it loads quickly, and no damaged file or full disk stops a verdict."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import its whole compiler and scipy.linalg; cached code needs neither.
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def compiled(function: Function) -> Function:
    """Compiled on first call, and run without the interpreter's lock."""
    # numba files its cache under the source's path, which a frozen build leaves relative.
    function.__code__ = function.__code__.replace(co_filename=function.__globals__["__file__"])
    kernel = numba.njit(nogil=True, error_model="numpy", fastmath={"contract"})(function)
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = usual or os.fspath(cache_folder() / "numba")
    try:
        # With nowhere to write, every process compiles for itself.
        with suppress(RuntimeError):
            kernel._cache = _Cache(function)
    finally:
        numba.config.CACHE_DIR = usual
    return cast("Function", kernel)
