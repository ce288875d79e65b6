"""The audit trail as a CSV file."""

import csv
import io
from datetime import datetime
from pathlib import Path

from sigcapture.kiosk.entries import Act
from sigcapture.kiosk.store import Store
from sigcapture.model.progress import Progress, no_progress
from sigcapture.storage.outputs import keep_off_stores, write_output

_SHOWN = ("outcome", "cause", "score", "lock")
_FORMULA_STARTS = tuple("=+-@\t\r")


def export_trail(store: Store, path: Path, progress: Progress = no_progress) -> int:
    """Returns the number of entries. The file is not encrypted, and names current members."""
    keep_off_stores(path)
    store.vault.record(Act.EXPORTED)
    text = io.TextIOWrapper(data := io.BytesIO(), "utf-8-sig", newline="")
    table = csv.writer(text)
    table.writerow(["entry", "time", "action", "signer", "id", "name", *_SHOWN, "details"])
    with store.vault.snapshot() as contents:
        for entry in contents.entries():
            progress(entry.number, contents.ledger.count)
            # After an erasure the id may have been given to somebody else.
            is_current = entry.number > contents.ledger.erased.get(entry.who, 0)
            member = store.members.get(entry.who) if is_current else None
            when = datetime.fromtimestamp(entry.time).astimezone().isoformat(timespec="seconds")
            person = map(_as_text, (member.id, member.name) if member else ("", ""))
            signer = entry.who and f"#{entry.who[:8]}"
            details = "; ".join(f"{k}: {v}" for k, v in entry.facts.items() if k not in _SHOWN)
            shown = map(entry.facts.get, _SHOWN)
            table.writerow([entry.number, when, entry.act, signer, *person, *shown, details])
    text.flush()
    write_output(path, data.getvalue())
    return contents.ledger.count


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
