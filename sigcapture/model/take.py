"""A signature with the facts of its making."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature


class Kind(StrEnum):
    GENUINE = "genuine"
    FORGERY = "forgery"
    PRACTICE = "practice"


class Level(StrEnum):
    """What a forger was given, from least to most."""

    RANDOM = "random"
    BLIND = "blind"
    STATIC_TRAINED = "static-trained"
    STATIC_BLUEPRINT = "static-blueprint"
    DYNAMIC_TRAINED = "dynamic-trained"
    DYNAMIC_BLUEPRINT = "dynamic-blueprint"
    REGAINED = "regained"
    """A movement that software recovered from a picture of the signature."""


@dataclass(frozen=True, eq=False)
class Take:
    """Takes never change; what is later said of one is an Event."""

    signature: Signature
    owner: str
    """The signer whose signature this claims to be."""
    kind: Kind = Kind.GENUINE
    author: str | None = None
    """The signer who held the pen, if known."""
    level: Level | None = None
    visit: int = 0
    """The author's visit, from 1; 0 if unknown."""
    step: int = 0
    """The step of that visit, from 1; 0 outside a protocol."""
    number: int = 0
    """The place in that step, or the number that a corpus gave it (SVC2004: 1-40)."""
    protocol: str = ""
    """The version of the protocol that called for it."""
    station: str = ""
    recorded_at: float | None = None
    """Seconds since 1970, UTC."""
    provenance: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON data on where it came from."""

    def __post_init__(self) -> None:
        if self.kind == Kind.GENUINE:
            if self.author not in (None, self.owner):
                raise InputError("a genuine signature is written by its owner")
            object.__setattr__(self, "author", self.owner)

    @cached_property
    def id(self) -> str:
        """A hash of the raw samples and the owner, so the same take is never stored twice."""
        return take_id(samples_digest(self.signature), self.owner)

    def as_now_labelled(
        self, stored_id: str, owner: str, author: str | None, kind: Kind, level: Level | None
    ) -> "Take":
        """The same take under the same id, after relabels and joins of signers."""
        take = replace(self, owner=owner, author=author, kind=kind, level=level)
        take.__dict__["id"] = stored_id
        return take


def samples_digest(signature: Signature) -> bytes:
    """Identifies a recording whoever owns it, and whatever calibration or repair makes of it."""
    raw = signature.raw
    digest = hashlib.sha256(signature.contact.tobytes())
    for column in (raw.t, raw.x, raw.y):
        if column is not None:
            digest.update(column.astype("<f8", copy=False).tobytes())
    return digest.digest()


def take_id(samples: bytes, owner: str) -> str:
    return hashlib.sha256(samples + owner.encode()).hexdigest()[:24]
