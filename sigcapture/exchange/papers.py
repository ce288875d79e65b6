"""A release's own files, and ``labels.json``: what each signature is, whatever its format."""

import json

from sigcapture.formats.recording import Label
from sigcapture.model.signature import Signature
from sigcapture.model.signer import PRIVATE_COPY

LISTING, MANIFEST, DATASHEET = "labels.json", "manifest.sha256", "datasheet.md"

_MARK = '{"sigcapture_release": '


def as_private(corpus: str) -> str:
    return corpus if corpus.startswith(PRIVATE_COPY) else f"{PRIVATE_COPY} {corpus}"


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
