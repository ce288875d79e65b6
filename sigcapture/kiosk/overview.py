"""What the desk shows, gathered at one moment."""

from dataclasses import dataclass
from typing import NamedTuple

from sigcapture.kiosk.entries import Entry
from sigcapture.kiosk.members import Member
from sigcapture.kiosk.standing import Lock, Standing
from sigcapture.kiosk.store import Store

_FEWEST_REFUSALS = 4


class Signer(NamedTuple):
    member: Member
    standing: Standing

    @property
    def is_often_refused(self) -> bool:
        """More often than not: their signature has drifted, or somebody is trying their id."""
        return self.standing.refused >= max(_FEWEST_REFUSALS, self.standing.accepted)


@dataclass(frozen=True, slots=True)
class Overview:
    now: float
    signers: dict[str, Signer]
    """By ``who``."""
    recent: list[Entry]
    """The newest first."""
    locked: list[Signer]
    locked_strangers: int
    """Ids that are nobody's."""
    top_ups: list[Signer]
    """Of those who have been here lately, the latest first."""


def overview(store: Store) -> Overview:
    with store.vault.lock:
        ledger, members, now = store.ledger.copy(), store.members, store.clock()
    signers = {who: Signer(member, ledger.standing(who)) for who, member in members.items()}
    locked = [who for who, one in ledger.standings.items() if one.lock(now) is not Lock.NONE]
    known = [signers[who] for who in locked if who in signers]
    recent = list(reversed(ledger.recent))
    lately = [who for who in dict.fromkeys(entry.who for entry in recent) if who in signers]
    due = [signers[who] for who in lately if signers[who].standing.top_up_due(now)]
    return Overview(now, signers, recent, known, len(locked) - len(known), due)
