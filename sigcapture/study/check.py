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
    """Verifies every checksum, and that each take's samples still give its id.

    Any file that is not one of the study's own is a problem too.
    """
    parts = [part for dossier in study.dossiers.values() for part in dossier.parts]
    strays = [StorageError(line) for line in (*_unmerged_copies(study), *unknown_files(study))]
    problems, takes = study.damage, set()
    own = sum(not part.copy for part in parts)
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
            files += bool(part.copy)
    return Checkup(files, len(takes), problems + strays)


def unknown_files(study: Study) -> list[str]:
    return [
        f"{path}: not one of the study's files, so no withdrawal or backup reaches it; "
        "move it out of the study, or delete it"
        for path in study.strays.unknown
    ]


def _unmerged_copies(study: Study) -> list[str]:
    parts = (part for dossier in study.stored.values() for part in dossier.parts if part.copy)
    return [
        f"{path}: a conflicted copy; what it holds counts, and it is merged in when the study is "
        "next opened for writing"
        for path in (*study.strays.headers, *map(study.folder.path_of, parts))
    ]
