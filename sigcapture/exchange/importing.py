"""Bringing a corpus into a study."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from sigcapture.formats import read_recording, svc2004
from sigcapture.formats.recording import Label
from sigcapture.model.errors import DamagedFileError, InputError, LimitError, SigcaptureError
from sigcapture.model.limits import MAX_RECORDINGS
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.model.signer import Alias, new_signer_id
from sigcapture.model.take import Take
from sigcapture.study.writer import StudyWriter, added_event

FORMATS = ("svc2004",)
_NAMING = "SVC2004 files are named U<writer>S<number>.TXT or USER<writer>_<number>.txt"


@dataclass
class ImportResult:
    new_signers: int = 0
    added: int = 0
    already_there: int = 0
    problems: list[str] = field(default_factory=list)


def find_recordings(sources: Iterable[Path]) -> list[Path]:
    """In order of folder and writer. Stray files in a folder are passed over."""
    found: dict[Path, None] = {}
    for source in sources:
        if not source.exists():
            raise InputError(f"{source}: no such file or folder")
        is_empty = True
        for path in _files_in(source):
            if svc2004.writer_and_number(path.name):
                found[path], is_empty = None, False
                if len(found) > MAX_RECORDINGS:
                    raise LimitError(f"{source}: past the limit of {MAX_RECORDINGS:,} recordings")
        if is_empty:
            raise InputError(f"{source}: no signatures whose writer is known; {_NAMING}")
    return sorted(found, key=lambda path: (path.parent, svc2004.writer_and_number(path.name)))


def import_recordings(
    paths: Sequence[Path],
    study: StudyWriter,
    corpus: str | None = None,
    progress: Progress = no_progress,
) -> ImportResult:
    """Takes the good files and reports the bad. Running it again adds nothing.

    ``corpus`` names the files' origin, to keep its writers apart from others with the same labels.
    """
    for error in study.damage:
        # The signer in that file would be added a second time.
        raise DamagedFileError(f"nothing imported, since {error}")
    result = ImportResult()
    signers = {alias: signer.id for signer in study.signers for alias in signer.aliases}

    def readable() -> Iterator[tuple[Alias, Path, Signature, Label]]:
        for done, path in enumerate(paths):
            progress(done, len(paths))
            try:
                recording = read_recording(path)
                if (label := recording.label) is None:
                    raise InputError(f"{path}: not in SVC2004's format")
                yield Alias(corpus or label.corpus, label.writer), path, recording.signature, label
            except SigcaptureError as error:
                result.problems.append(str(error))

    with study.in_bulk():
        for alias, group in groupby(readable(), key=lambda found: found[0]):
            is_new = alias not in signers
            owner = signers.setdefault(alias, new_signer_id())
            takes = {
                path: _take(owner, path, signature, label) for _, path, signature, label in group
            }
            if not is_new and (clash := _clash(study, owner, takes)):
                result.problems.append(
                    f"{clash}: the study has a different signature under this name for "
                    f"{' '.join(alias)}, so this writer's {len(takes)} files were left out; "
                    "if they are from another corpus, name it with --corpus"
                )
                continue
            added = study.append(owner, list(takes.values()), [added_event(alias)] * is_new)
            result.new_signers += is_new
            result.added += added
            result.already_there += len(takes) - added
    return result


def _files_in(source: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {(error.strerror or 'cannot be read').lower()}")

    if not source.is_dir():
        yield source
        return
    for folder, _, names in os.walk(source, onerror=refuse):
        yield from (Path(folder, name) for name in names)


def _take(owner: str, path: Path, signature: Signature, label: Label) -> Take:
    return Take(
        signature,
        owner,
        label.kind,
        level=label.level,
        visit=label.visit,
        number=label.number,
        provenance={"format": "svc2004", "file": path.name},
    )


def _clash(study: StudyWriter, owner: str, takes: dict[Path, Take]) -> Path | None:
    """A file whose place is taken by another signature: a sign of a different person."""
    dossier = study.dossier(owner)
    numbers = set(dossier.takes["number"].tolist())
    clashes = (p for p, t in takes.items() if t.number in numbers and t.id not in dossier.part_of)
    return next(clashes, None)
