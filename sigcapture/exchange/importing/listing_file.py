"""Reading a release's ``labels.json``, which its recipient may have edited and saved again."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from sigcapture.exchange.papers import MANIFEST, as_private
from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.tables.cells import NO, YES, folded
from sigcapture.model.device import Device, Input
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind, Level

_RELEASE = "sigcapture_release"
_MAX_BYTES = 400_000_000

_Word = TypeVar("_Word", Kind, Level, Input)


class Listed(NamedTuple):
    label: Label
    input: Input
    device: str
    synthetic: bool

    def applied_to(self, recording: Recording) -> Recording:
        signature = replace(
            recording.signature,
            input=self.input,
            device=Device(self.device) if self.device else None,
            synthetic=self.synthetic,
        )
        return replace(recording, signature=signature, label=self.label)


def read_listing(source: Source) -> Mapping[str, Listed]:
    """By each file's path below the listing's folder. Empty if it is some other program's."""
    if not _is_ours(source):
        return {}
    try:
        content = json.loads(source.text(_MAX_BYTES))
        corpus = " ".join(_text(content, _RELEASE).split())
        if folded(str(content.get("private"))) in YES:
            corpus = as_private(corpus)
        if not isinstance(entries := content.get("signatures"), list):
            raise InputError("it has no list of signatures")
        return dict(_entry(corpus, number, each) for number, each in enumerate(entries, 1))
    except json.JSONDecodeError as error:
        raise InputError(f"damaged: line {error.lineno} is not valid JSON") from error
    except InputError as error:
        raise type(error)(f"damaged: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError("damaged: not JSON that can be read") from error


def _is_ours(source: Source) -> bool:
    """Also once it is emptied, sorted or saved as UTF-16, or forgeries would pass for genuine."""
    head = source.head().replace(b"\0", b"")
    has_entries = all(key in head for key in (b'"signatures"', b'"signer"', b'"synthetic"'))
    return _RELEASE.encode() in head or has_entries or source.beside(MANIFEST) is not None


def _entry(corpus: str, number: int, entry: Any) -> tuple[str, Listed]:
    try:
        label = Label(
            corpus,
            _text(entry, "signer"),
            _word(entry, "kind", Kind),
            _small(entry, "visit"),
            _small(entry, "number"),
            _word(entry, "level", Level) if entry.get("level") else None,
            _text(entry, "author") if entry.get("author") else "",
            day=None if entry.get("day") is None else _small(entry, "day"),
        )
        if (synthetic := folded(_text(entry, "synthetic"))) not in YES | NO:
            raise InputError(f"synthetic is {synthetic[:20]!r}, which is neither true nor false")
        device = _text(entry, "device") if entry.get("device") else ""
        listed = Listed(label, _word(entry, "input", Input), device, synthetic in YES)
        return _text(entry, "file").replace("\\", "/"), listed
    except InputError as error:
        raise InputError(f"signature {number}: {error}") from None


def _text(entry: Any, key: str) -> str:
    value = entry.get(key) if isinstance(entry, dict) else None
    if not isinstance(value, str | int | float) or not (text := str(value).strip()):
        raise InputError(f"{key} is missing")
    return text


def _word(entry: Any, key: str, words: type[_Word]) -> _Word:
    try:
        return words(folded(text := _text(entry, key)))
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{key} is {text[:20]!r}, which is none of {', '.join(words)}") from None


def _small(entry: Any, key: str) -> int:
    text = _text(entry, key).removesuffix(".0")
    if not text.isdecimal() or len(text) > 9:
        raise InputError(f"{key} is {text[:20]!r}, which is no whole number")
    return int(text)
