"""Records of releases and backups that a study's own disk could not take.

Withdrawals depend on them, so they wait in the user's data folder. Each is a small ``study.h5``:
put into the study's folder on any computer, it is merged in like a conflicted copy.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sigcapture.model.errors import SaveError, StorageError, cause_of
from sigcapture.model.event import LOCAL_KINDS, Event, EventKind
from sigcapture.model.folders import data_folder
from sigcapture.storage import durable
from sigcapture.storage.folder import Header, read_header, write_header
from sigcapture.storage.staging import clear_abandoned
from sigcapture.study.reader import Study, news
from sigcapture.study.station import place_id

if TYPE_CHECKING:
    from sigcapture.study.writer import StudyWriter


def set_aside_folder(study: Study) -> Path:
    """For this copy of the study. Those of its other copies lie beside it."""
    name = hashlib.sha256(study.id.encode()).hexdigest()[:16]
    return data_folder() / "unrecorded" / name / place_id(study.path)


def try_to_record(study: Study, event: Event, replacing: Iterable[Event] = ()) -> str:
    """Returns why the study could not take it, or nothing if it did."""
    try:
        study.record(event, replacing=replacing)
    except SaveError as error:
        cause = error.__cause__
        return cause_of(cause) if isinstance(cause, OSError) else "it cannot be written to"
    return ""


def set_aside(study: Study, event: Event, places: Iterable[Path]) -> Path | None:
    """Writes the record as the first of these files that can be written."""
    for path in places:
        with suppress(SaveError):
            durable.make_private_folder(path.parent)
            write_header(path, Header((*study.events_of(EventKind.CREATED), event), {}))
            return path
    return None


def take_in_set_aside(study: "StudyWriter") -> None:
    """Releases also from other copies' records, since the study may have left its full disk."""
    own = set_aside_folder(study)
    if not os.access(own.parent, os.R_OK):
        return
    clear_abandoned(own)
    for path in sorted(own.parent.glob("*/*.h5")):
        with suppress(StorageError):
            events = read_header(path).events
            wanted = [e for e in events if path.parent == own or e.kind not in LOCAL_KINDS]
            study.record(*news(study.events, wanted))
            if path.parent == own:
                durable.remove_file(path)
