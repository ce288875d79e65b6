"""What the audit trail records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Act(StrEnum):
    CREATED = "created"
    STARTED = "started"
    LEFT = "left"
    ATTEMPT = "attempt"
    TURNED_AWAY = "turned away"
    """An id was entered while it was locked."""
    OUT_OF_SERVICE = "out of service"
    PANEL_OPENED = "panel opened"
    ADDED = "added"
    EDITED = "edited"
    IMPORTED = "imported"
    ENROLLED = "enrolled"
    TOPPED_UP = "topped up"
    UNLOCKED = "unlocked"
    ADMITTED = "admitted"
    ERASED = "erased"
    VIEWED = "viewed"
    SETTINGS = "settings changed"
    PASSPHRASE = "passphrase changed"
    RECOVERY_CODE = "recovery code changed"
    KEY_KEPT = "key left in keyring"
    KEY_FORGOTTEN = "key removed from keyring"
    EXPIRED = "old attempts removed"
    BACKED_UP = "backed up"
    RESTORED = "restored"
    EXPORTED = "trail exported"


class Outcome(StrEnum):
    """All that a signer is ever told."""

    ACCEPTED = "accepted"
    SIGN_AGAIN = "sign_again"
    SEE_STAFF = "see_staff"
    OUT_OF_SERVICE = "out_of_service"
    ADMITTED = "admitted"
    """By an operator, on other identification."""


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    time: float
    act: Act
    who: str = ""
    """The keyed hash of an id. The trail holds no id and no name, so erasing need not change it."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, str | None] = field(default_factory=dict)
    """The digest of each file that this wrote, and None for each that it removed."""

    def plain(self) -> list[Any]:
        return [self.number, self.time, self.act, self.who, self.facts, self.files]

    @staticmethod
    def from_plain(fields: list[Any]) -> "Entry":
        number, time, act, *rest = fields
        return Entry(number, time, Act(act), *rest)
