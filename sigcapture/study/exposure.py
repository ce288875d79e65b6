"""The most that each forger has seen of each target. No take is labelled lower than that."""

import hashlib
import math

import numpy as np

from sigcapture.model.event import Event, EventKind
from sigcapture.model.take import Kind, Level
from sigcapture.study.dossier import Dossier
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter
from sigcapture.training.levels import highest, rank


def seen_by(study: Study, forger: str, before: float = math.inf) -> dict[str, Level]:
    """By target. Whoever is not here has shown this forger nothing."""
    seen: dict[str, Level] = {}
    for event in study.dossier(forger).events_of(EventKind.SHOWN):
        if event.data["at"] < before:
            target = study.identities.person(event.subject)
            seen[target] = highest([Level(event.data["level"]), seen.get(target, Level.RANDOM)])
    return seen


def most_seen(study: Study, forger: str, target: str, before: float = math.inf) -> Level:
    return seen_by(study, forger, before).get(study.identities.person(target), Level.RANDOM)


def note_shown(study: StudyWriter, forger: str, target: str, level: Level, now: float) -> None:
    """Call it before showing. The event outlives a withdrawal, so it holds only the target's id."""
    with study.writing():
        study.require_consent(target, forger)
        if rank(level) > rank(most_seen(study, forger, target)):
            dossier = study.dossier(forger)
            event = dossier.next_event(EventKind.SHOWN, target, {"level": level, "at": now})
            study.append(dossier.id, events=[event])


def lowest_label(study: Study, owner: str, take: str) -> Level:
    """By the take as it was stored, since a relabel can hide who wrote it."""
    dossier = study.dossier(owner)
    stored = dossier.parts[dossier.part_of[take]].takes
    row = stored[stored["id"] == take.encode()][0]
    if (forger := study.find(row["author"].decode())) is None:
        return Level.RANDOM
    return most_seen(study, forger.id, dossier.id, float(row["recorded_at"]))


def raise_labels(study: StudyWriter) -> None:
    """After a merge or a join, which may reveal that a forger had seen more than was known."""
    with study.writing():
        people = study.dossiers
        shown = {target for forger in people for target in seen_by(study, forger)}
        for dossier in (people[target] for target in shown & people.keys()):
            imitations = dossier.takes[dossier.takes["kind"] != Kind.GENUINE.encode()]
            events = [event for row in imitations if (event := _raising(study, dossier, row))]
            if events and not dossier.damage:
                study.append(dossier.id, events=events)


def _raising(study: Study, dossier: Dossier, row: np.void) -> Event | None:
    take = row["id"].decode()
    if not row["level"]:
        return None
    lowest = lowest_label(study, dossier.id, take)
    if rank(Level(row["level"].decode())) >= rank(lowest):
        return None
    # The same event on every station, so that a second merge finds nothing new.
    earlier = [e.time for e in dossier.events_of(EventKind.RELABELLED) if e.subject == take]
    time = max([float(row["recorded_at"]), *earlier]) + 0.001
    id_ = hashlib.sha256(f"{take} {lowest} {time}".encode()).hexdigest()[:16]
    data = {"kind": row["kind"].decode(), "level": lowest}
    return Event(EventKind.RELABELLED, take, data, time, id_)
