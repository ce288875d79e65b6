"""Whose each signature is: as its file says, or as the user does."""

import unicodedata
from dataclasses import replace

from sigcapture.exchange.importing.finding import Found
from sigcapture.exchange.importing.stand_ins import stand_in_label
from sigcapture.exchange.papers import as_private
from sigcapture.formats.labels import NamePattern, kind_named_in
from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import absolute
from sigcapture.model.errors import InputError
from sigcapture.model.signer import PRIVATE_COPY
from sigcapture.model.take import Kind, samples_digest

UNNAMED = "Unnamed"
_NO_WRITER = "nothing says whose it is, so it has a signer to itself; see --writer and --names"
_OVERRULED = "labelled as not genuine, but taken as genuine because of --writer or --names"
_NAMED_FORGERY = (
    "its name or its folder's speaks of forgery, but it was taken as genuine; see {kind} in --names"
)
_LONGEST_NAME = 100


class Labeller:
    def __init__(self, corpus: str | None, writer: str | None, names: str | None) -> None:
        if writer and names:
            raise InputError("--writer and --names cannot both say whose the files are")
        self._corpus, self._writer = corpus, writer
        self._pattern = NamePattern(names) if names else None
        self._spellings: dict[tuple[str, str], str] = {}

    def label(self, found: Found, recording: Recording, place: int) -> tuple[Label, list[str]]:
        """With what the user should know of it. ``place`` counts the file's signatures from 0."""
        own = recording.label or Label("", "")
        label = self._whose(found, recording, place)
        if not own.writer:
            # A table that names nobody may still say what each signature is.
            kind = label.kind if own.kind == Kind.GENUINE else own.kind
            label = replace(label, kind=kind, visit=label.visit or own.visit, level=own.level)
            label = replace(label, day=own.day, author=own.author, caveat=own.caveat)
        corpus = self._corpus or label.corpus or self._origin(found) or "Files"
        if own.corpus.startswith(PRIVATE_COPY):
            corpus = as_private(corpus)  # No option takes that mark away.
        if max(len(corpus), len(label.writer), len(label.author)) > _LONGEST_NAME:
            raise InputError(f"a label is past the limit of {_LONGEST_NAME} characters")
        label = replace(label, corpus=spelt(corpus), writer=spelt(label.writer))
        label = replace(label, author=spelt(label.author))
        first = self._spellings.setdefault((corpus, label.writer.casefold()), label.writer)
        said = {
            _NO_WRITER: not (own.writer or self._writer or self._pattern),
            _OVERRULED: label.kind == Kind.GENUINE != own.kind,
            f"{first} and {label.writer} were taken as two people": first != label.writer,
            _NAMED_FORGERY: label.kind == Kind.GENUINE
            and not own.writer
            and _is_named_a_forgery(found),
            label.caveat: bool(label.caveat),
        }
        return label, [notice for notice, applies in said.items() if applies]

    def _whose(self, found: Found, recording: Recording, place: int) -> Label:
        if self._writer:
            return Label("Files", self._writer)
        if self._pattern:
            label = self._pattern.label(absolute(found.source.path).parts)
            return replace(label, name=f"{label.name} #{place + 1}") if place else label
        if recording.label and recording.label.writer:
            return recording.label
        return Label(UNNAMED, stand_in_label(samples_digest(recording.signature)))

    def _origin(self, found: Found) -> str:
        is_one_of_many = found.was_named and (self._pattern or found.source.suffix == ".svc")
        origin = absolute(found.root.parent if is_one_of_many else found.root)
        # Whole for a folder, or "wave.1" and "wave.2" would be one corpus.
        return origin.name if origin.is_dir() else origin.stem


def _is_named_a_forgery(found: Found) -> bool:
    path = found.source.path
    return kind_named_in(f"{path.parent.name} {path.stem}") == Kind.FORGERY


def spelt(label: str) -> str:
    """One spelling, whether an accent was stored with its letter or, as on a Mac, after it."""
    return unicodedata.normalize("NFC", storable(label))


def storable(name: str) -> str:
    """A file's name need not be valid text. Names that differ stay different."""
    return name.encode(errors="backslashreplace").decode()
