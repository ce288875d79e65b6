"""All that a study knows about one signer, short of the samples."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sigcapture.model.arrays import Rows
from sigcapture.model.errors import StorageError
from sigcapture.model.event import Event, EventKind, event_after
from sigcapture.model.signer import Alias, Signer
from sigcapture.model.take import Kind
from sigcapture.storage import layout, rows
from sigcapture.storage.folder import Summary


@dataclass(frozen=True, eq=False)
class Dossier:
    """Immutable, so that a window can read it while another thread saves."""

    id: str
    parts: Mapping[int, Summary] = field(default_factory=dict)
    damage: Mapping[int, StorageError] = field(default_factory=dict)

    @property
    def part_count(self) -> int:
        return max((*self.parts, *self.damage), default=0)

    @cached_property
    def events(self) -> list[Event]:
        events = [event for part in self.parts.values() for event in part.events]
        return sorted(events, key=lambda event: event.order)

    def events_of(self, *kinds: EventKind) -> Iterator[Event]:
        return (event for event in self.events if event.kind in kinds)

    def next_event(self, kind: EventKind, subject: str, data: Mapping[str, object]) -> Event:
        return event_after(self.events, kind, subject, data)

    @cached_property
    def signer(self) -> Signer:
        added = self.events_of(EventKind.ADDED)
        aliases = [Alias(*event.data["alias"]) for event in added if "alias" in event.data]
        return Signer(self.id, tuple(aliases))

    @cached_property
    def takes(self) -> Rows:
        """The index of their takes, as now labelled."""
        takes = rows.join(layout.TAKES, (part.takes for part in self.parts.values()))
        for event in (relabelled := list(self.events_of(EventKind.RELABELLED))):
            chosen = takes["id"] == event.subject.encode()
            for name in ("kind", "level"):
                takes[name][chosen] = event.data[name] or ""
        # The label says who wrote it: a forgery is never its owner's, and a genuine one always is.
        if relabelled:
            is_own = takes["author"] == takes["owner"]
            takes["author"][is_own & (takes["kind"] == Kind.FORGERY.encode())] = b""
            takes["author"][takes["kind"] == Kind.GENUINE.encode()] = self.id
        takes.flags.writeable = False
        return takes

    @cached_property
    def discarded(self) -> dict[str, str]:
        """The reason, by take."""
        reasons = {}
        for event in self.events_of(EventKind.DISCARDED, EventKind.RESTORED):
            reasons[event.subject] = event.data.get("reason")
        return {take: reason for take, reason in reasons.items() if reason is not None}

    @cached_property
    def notes(self) -> dict[str, str]:
        return {event.subject: event.data["text"] for event in self.events_of(EventKind.NOTED)}

    @cached_property
    def part_of(self) -> dict[str, int]:
        """Which file holds each take."""
        return {
            take.decode(): number
            for number, part in self.parts.items()
            for take in part.takes["id"].tolist()
        }
