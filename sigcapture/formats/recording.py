"""What a reader finds in a file."""

from dataclasses import dataclass

from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind, Level


@dataclass(frozen=True, slots=True)
class Label:
    """Whose signature a file holds, as its corpus says."""

    corpus: str
    writer: str
    kind: Kind
    visit: int
    number: int
    level: Level | None = None


@dataclass(frozen=True, slots=True)
class Recording:
    signature: Signature
    label: Label | None = None
