"""Events of 0.2.0 do not say what their station had seen, but two copies that meet still show it.

What only one copy holds was made without knowledge of what only the other holds. A refusal or a
discard that would lose to such an event by its time alone is stated again, so that it stands.
"""

from collections.abc import Iterator
from dataclasses import replace

from sigcapture.model.event import Event, EventKind
from sigcapture.study.dossier import Dossier


def restated(ours: Dossier, theirs: Dossier) -> Iterator[tuple[str, Event]]:
    """Each event comes with the id whose files it belongs in."""
    own, known = ({event.id for event in dossier.events} for dossier in (ours, theirs))
    rivals = theirs.events_of(EventKind.CONSENT, EventKind.RESTORED)
    if not (news := [event for event in rivals if event.seen is None and event.id not in own]):
        return
    holder = {e.id: part.signer for part, summary in ours.parts.items() for e in summary.events}
    for event in (*ours.answers.standing, *ours.discards.values()):
        is_answer = event.kind == EventKind.CONSENT
        on_the_same = (
            each.kind == EventKind.CONSENT if is_answer else each.subject == event.subject
            for each in news
            if each.overrules(event)
        )
        if event.id not in known and any(on_the_same):
            again = replace(event, subject=event.subject or event.id, seen=frozenset())
            yield holder[event.id], again.derived(holder[event.id])
