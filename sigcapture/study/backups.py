"""The study's record of its backups, and how each is told from whatever else may lie at its path.

A backup carries a random mark: the subject of a PURGED event there and of a BACKED_UP one here.
Those that 0.2.0 made have none, so every copy that is begun now says that it is not one of them.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sigcapture.model.errors import StorageError
from sigcapture.model.event import Event, EventKind
from sigcapture.study.reader import Study, find_study, holds_a_study

_NEW_COPY = "new copy"


def new_mark() -> Event:
    return Event(EventKind.PURGED, secrets.token_hex(8), {"marks": "backup"})


def new_copy() -> Event:
    return Event(EventKind.PURGED, _NEW_COPY)


def marks_in(events: Iterable[Event]) -> list[str]:
    return [e.subject for e in events if e.kind == EventKind.PURGED and "marks" in e.data]


def is_reached(study: Study, record: Event) -> bool:
    """By every withdrawal."""
    return study.identities.gone <= set(record.data["withdrawn"])


def is_there(study: Study, record: Event) -> bool:
    try:
        require_backup(study, record)
    except StorageError:
        return False
    return True


def is_displaced(study: Study, record: Event) -> bool:
    """Whether some other study is in the backup's folder."""
    with suppress(StorageError):
        return holds_a_study(Path(record.data["folder"])) and not is_there(study, record)
    return False


def require_backup(study: Study, record: Event) -> None:
    """That the backup is in its folder now."""
    path = Path(record.data["folder"])
    if not holds_a_study(path):
        raise StorageError(f"{path}: the backup cannot be reached; connect its drive")
    events = find_study(path).read_header().events
    is_same_study = study.events_of(EventKind.CREATED)[0] in events
    is_new = any(event.subject == _NEW_COPY for event in events)
    is_same_copy = record.subject in marks_in(events) if record.subject else not is_new
    if not (is_same_study and is_same_copy):
        found = "another copy of the study" if is_same_study else "a different study"
        raise StorageError(
            f"{path}: the backup cannot be reached, since {found} is in its place; "
            "put the backup back there, or forget it if it was destroyed"
        )
