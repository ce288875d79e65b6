"""Reads every byte that a study depends on."""

from dataclasses import dataclass
from pathlib import Path

from sigcapture.model.errors import DamagedFileError, StorageError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.study.reader import Study
from sigcapture.study.withdrawal_record import parts_with


@dataclass(frozen=True)
class Checkup:
    files: int
    takes: int
    problems: list[StorageError]


def check(study: Study, progress: Progress = no_progress) -> Checkup:
    """Verifies every checksum, and that each take's samples still give its id.

    A file that is not one of the study's own, or holds someone who has withdrawn, is a problem too.
    """
    parts = [part for dossier in study.dossiers.values() for part in dossier.parts]
    unsettled = _unsettled_files(study)
    strays = [StorageError(line) for line in (*unsettled.values(), *unknown_files(study))]
    problems, takes = study.damage, set()
    own = sum(study.folder.path_of(part) not in unsettled for part in parts)
    files = 1 + own + len(problems) + len(strays)
    for done, part in enumerate(parts):
        progress(done, len(parts))
        try:
            bundle = study.folder.read(part)
            for position, stored in enumerate(bundle.index["id"].tolist()):
                if bundle.take(position).id != stored.decode():
                    path = study.folder.path_of(part)
                    raise DamagedFileError(f"{path}: take {stored.decode()} has been altered")
            takes.update(bundle.index["id"].tolist())
        except StorageError as error:
            problems.append(error)
            files += study.folder.path_of(part) in unsettled
    return Checkup(files, len(takes), problems + strays)


def unknown_files(study: Study) -> list[str]:
    return [
        f"{path}: not one of the study's files, so no withdrawal or backup reaches it; "
        "move it out of the study, or delete it"
        for path in study.strays.unknown
    ]


def _unsettled_files(study: Study) -> dict[Path, str]:
    """What the next writer has to do, by file."""
    path_of, known = study.folder.path_of, study.identities
    copies = (part for dossier in study.stored.values() for part in dossier.parts if part.copy)
    holding = parts_with(study, known.withdrawn, known.withdrawn_takes, including_their_own=True)
    due = dict.fromkeys(
        (*study.strays.headers, *map(path_of, copies)),
        "a conflicted copy; what it holds counts, and it is merged in",
    ) | dict.fromkeys(map(path_of, holding), "holds someone who has withdrawn; they are deleted")
    return {
        path: f"{path}: {what} when the study is next opened for writing"
        for path, what in due.items()
    }
