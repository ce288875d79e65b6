"""The limits on attempts, and where one id stands against them."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from sigcapture.model.event import SECONDS_A_DAY

TRIES = 3
PAUSE_SECONDS = 15 * 60
TRIES_BEFORE_STAFF = 6
COUNTED_DAYS = 30

_LEAST_TOP_UP_GAP = 8 * 3600


class Lock(StrEnum):
    NONE = ""
    PAUSED = "paused"
    BARRED = "barred"
    """Until an operator clears it."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Kept alike for every id that is tried, whether or not it is anybody's."""

    in_a_row: int = 0
    failures: tuple[float, ...] = ()
    """When each failure of the last ``COUNTED_DAYS`` was."""
    paused_until: float = 0.0
    barred: bool = False
    accepted: int = 0
    refused: int = 0
    """Both since the template last changed."""
    enrolled_at: float | None = None
    topped_up: bool = False

    def lock(self, now: float) -> Lock:
        return Lock.BARRED if self.barred else Lock.PAUSED if now < self.paused_until else Lock.NONE

    def may_top_up(self, now: float) -> bool:
        """Only another day shows how a signature varies."""
        since = self.enrolled_at
        return (
            since is not None
            and now - since > _LEAST_TOP_UP_GAP
            and date.fromtimestamp(now) > date.fromtimestamp(since)
        )

    def top_up_due(self, now: float) -> bool:
        return not self.topped_up and self.may_top_up(now)

    def after_accept(self) -> "Standing":
        return replace(self, in_a_row=0, accepted=self.accepted + 1)

    def after_failure(self, now: float, monthly_limit: int) -> "Standing":
        failures = (
            *(when for when in self.failures if now - when < COUNTED_DAYS * SECONDS_A_DAY),
            now,
        )
        in_a_row = self.in_a_row + 1
        return replace(
            self,
            in_a_row=in_a_row,
            failures=failures,
            paused_until=now + PAUSE_SECONDS if in_a_row == TRIES else 0.0,
            barred=in_a_row >= TRIES_BEFORE_STAFF or len(failures) >= monthly_limit,
            refused=self.refused + 1,
        )

    def cleared(self) -> "Standing":
        return replace(self, in_a_row=0, failures=(), paused_until=0.0, barred=False)
