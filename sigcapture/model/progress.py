"""How a long job reports where it is, and how it is stopped."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
"""Called with (done, total). It cancels the job by raising ``CancelledError``."""


def no_progress(done: int, total: int) -> None:
    """The default for callers that do not watch."""
