"""The people whom a kiosk knows."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from typing import Any

from sigcapture.model.errors import InputError

LONGEST_ID = 40
LONGEST_NAME = 200
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?")


def plain_id(typed: str) -> str:
    """Letters and digits alone, in capitals: a badge reader frames an id with punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


@dataclass(frozen=True, slots=True, repr=False)
class Member:
    id: str
    name: str = ""
    expires: date | None = None
    """The last day on which they are let in."""
    suspended: bool = False
    language: str = ""
    """A code such as "es" or "pt-BR"; empty for the kiosk's own."""

    def __post_init__(self) -> None:
        if not (plain_id(self.id) and self.id.isascii() and self.id.isprintable()):
            raise InputError("an id needs digits or letters from A to Z, as on the keypad")
        if len(self.id) > LONGEST_ID or len(self.name) > LONGEST_NAME:
            raise InputError(f"an id has at most {LONGEST_ID} characters, a name {LONGEST_NAME}")
        if self.language and not _LANGUAGE.fullmatch(self.language):
            raise InputError(f"{self.language[:20]!r} is not a language code such as es or pt-BR")

    def has_expired(self, now: float) -> bool:
        return self.expires is not None and date.fromtimestamp(now) > self.expires

    def plain(self) -> list[Any]:
        expires = self.expires and self.expires.isoformat()
        return [self.id, self.name, expires, self.suspended, self.language]

    @staticmethod
    def from_plain(fields: list[Any]) -> "Member":
        id_, name, expires, *rest = fields
        return Member(id_, name, expires and date.fromisoformat(expires), *rest)
