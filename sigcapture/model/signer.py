"""A person in a study, known by a random id."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

# Crockford's alphabet: nothing that can be misread when it is copied from a card.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
SIGNER_ID = re.compile(f"[{_ALPHABET}]{{5}}-[{_ALPHABET}]{{5}}")

DEMOGRAPHICS = {
    "age band": ("under 18", "18-24", "25-34", "35-44", "45-54", "55-64", "65 or over"),
    "sex": ("female", "male", "other"),
    "handedness": ("right", "left", "either"),
    "script": ("Latin", "Arabic", "Chinese", "Cyrillic", "Devanagari", "Japanese", "other"),
}
"""The optional details that every study offers besides the name, with their choices."""

PRIVATE_COPY = "Private copy"
"""Begins the name of the corpus in an export that may have people who refused sharing."""


def new_signer_id() -> str:
    """50 random bits, so that stations need not agree on anything."""
    return signer_id_from(secrets.token_bytes(16))


def signer_id_from(seed: bytes) -> str:
    letters = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in hashlib.sha256(seed).digest())
    return f"{letters[:5]}-{letters[5:10]}"


class Alias(NamedTuple):
    """What the corpus that a signer came from calls them."""

    corpus: str
    writer: str


@dataclass(frozen=True, slots=True)
class Consent:
    """Three separate choices. Nothing is agreed to until the person says so."""

    recorded: bool = False
    shown_to_forgers: bool = False
    shared: bool = False
    text_version: str = ""
    """Of the text that they read; empty where the operator vouched for an imported signer."""
    language: str = ""
    """Of that text, if it was one of the protocol's translations."""
    time: float | None = None

    def allows_recording_under(self, text_version: str) -> bool:
        return self.recorded and self.text_version == text_version


@dataclass(frozen=True, slots=True)
class Signer:
    id: str
    aliases: tuple[Alias, ...] = ()
    """Only imported signers have any."""
    consent: Consent = Consent()
    details: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Personal: never for a file name, a log or an export."""

    @property
    def label(self) -> str:
        """What to call them on screen and in reports. Never a personal detail."""
        return " ".join(self.aliases[0]) if self.aliases else self.id
