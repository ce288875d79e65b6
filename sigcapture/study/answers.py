"""Which of a person's answers on consent hold, whatever the stations' clocks said."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace

from sigcapture.model.event import SECONDS_A_DAY, Event, EventKind
from sigcapture.model.signer import Consent

CHOICES = "recorded", "shown_to_forgers", "shared"


class Answers:
    """An answer replaces only those that its station had seen. Of the rest, every no holds.

    An answer lists the person's earlier ones. Its ``turn`` (a copy of the study, and a count there)
    shows that it came after one under another id, should the two ids be joined.

    Only the refusals count of an answer that was given under a join that is now undone, and of an
    answer with a subject, which is a copy of the one with that id.
    """

    def __init__(
        self,
        events: Mapping[str, Iterable[Event]],
        joins: Iterable[Event],
        undone: Set[str],
        had_several_clocks: bool,
    ) -> None:
        """``events`` has the person's events by the id that they are stored under.

        ``had_several_clocks`` says that the study was run on more than one station under 0.2.0.
        """
        self._holder: dict[str, str] = {}
        answers = []
        for holder, stored in events.items():
            for event in stored:
                if event.kind == EventKind.CONSENT:
                    answers.append(event)
                    self._holder[event.id] = holder
        # Answers of 0.2.0 have only their times, and two stations' clocks may be hours apart.
        self._clock_error = SECONDS_A_DAY if had_several_clocks else 0
        self._is_joined_by_clock = all(join.seen is None for join in joins)
        unsure = {a.id for a in answers if a.subject or not undone.isdisjoint(a.seen or ())}
        unsure |= {answer.subject for answer in answers}
        self.last_turn = max((e.data["turn"][1] for e in answers if "turn" in e.data), default=0)
        sure = [answer for answer in answers if answer.id not in unsure]
        self.standing = [a for a in answers if not any(self._replaces(b, a) for b in sure)]
        self._granting = [answer for answer in self.standing if answer.id not in unsure]

    def consent(self, unasked: Consent) -> Consent:
        consent = unasked
        if self._granting:
            # Their own answer before an operator's, so that nobody can vouch for them again.
            last = max(self._granting, key=lambda e: (bool(e.data.get("text_version")), e.order))
            said = {name: value for name, value in last.data.items() if name != "turn"}
            consent = Consent(**said, time=last.time)
        for answer in self.standing:
            if refused := [c for c in CHOICES if getattr(consent, c) and not answer.data.get(c)]:
                consent = without(consent, refused)
        return consent

    def _replaces(self, later: Event, earlier: Event) -> bool:
        if later.seen is not None:
            (here, turn), (there, other) = (e.data.get("turn", ("", 0)) for e in (later, earlier))
            is_apart = self._holder[later.id] != self._holder[earlier.id]
            is_next = is_apart and here == there and turn > other
            return later.overrules(earlier) or earlier.subject in later.seen or is_next
        return (
            later.overrules(earlier)
            and later.time - earlier.time >= self._clock_error
            and (self._is_joined_by_clock or self._holder[later.id] == self._holder[earlier.id])
        )


def without(consent: Consent, choices: Iterable[str]) -> Consent:
    return replace(consent, **dict.fromkeys(choices, False))  # type: ignore[arg-type]
