"""All that a study knows about one signer, short of the samples."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from sigcapture.model.arrays import Rows
from sigcapture.model.errors import StorageError
from sigcapture.model.event import Event, EventKind, event_after, standing
from sigcapture.model.signer import Alias, Consent, Signer
from sigcapture.model.take import Kind, Level
from sigcapture.storage import layout, rows
from sigcapture.storage.folder import Part, Summary
from sigcapture.study.answers import Answers
from sigcapture.study.identities import Identities
from sigcapture.training.levels import rank

RULINGS = EventKind.DISCARDED, EventKind.RESTORED
_ON_DOUBTS = EventKind.DOUBTED, EventKind.KEPT, EventKind.DISCARDED
_GROUPS_OF_RIVALS = (
    RULINGS,
    _ON_DOUBTS,
    (EventKind.RELABELLED,),
    (EventKind.NOTED,),
    (EventKind.DETAILS,),
)


@dataclass(frozen=True, eq=False)
class Dossier:
    """Immutable, so that a window can read it while another thread saves."""

    id: str
    parts: Mapping[Part, Summary] = field(default_factory=dict)
    damage: Mapping[Part, StorageError] = field(default_factory=dict)
    identities: Identities = field(default_factory=Identities)
    study_stations: frozenset[str] = frozenset()
    """The ``old_stations`` of everyone in the study."""

    @property
    def part_count(self) -> int:
        return max((p.number for p in (*self.parts, *self.damage) if not p.copy), default=0)

    @cached_property
    def events(self) -> list[Event]:
        events = {event.id: event for part in self.parts.values() for event in part.events}
        return sorted(events.values(), key=lambda event: event.order)

    def events_of(self, *kinds: EventKind) -> Iterator[Event]:
        return (event for event in self.events if event.kind in kinds)

    def next_event(
        self, kind: EventKind, subject: str, data: Mapping[str, object], seen: Iterable[str] = ()
    ) -> Event:
        """It has seen the events that it may overrule, the person's joins, and ``seen``."""
        kinds = (each for group in _GROUPS_OF_RIVALS if kind in group for each in group)
        rivals: Iterable[Event] = (e for e in self.events_of(*kinds) if e.subject == subject)
        if kind == EventKind.CONSENT:
            rivals = self.events_of(kind)
        known = [*seen, *(event.id for event in (*rivals, *self.identities.joins_of(self.id)))]
        return event_after(self.events, kind, subject, data, known)

    @cached_property
    def answers(self) -> Answers:
        events: dict[str, list[Event]] = {}
        for part, summary in self.parts.items():
            events.setdefault(part.signer, []).extend(summary.events)
        joins, stations = self.identities.joins_of(self.id), self.study_stations | self.old_stations
        return Answers(events, joins, self.identities.undone, len(stations) > 1)

    @cached_property
    def old_stations(self) -> frozenset[str]:
        """Where they began visits under 0.2.0."""
        old = (e for part in self.parts.values() for e in part.events if e.seen is None)
        return frozenset(e.data.get("station", "") for e in old if e.kind == EventKind.VISIT_BEGUN)

    @cached_property
    def signer(self) -> Signer:
        # In the order of the files, so that after a join the id that was kept gives the label.
        by_file = (event for part in self.parts.values() for event in part.events)
        added = (event for event in by_file if event.kind == EventKind.ADDED)
        aliases = tuple(dict.fromkeys(Alias(*e.data["alias"]) for e in added if "alias" in e.data))
        # A file that cannot be read may hold a change of mind.
        consent = Consent() if self.damage else self.answers.consent(Consent(bool(aliases)))
        return Signer(self.id, aliases, consent, _details(list(self.events_of(EventKind.DETAILS))))

    @cached_property
    def takes(self) -> Rows:
        """The index of their takes, as now labelled."""
        takes = rows.join(layout.TAKES, (part.takes for part in self.parts.values()))
        if len(self.parts) > 1 and len(self.part_of) < len(takes):
            takes = takes[np.sort(np.unique(takes["id"], return_index=True)[1])]
        if withdrawn := self.identities.withdrawn:
            takes = takes[~np.isin(takes["author"], [id_.encode() for id_ in withdrawn])]
        if listed := self.identities.withdrawn_takes:
            takes = takes[[id_.decode() not in listed for id_ in takes["id"].tolist()]]
        for take, relabels in self._by_take(EventKind.RELABELLED).items():
            # Only one, so that undoing a relabel gives a forgery its forger back.
            label = label_in_force(relabels)
            for place in np.flatnonzero(takes["id"] == take.encode()):
                _relabel(takes[place], label["kind"], label["level"])
        if self.identities.groups:
            self._apply_joins(takes)
        takes.flags.writeable = False
        return takes

    @property
    def genuine(self) -> Rows:
        """Those rows of ``takes``, discarded ones included."""
        genuine: Rows = self.takes[self.takes["kind"] == Kind.GENUINE.encode()]
        return genuine

    @cached_property
    def sound_genuine(self) -> set[str]:
        """The ids of those that are not discarded."""
        return {id_.decode() for id_ in self.genuine["id"].tolist()} - self.discarded.keys()

    @cached_property
    def unclaimed(self) -> dict[str, set[str]]:
        """Whose each take may be that the undoing of a join discarded, until it is restored."""
        whose: dict[str, set[str]] = {}
        for take, rulings in self._rulings.items():
            restorings = [event for event in rulings if event.kind == EventKind.RESTORED]
            for event in rulings:
                if "ids" in event.data and not any(r.overrules(event) for r in restorings):
                    whose.setdefault(take, set()).update(event.data["ids"])
        return whose

    @cached_property
    def discarded(self) -> dict[str, str]:
        """The reason, by take."""
        return {take: event.data["reason"] for take, event in self.discards.items()}

    @cached_property
    def to_redo(self) -> set[str]:
        """Discarded takes whose place in their visit is open again."""
        return {take for take, event in self.discards.items() if event.data["redo"]}

    @cached_property
    def doubts(self) -> dict[str, list[str]]:
        """What the checks found, for each take on which the operator has not ruled yet."""
        found = (
            (take, [doubt for event in standing(said) for doubt in event.data.get("doubts", ())])
            for take, said in self._by_take(*_ON_DOUBTS).items()
            if take not in self.discarded
        )
        return {take: list(dict.fromkeys(doubts)) for take, doubts in found if doubts}

    @cached_property
    def notes(self) -> dict[str, str]:
        """By take. Of two stations that wrote one each, both are kept."""
        return {
            take: " / ".join(sorted({event.data["text"] for event in standing(notes)} - {""}))
            for take, notes in self._by_take(EventKind.NOTED).items()
        }

    @cached_property
    def part_of(self) -> dict[str, Part]:
        """Which file holds each take."""
        return {
            take.decode(): part
            for part, summary in self.parts.items()
            for take in summary.takes["id"].tolist()
        }

    @cached_property
    def discards(self) -> dict[str, Event]:
        """By take. A restoring lifts only the discards that its station had seen."""
        rulings = (event for rivals in self._rulings.values() for event in standing(rivals))
        return {event.subject: event for event in rulings if event.kind == EventKind.DISCARDED}

    @cached_property
    def _rulings(self) -> Mapping[str, list[Event]]:
        return self._by_take(*RULINGS)

    def _by_take(self, *kinds: EventKind) -> Mapping[str, list[Event]]:
        events = defaultdict(list)
        for event in self.events_of(*kinds):
            events[event.subject].append(event)
        return events

    def _apply_joins(self, takes: Rows) -> None:
        takes["owner"] = self.id
        for stored in set(takes["author"].tolist()):
            if (author := stored.decode()) in self.identities.groups:
                takes["author"][takes["author"] == stored] = self.identities.person(author)
        # Under two ids, someone may have been asked to forge themselves.
        of_oneself = (takes["author"] == takes["owner"]) & (takes["kind"] == Kind.FORGERY.encode())
        takes["kind"][of_oneself] = Kind.PRACTICE


def label_in_force(relabels: Sequence[Event]) -> Mapping[str, Any]:
    """Of those that did not know of each other, the one that claims least for the take."""

    def strictness(event: Event) -> tuple[bool, bool, int]:
        kind, level = event.data["kind"], event.data["level"]
        return kind != Kind.GENUINE, kind == Kind.PRACTICE, rank(Level(level)) if level else -1

    return max(standing(relabels), key=strictness).data


def _details(changes: list[Event]) -> dict[str, str]:
    """Of values that did not know of each other, an erasure holds, and else the longest."""
    details = {}
    for name in dict.fromkeys(name for event in changes for name in event.data):
        values = sorted(e.data[name] for e in standing([e for e in changes if name in e.data]))
        if all(values):
            details[name] = max(values, key=len)
    return details


def _relabel(row: np.void, kind: str, level: str | None) -> None:
    """The label also says who wrote it: a genuine take is its owner's, and a forgery is not."""
    row["kind"], row["level"] = kind, level or ""
    if kind == Kind.GENUINE:
        row["author"] = row["owner"]
    elif kind == Kind.FORGERY and row["author"] == row["owner"]:
        row["author"] = ""
