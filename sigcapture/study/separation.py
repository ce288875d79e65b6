"""Undoing a join. Each id's files stay its own throughout, so nothing has to be moved back.

But nobody knows which of the two answered, signed or was shown meanwhile. Whatever is made under a
join names it. Each copy of the study settles what it holds of that, with events that are the same
everywhere.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from sigcapture.model.errors import InputError, StorageError
from sigcapture.model.event import Event, EventKind, event_after
from sigcapture.study.dossier import RULINGS, Dossier
from sigcapture.study.exposure import raise_labels
from sigcapture.study.identities import Identities, grouped, pair_of
from sigcapture.study.reader import Study

if TYPE_CHECKING:
    from sigcapture.study.writer import StudyWriter

_REASON = "made while {} were joined; restore it if the ids on it are right"


def joins_of(study: Study, signer: str) -> list[Event]:
    """Newest first. Each joined its ``subject`` to ``data["into"]``."""
    return study.identities.joins_of(signer)[::-1]


def written_since(study: Study, joining: Event) -> int:
    """Takes by or of the person, which an undoing cannot share out."""
    ids = set(study.identities.ids_of(joining.subject))
    return sum(
        take not in dossier.discarded and _was_under(joining, joins, time)
        for dossier in study.stored.values()
        for take, _, joins, time in _takes_with(study, dossier, ids)
    )


def undo_join(study: "StudyWriter", joining: Event) -> None:
    """Each id has its own takes, details and consent again."""
    with study.writing():
        person, pair = study.dossier(joining.subject), set(pair_of(joining))
        # Another station may have joined the same two.
        same = [event.id for event in joins_of(study, person.id) if set(pair_of(event)) == pair]
        if not same:
            raise InputError(f"{' and '.join(sorted(pair))} are no longer joined")
        for error in study.damage:
            # It may hold what one of them answered or signed meanwhile.
            raise type(error)(f"the join stays, since {error}")
        undoing = event_after(study.events, EventKind.JOINED, joining.subject, {"undoes": same})
        record_with_undoings(study, [undoing])
        raise_labels(study)


def record_with_undoings(
    study: "StudyWriter", events: Sequence[Event], also_held: Iterable[Event] = ()
) -> None:
    """For events about the study, any of which may undo a join that holds in this copy.

    ``also_held`` are joins that held in a conflicted copy of ``study.h5``.
    """
    with study.writing():
        everything = {event.id: event for event in (*events, *study.events)}.values()
        in_order = sorted(everything, key=lambda event: event.order)
        parting = _Parting(study, in_order, [*study.identities.joins, *also_held])
        stored, due = study.stored, defaultdict(list)
        for dossier in stored.values() if parting.ids else ():
            for signer, event in (*parting.copies(dossier), *parting.discards(dossier)):
                due[signer].append(event)
        # First, so that a crash in between leaves nobody with more than they agreed to.
        for signer in due.keys() & stored.keys():
            if not stored[signer].damage:
                study.append(signer, events=due[signer])
        study.record(*events, *parting.releases())


class _Parting:
    def __init__(self, study: Study, events: Sequence[Event], held: Iterable[Event]) -> None:
        made = [e for e in events if e.kind == EventKind.JOINED and "into" in e.data]
        lasting = {event.id for event in Identities.of(events).joins}
        groups = grouped(map(pair_of, made))
        self.ids = {id_ for e in made if e.id not in lasting for id_ in groups[e.subject]}
        """Of everyone whom an undoing concerns."""
        self._study, self._stored = study, study.stored
        self._held = {event.id for event in held}
        self._joins = [event for event in made if event.subject in self.ids]
        self._after = Identities(grouped(pair_of(e) for e in self._joins if e.id in lasting))

    def copies(self, dossier: Dossier) -> Iterator[tuple[str, Event]]:
        """An answer or a showing may have been either's, so each gets it."""
        for event in dossier.events_of(EventKind.CONSENT):
            for signer in self._meant(dossier.id, event.seen, event.time):
                yield signer, replace(event, subject=event.subject or event.id).derived(signer)
        for event in dossier.events_of(EventKind.SHOWN):
            for forger in self._meant(dossier.id, event.seen, event.time) or [dossier.id]:
                for target in self._meant(event.subject, event.seen, event.time) or [event.subject]:
                    known = self._stored.get(forger, dossier).events_of(EventKind.SHOWN)
                    if not any((e.subject, e.data) == (target, event.data) for e in known):
                        yield forger, replace(event, subject=target).derived(forger)

    def discards(self, dossier: Dossier) -> Iterator[tuple[str, Event]]:
        """Or one's signature could be shown and shared under the other's consent."""
        for take, author, joins, time in _takes_with(self._study, dossier, self.ids):
            ids = sorted({*self._meant(dossier.id, joins, time), *self._meant(author, joins, time)})
            rulings = [event for event in dossier.events_of(*RULINGS) if event.subject == take]
            if set(ids) <= {id_ for event in rulings for id_ in event.data.get("ids", ())}:
                continue
            reason = dossier.discarded.get(take) or _REASON.format(" and ".join(ids))
            redo = take in dossier.to_redo or take not in dossier.discarded
            data: Mapping[str, Any] = {"reason": reason, "redo": redo, "ids": ids}
            # Not now, or it would differ from the one that another station has already restored.
            last = max((event.time for event in rulings), default=0)
            event = Event(EventKind.DISCARDED, take, data, last + 0.001)
            yield dossier.id, event.derived(dossier.id)

    def releases(self) -> Iterator[Event]:
        """They hold both under one id, so a withdrawal of either must name them."""
        events = self._study.events_of(EventKind.RELEASED) if self.ids else []
        named = {(event.data["name"], id_) for event in events for id_ in event.data["known_as"]}
        for event in events:
            known = event.data["known_as"]
            others = {
                other: known[signer]
                for signer in sorted(self.ids & known.keys())
                for other in self._meant(signer, event.seen, event.time)
                if (event.data["name"], other) not in named
            }
            if others:
                yield replace(event, data={**event.data, "known_as": others}).derived()

    def _meant(self, signer: str, seen: Collection[str] | None, time: float) -> list[str]:
        """The ids that this one stood for then, if they are now more than one person's."""
        if signer not in self.ids:
            return []
        # A time says nothing about a join that was already undone in this copy.
        times = {event.id: time if event.id in self._held else math.nan for event in self._joins}
        joins = (event for event in self._joins if _was_under(event, seen, times[event.id]))
        ids = grouped(map(pair_of, joins)).get(signer, ())
        return sorted(ids) if len(set(map(self._after.person, ids))) > 1 else []


def _was_under(joining: Event, seen: Collection[str] | None, time: float) -> bool:
    """What 0.2.0 made under a join does not name it, so there the times must do."""
    return joining.id in (seen or ()) or (joining.seen is None and joining.time < time)


def _takes_with(
    study: Study, dossier: Dossier, ids: Set[str]
) -> Iterator[tuple[str, str, list[str], float]]:
    """The id, author, joins and time of each take by or of one of ``ids``."""
    authors, done = [id_.encode() for id_ in ids], set()
    for part, summary in dossier.parts.items():
        wanted = np.isin(summary.takes["author"], authors) | (dossier.id in ids)
        if not (wanted & ~np.isnan(summary.takes["recorded_at"])).any():
            continue
        # A damaged file is reported elsewhere, and settled once it is restored.
        with suppress(StorageError):
            bundle = study.folder.read(part)
            for id_, author, time in summary.takes[wanted][
                ["id", "author", "recorded_at"]
            ].tolist():
                if id_ not in done:
                    done.add(id_)
                    joins = bundle.provenance(id_).get("joins", [])
                    yield id_.decode(), author.decode(), joins, time
