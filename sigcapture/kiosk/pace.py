"""Holding answers back, so that their delay says nothing about the id or the verdict."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from sigcapture.model.limits import MAX_MATCHED_SECONDS

ANSWER_SECONDS = 0.06
_USUAL_LONGEST_SECONDS = 10.0
_REMEMBERED, _FLUKES = 20, 2


class Pace:
    """At least ``seconds``, and on a slow computer as long as its slower answers take."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._recent = deque([0.0] * _REMEMBERED, _REMEMBERED)

    @contextmanager
    def held(self, signature_seconds: float = 0) -> Iterator[None]:
        # Or a long scribble would outlast the wait, by more for some ids than for others.
        length = max(min(signature_seconds, MAX_MATCHED_SECONDS) / _USUAL_LONGEST_SECONDS, 1)
        usual = self._seconds and max(self._seconds, sorted(self._recent)[-1 - _FLUKES])
        started = time.perf_counter()
        yield
        worked = time.perf_counter() - started
        self._recent.append(worked / length)
        time.sleep(max(usual * length - worked, 0))
