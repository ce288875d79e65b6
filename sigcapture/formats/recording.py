"""What a reader finds in a file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath

from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind, Level


class NotASignatureError(InputError):
    """The file is something else altogether. In a folder, it is passed over."""


@dataclass(frozen=True, slots=True)
class Label:
    """Whose signature a recording is, as its corpus says."""

    corpus: str
    """Empty where nothing names the corpus."""
    writer: str
    """Empty where a table says what each signature is, but not whose."""
    kind: Kind = Kind.GENUINE
    visit: int = 0
    number: int = 0
    level: Level | None = None
    author: str = ""
    """The forger, as a writer of the same corpus."""
    name: str = ""
    """Tells it from the writer's other signatures, where kind, visit and number do not."""
    day: int | None = None
    """Since its author's first visit."""
    caveat: str = ""
    """What whoever imports it under this label should know."""

    @property
    def place(self) -> str:
        """One writer has one signature in each place. Empty if the corpus gives it none."""
        return self.name or (f"{self.kind} {self.visit} {self.number}" if self.number else "")


@dataclass(frozen=True, slots=True)
class Recording:
    signature: Signature
    label: Label | None = None
    notices: tuple[str, ...] = ()
    """What the file left open and how it was read, or what was odd about it."""
    y_assumed: bool = False
    """Nothing in the file or its format says which way up it is."""

    def noting(self, notices: tuple[str, ...]) -> "Recording":
        return replace(self, notices=(*notices, *self.notices))


class Notices(dict[str, tuple[str, int]]):
    """For each notice, the first file that it is about, and how many signatures in all."""

    def add(self, file: PurePath | str, notices: Iterable[str]) -> None:
        for notice in notices:
            first, count = self.get(notice, (str(file), 0))
            self[notice] = first, count + 1

    def lines(self) -> list[str]:
        return [
            f"{first}{f' and {count - 1:,} more' if count > 1 else ''}: {notice}"
            for notice, (first, count) in self.items()
        ]
