"""A person in a study, known by a random id."""

import re
import secrets
from dataclasses import dataclass
from typing import NamedTuple

# Crockford's alphabet: nothing that can be misread when it is copied from a card.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
SIGNER_ID = re.compile(f"[{_ALPHABET}]{{5}}-[{_ALPHABET}]{{5}}")


def new_signer_id() -> str:
    """50 random bits, so that stations need not agree on anything."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(2))


class Alias(NamedTuple):
    """What the corpus that a signer came from calls them."""

    corpus: str
    writer: str


@dataclass(frozen=True, slots=True)
class Signer:
    id: str
    aliases: tuple[Alias, ...] = ()

    @property
    def label(self) -> str:
        """What to call them on screen and in reports. Never a personal detail."""
        return " ".join(self.aliases[0]) if self.aliases else self.id
