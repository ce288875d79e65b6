"""Reads every byte that a study depends on."""

from dataclasses import dataclass

from sigcapture.model.errors import DamagedFileError, StorageError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.study.reader import Study


@dataclass(frozen=True)
class Checkup:
    files: int
    takes: int
    problems: list[StorageError]


def check(study: Study, progress: Progress = no_progress) -> Checkup:
    """Verifies every checksum, and that each take's samples still give its id."""
    parts = [part for dossier in study.dossiers.values() for part in dossier.parts]
    problems, takes = study.damage, 0
    files = 1 + len(parts) + len(problems)
    for done, part in enumerate(parts):
        progress(done, len(parts))
        try:
            bundle = study.folder.read(part)
            for position, stored in enumerate(bundle.index["id"].tolist()):
                if bundle.take(position).id != stored.decode():
                    path = study.folder.path_of(part)
                    raise DamagedFileError(f"{path}: take {stored.decode()} has been altered")
            takes += len(bundle.index)
        except StorageError as error:
            problems.append(error)
    return Checkup(files, takes, problems)
