"""Everything in a study that can change is a list of events, so that merging is a union."""

import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

SECONDS_A_DAY = 86_400


class EventKind(StrEnum):
    # About the study.
    CREATED = "created"
    PROTOCOL = "protocol"
    JOINED = "joined"
    WITHDRAWN = "withdrawn"
    RELEASED = "released"
    # About one copy of the study; merging leaves these behind.
    PURGED = "purged"
    BACKED_UP = "backed-up"
    # About a signer.
    ADDED = "added"
    DETAILS = "details"
    CONSENT = "consent"
    VISIT_BEGUN = "visit-begun"
    ASSIGNED = "assigned"
    SKIPPED = "skipped"
    SHOWN = "shown"
    # About a take.
    DOUBTED = "doubted"
    KEPT = "kept"
    DISCARDED = "discarded"
    RESTORED = "restored"
    RELABELLED = "relabelled"
    NOTED = "noted"
    REFERENCE = "reference"


LOCAL_KINDS = frozenset({EventKind.PURGED, EventKind.BACKED_UP})


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    subject: str = ""
    """The id of what it is about, where that is not simply the file's signer or study."""
    data: Mapping[str, Any] = field(default_factory=dict)
    time: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def order(self) -> tuple[float, str]:
        """The same on every station, so that all agree on which event is the latest."""
        return self.time, self.id


def event_after(
    earlier: Iterable[Event], kind: EventKind, subject: str, data: Mapping[str, Any]
) -> Event:
    """An event that counts as the latest, even if a clock was set back or another runs ahead."""
    latest = max((event.time for event in earlier), default=0.0)
    return Event(kind, subject, data, max(time.time(), latest + 0.001))
