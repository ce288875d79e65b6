"""The most that each forger has seen of each target. No take is labelled lower than that."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from sigcapture.model.arrays import Rows
from sigcapture.model.event import Event, EventKind
from sigcapture.model.take import Kind, Level
from sigcapture.storage import layout, rows
from sigcapture.study.dossier import Dossier, label_in_force
from sigcapture.study.reader import Study
from sigcapture.training.levels import highest, rank

if TYPE_CHECKING:
    from sigcapture.study.writer import StudyWriter

_SHORT_ID = 8
"""So many letters of a take's id name it in a showing, which may list hundreds."""


def seen_by(study: Study, forger: str, before: np.void | None = None) -> dict[str, Level]:
    """By target. Whoever is not here has shown this forger nothing.

    Given a take's row, it leaves out the showings that are known to have come after that take.
    """
    seen: dict[str, Level] = {}
    for event in study.dossier(forger).events_of(EventKind.SHOWN):
        if before is None or _may_precede(event, before):
            target = study.identities.person(event.subject)
            seen[target] = highest([Level(event.data["level"]), seen.get(target, Level.RANDOM)])
    return seen


def most_seen(study: Study, forger: str, target: str, before: np.void | None = None) -> Level:
    return seen_by(study, forger, before).get(study.identities.person(target), Level.RANDOM)


def note_shown(study: "StudyWriter", forger: str, target: str, level: Level, now: float) -> None:
    """Call it before showing. The event outlives a withdrawal, so it holds only ids."""
    with study.writing():
        study.require_consent(target, forger)
        if rank(level) > rank(most_seen(study, forger, target)):
            dossier = study.dossier(forger)
            seen = [event.id for event in study.identities.joins_of(target)]
            seen += _short_ids(_lower_takes(study, forger, target, level))
            event = dossier.next_event(EventKind.SHOWN, target, {"level": level, "at": now}, seen)
            study.append(dossier.id, events=[event])


def restated_showings(study: Study, other: Study) -> Iterator[tuple[str, Event]]:
    """Showings of 0.2.0, again with what they had seen, where ``other`` has takes they had not."""
    for forger in study.stored.values():
        showings = {e.id: e for e in forger.events_of(EventKind.SHOWN) if e.seen is None}
        if not (showings and (there := other.find(forger.id)) and study.find(forger.id)):
            continue
        ids = [id_.encode() for id_ in study.identities.ids_of(forger.id)]
        for id_ in showings.keys() - {event.id for event in there.events}:
            event = showings[id_]
            ours, theirs = (
                _stored_takes(copy.find(event.subject) or Dossier("")) for copy in (study, other)
            )
            if (np.isin(theirs["author"], ids) & ~np.isin(theirs["id"], ours["id"])).any():
                earlier = ours[ours["recorded_at"] <= event.data["at"]]
                seen = frozenset(_short_ids(earlier[earlier["author"] != earlier["owner"]]))
                yield forger.id, replace(event, seen=seen).derived(forger.id)


def lowest_label(study: Study, owner: str, take: str) -> Level:
    """By the take as it was stored, since a relabel can hide who wrote it."""
    dossier = study.dossier(owner)
    stored = dossier.parts[dossier.part_of[take]].takes
    row = stored[stored["id"] == take.encode()][0]
    if (forger := study.find(row["author"].decode())) is None:
        return Level.RANDOM
    return most_seen(study, forger.id, dossier.id, row)


def raise_labels(study: "StudyWriter") -> None:
    """After a merge, a join or its undoing, which change what a forger is known to have seen.

    Each label rises from the one that was stored or chosen, so a raise lapses with its cause.
    """
    with study.writing():
        shown = {target for forger in study.dossiers for target in seen_by(study, forger)}
        for dossier in study.dossiers.values():
            labels: dict[str, list[Event]] = defaultdict(list)
            for event in dossier.events_of(EventKind.RELABELLED):
                labels[event.subject].append(event)
            if dossier.damage or not (labels or dossier.id in shown):
                continue
            for part, summary in dossier.parts.items():
                due = (_raising(study, dossier, row, labels) for row in summary.takes)
                if events := list(filter(None, due)):
                    study.append(part.signer, events=events)


def _may_precede(showing: Event, take: np.void) -> bool:
    if showing.seen is None or np.isnan(take["recorded_at"]):
        return bool(showing.data["at"] < take["recorded_at"])
    return take["id"].decode()[:_SHORT_ID] not in showing.seen


def _lower_takes(study: Study, forger: str, target: str, level: Level) -> Rows:
    """All by the one or of the other, since either may turn out to have a second id."""
    takes = _stored_takes(*study.stored.values())
    by_forger, of_target = (
        np.isin(takes[column], [id_.encode() for id_ in study.identities.ids_of(signer)])
        for column, signer in (("author", forger), ("owner", target))
    )
    takes = takes[(by_forger | of_target) & (takes["author"] != takes["owner"])]
    as_high = [each.encode() for each in Level if rank(each) >= rank(level)]
    lower: Rows = takes[~np.isin(takes["level"], as_high) & ~np.isnan(takes["recorded_at"])]
    return lower


def _stored_takes(*dossiers: Dossier) -> Rows:
    return rows.join(layout.TAKES, (part.takes for d in dossiers for part in d.parts.values()))


def _short_ids(takes: Rows) -> list[str]:
    return [id_.decode()[:_SHORT_ID] for id_ in takes["id"].tolist()]


def _raising(
    study: Study, dossier: Dossier, row: np.void, labels: Mapping[str, list[Event]]
) -> Event | None:
    take = row["id"].decode()
    relabels = labels.get(take, [])
    stored = {"kind": row["kind"].decode(), "level": row["level"].decode()}
    by_hand = [e for e in relabels if e.id != _raising_id(take, e.data["level"], e.time)]
    chosen, current = (label_in_force(each) if each else stored for each in (by_hand, relabels))
    if chosen["kind"] == Kind.GENUINE or not chosen["level"]:
        return None
    level = highest([Level(chosen["level"]), lowest_label(study, dossier.id, take)])
    # A file that cannot be read may hold the cause.
    if level == current["level"] or (rank(level) < rank(Level(current["level"])) and study.damage):
        return None
    time = max([float(row["recorded_at"]), *(event.time for event in relabels)]) + 0.001
    data = {"kind": chosen["kind"], "level": level}
    return Event(EventKind.RELABELLED, take, data, time, _raising_id(take, level, time))


def _raising_id(take: str, level: str | None, time: float) -> str:
    """The same on every station, so that a second merge finds nothing new."""
    return hashlib.sha256(f"{take} {level} {time}".encode()).hexdigest()[:16]
