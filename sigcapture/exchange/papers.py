"""A release's own files, and ``labels.json``: what each signature is, whatever its format."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import Source
from sigcapture.model.device import Device, Input
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind, Level

LISTING, MANIFEST, DATASHEET = "labels.json", "manifest.sha256", "datasheet.md"

_MARK = '{"sigcapture_release": '
_MAX_BYTES = 400_000_000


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


def listing_entry(file: str, label: Label, signature: Signature) -> str:
    entry = {
        "file": file,
        "signer": label.writer,
        "kind": label.kind,
        "author": label.author or None,
        "level": label.level,
        "visit": label.visit,
        "day": label.day,
        "number": label.number,
        "device": signature.device.name if signature.device else None,
        "input": signature.input,
        "synthetic": signature.synthetic,
    }
    return json.dumps(entry, ensure_ascii=False)


def listing_text(release: str, entries: list[str], is_private: bool = False) -> bytes:
    head = f'{_MARK}{json.dumps(release)}, "private": {json.dumps(is_private)}'
    rows = ",\n".join(entries)
    return f'{head}, "signatures": [\n{rows}\n]}}\n'.encode()


def read_listing(source: Source) -> Mapping[str, Listed]:
    """By each file's path below the listing's folder. Empty if it is some other program's."""
    try:
        if b'"sigcapture_release"' not in source.head():
            return {}
        source.check_size(_MAX_BYTES)
        with source.opened() as file:
            content = json.loads(file.read(source.size))
        corpus = str(content["sigcapture_release"])
        return {
            str(entry["file"]): Listed(
                Label(
                    corpus,
                    str(entry["signer"]),
                    Kind(entry["kind"]),
                    _small(entry["visit"]),
                    _small(entry["number"]),
                    Level(entry["level"]) if entry["level"] else None,
                    str(entry["author"] or ""),
                    day=None if entry["day"] is None else _small(entry["day"]),
                ),
                Input(entry["input"]),
                str(entry["device"] or ""),
                bool(entry["synthetic"]),
            )
            for entry in content["signatures"]
        }
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("damaged, so the labels are unknown") from error


def _small(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 2**31:
        raise ValueError(value)
    return value
