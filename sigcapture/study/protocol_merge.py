"""Two stations' changes to the protocol, brought together setting by setting."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from sigcapture.model.event import Event, EventKind
from sigcapture.study.protocols import parsed, stored_form


def merged_protocol(ours: Iterable[Event], theirs: Iterable[Event]) -> list[Event]:
    """The event that follows both copies' protocols, if each has changes that the other lacks.

    A change wins over those that its copy had seen. Where neither had seen the other's change to
    one setting, the longer value holds, and the event names the setting under ``clashed``.
    """
    sides = [
        sorted((e for e in events if e.kind == EventKind.PROTOCOL), key=lambda e: e.order)
        for events in (ours, theirs)
    ]
    known = [{event.id for event in side} for side in sides]
    if known[0] <= known[1] or known[1] <= known[0]:
        return []
    from sigcapture.study.protocol_file import validated

    events = {event.id: event for side in sides for event in side}
    settings, origins = [_settings(side[-1]) for side in sides], list(map(_origins, sides))
    clashed = {name for side in sides for name in side[-1].data.get("clashed", ())}
    winners: dict[str, int] = {}
    for name in settings[0]:
        is_news = [origins[side][name] not in known[1 - side] for side in (0, 1)]
        values = [json.dumps(side[name], sort_keys=True) for side in settings]
        ranks = [(is_news[s], len(values[s]), values[s], origins[s][name]) for s in (0, 1)]
        winners[name] = ranks.index(max(ranks))
        if is_news[0] == is_news[1] and values[0] != values[1]:
            clashed.add(name)
    # Translations belong to the text that they were made from.
    if settings[0]["consent"] != settings[1]["consent"]:
        chosen, text = winners["consent_in"], winners["consent"]
        if settings[chosen]["consent_in"] != settings[text]["consent_in"]:
            clashed.add("consent_in")
        winners["consent_in"] = text
    version, toml = stored_form(validated({n: settings[s][n] for n, s in winners.items()}))
    data = {
        "toml": toml,
        "from": {name: origins[side][name] for name, side in winners.items()},
        "clashed": sorted(clashed),
    }
    last = max(events.values(), key=lambda event: event.order)
    event = replace(
        last, subject=version, data=data, time=last.time + 0.001, seen=frozenset(events)
    )
    return [event.derived()]


def _settings(event: Event) -> Mapping[str, Any]:
    return parsed(event.data["toml"]).model_dump(mode="json")


def _origins(events: list[Event]) -> dict[str, str]:
    """For each setting, the event that gave it its value. After a merge, changes come in turn."""
    origins: dict[str, str] = {}
    before: Mapping[str, Any] = {}
    for event in events:
        now = _settings(event)
        changed = {
            name: event.id for name in now if name not in before or now[name] != before[name]
        }
        origins |= changed | event.data.get("from", {})
        before = now
    return origins
