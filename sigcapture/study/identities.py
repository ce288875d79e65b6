"""Which ids are one person, and which people have withdrawn."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from sigcapture.model.event import Event, EventKind


@dataclass(frozen=True)
class Identities:
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each id that was joined with another: all of that person's ids, the one in use first."""
    withdrawn: frozenset[str] = frozenset()
    joins: tuple[Event, ...] = ()
    """Those in force. An undoing is a JOINED event too, so it travels wherever joins do."""
    withdrawn_takes: frozenset[str] = frozenset()
    """Those that a withdrawal takes although they are stored under other people's ids."""
    undone: frozenset[str] = frozenset()
    """The ids of the joins that are no longer in force."""

    @classmethod
    def of(cls, events: Sequence[Event]) -> Self:
        """From events in their order, so that every station comes to the same answer."""
        joining = [event for event in events if event.kind == EventKind.JOINED]
        made = [event for event in joining if "into" in event.data]
        undoings = [event for event in joining if "undoes" in event.data]
        pairs = {event.id: frozenset(pair_of(event)) for event in made}
        parted = defaultdict(list)
        for undoing in undoings:
            for id_ in pairs.keys() & set(undoing.data["undoes"]):
                parted[pairs[id_]].append(undoing)
        # Also for a station that joined the same two without having heard of the undoing.
        joins = tuple(e for e in made if all(map(e.overrules, parted.get(pairs[e.id], ()))))
        left = [event for event in events if event.kind == EventKind.WITHDRAWN]
        # What a withdrawal took stays gone, even if another station has undone the join.
        taken = (e.data.get("ids") or _joined_before(made, e.time).get(e.subject, ()) for e in left)
        groups = grouped([*map(pair_of, joins), *(ids for ids in taken if len(ids) > 1)])
        withdrawn = frozenset(id_ for e in left for id_ in groups.get(e.subject, (e.subject,)))
        takes = frozenset(take for event in left for take in event.data.get("takes", ()))
        return cls(groups, withdrawn, joins, takes, frozenset(pairs) - {e.id for e in joins})

    @property
    def gone(self) -> frozenset[str]:
        """The ids of all the people and takes that no copy of the study may hold."""
        return self.withdrawn | self.withdrawn_takes

    def ids_of(self, signer: str) -> tuple[str, ...]:
        return self.groups.get(signer, (signer,))

    def person(self, signer: str) -> str:
        return self.ids_of(signer)[0]

    def joins_of(self, *signers: str) -> list[Event]:
        """Those in force that concern any of these people, oldest first."""
        ids = {id_ for signer in signers for id_ in self.groups.get(signer, ())}
        return [event for event in self.joins if event.subject in ids] if ids else []


def pair_of(joining: Event) -> tuple[str, str]:
    """The id that was kept, and the other."""
    return joining.data["into"], joining.subject


def _joined_before(joins: Iterable[Event], time: float) -> dict[str, tuple[str, ...]]:
    return grouped(pair_of(event) for event in joins if event.time < time)


def grouped(links: Iterable[Sequence[str]]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, tuple[str, ...]] = {}
    for ids in links:
        group = tuple(dict.fromkeys(each for id_ in ids for each in groups.get(id_, (id_,))))
        groups.update(dict.fromkeys(group, group))
    return groups
