"""Which ids are one person, and which people have withdrawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from sigcapture.model.event import Event, EventKind


@dataclass(frozen=True)
class Identities:
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each id that was joined with another: all of that person's ids, the one in use first."""
    withdrawn: frozenset[str] = frozenset()

    @classmethod
    def of(cls, events: Sequence[Event]) -> Self:
        """From events in their order, so that every station comes to the same answer."""
        groups: dict[str, tuple[str, ...]] = {}
        for event in events:
            if event.kind == EventKind.JOINED:
                ids = (event.data["into"], event.subject)
                group = tuple(
                    dict.fromkeys(each for id_ in ids for each in groups.get(id_, (id_,)))
                )
                groups.update(dict.fromkeys(group, group))
        left = [event.subject for event in events if event.kind == EventKind.WITHDRAWN]
        return cls(groups, frozenset(each for id_ in left for each in groups.get(id_, (id_,))))

    def ids_of(self, signer: str) -> tuple[str, ...]:
        return self.groups.get(signer, (signer,))

    def person(self, signer: str) -> str:
        return self.ids_of(signer)[0]
