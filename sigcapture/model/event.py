"""Everything in a study that can change is a list of events, so that merging is a union."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    seen: frozenset[str] | None = None
    """The ids of what its station already held, as far as that bears on it.

    None where that is not known, as for every event of sigcapture 0.2.0.
    """

    @property
    def order(self) -> tuple[float, str]:
        """The same on every station. It follows what this event had seen, and else the clocks."""
        return self.time, self.id

    def overrules(self, other: "Event") -> bool:
        """Whether it was made in knowledge of ``other``. Clocks decide only if neither can say."""
        if self.seen is not None:
            return other.id in self.seen
        return other.seen is None and other.order < self.order

    def derived(self, holder: str = "") -> "Event":
        """With an id that every station gives it, so that a second merge finds nothing new.

        ``holder`` is the signer whose file it is for.
        """
        content = [holder, self.kind, self.subject, dict(self.data), self.time]
        content += [] if self.seen is None else [sorted(self.seen)]
        text = json.dumps(content, sort_keys=True)
        return replace(self, id=hashlib.sha256(text.encode()).hexdigest()[:16])


def event_after(
    earlier: Iterable[Event],
    kind: EventKind,
    subject: str,
    data: Mapping[str, Any],
    seen: Iterable[str] = (),
) -> Event:
    """An event that sorts last, even if a clock was set back or another runs ahead."""
    latest = max((event.time for event in earlier), default=0.0)
    return Event(kind, subject, data, max(time.time(), latest + 0.001), seen=frozenset(seen))


def standing(rivals: Sequence[Event]) -> list[Event]:
    """Those that no other overrules. There are several if stations did not know of each other."""
    return [event for event in rivals if not any(other.overrules(event) for other in rivals)]
