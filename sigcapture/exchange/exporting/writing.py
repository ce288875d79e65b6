"""Writing a release: its signatures, their labels, a datasheet and a manifest of checksums."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path

from sigcapture.drawing.picture import PictureStyle
from sigcapture.exchange.exporting.contents import Contents
from sigcapture.exchange.exporting.datasheet import datasheet
from sigcapture.exchange.exporting.destination import Destination
from sigcapture.exchange.exporting.flat_file import write_flat_release
from sigcapture.exchange.exporting.release import Release
from sigcapture.exchange.papers import DATASHEET, LISTING, MANIFEST, listing_entry, listing_text
from sigcapture.formats.recording import Label
from sigcapture.formats.table import FORMATS, format_name
from sigcapture.model.errors import ConsentError, DamagedFileError, InputError, SaveError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.model.take import Take
from sigcapture.storage.durable import saving
from sigcapture.storage.folder import is_study_folder, resolved
from sigcapture.storage.outputs import keep_off_stores
from sigcapture.storage.staging import Staging, staging_in
from sigcapture.study.check import unknown_files
from sigcapture.study.opening import FLAT_FILE
from sigcapture.study.reader import Study
from sigcapture.study.releases import record_release
from sigcapture.study.set_aside import set_aside_folder


@dataclass(frozen=True)
class ExportRequest:
    out: Path
    format: str
    overwrite: bool = False
    include_unshared: bool = False
    include_practice: bool = False
    style: PictureStyle = field(default_factory=PictureStyle)


@dataclass
class ExportResult:
    release: Release
    format: str
    contents: Contents = field(default_factory=Contents)
    problems: list[str] = field(default_factory=list)
    """Signatures that the format could not hold."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """For the operator, and never for the datasheet."""


def export(study: Study, request: ExportRequest, progress: Progress = no_progress) -> ExportResult:
    """All of it appears, or none. The release's ids are on record before it does."""
    destination = Destination(request.out, format_name(request.format, to_write=True))
    with saving(request.out):
        folder = resolved(destination.folder)
        if any(map(is_study_folder, (folder, *folder.parents))):
            raise InputError(
                f"{request.out}: inside a study or a backup, where no withdrawal would reach it"
            )
    keep_off_stores(destination.folder / MANIFEST)
    if destination.is_taken() and not request.overwrite:
        raise SaveError(f"{request.out}: already there; choose another name, or use --overwrite")
    # Held throughout, so that nobody withdraws between being chosen and being published.
    with study.writing():
        with suppress(SaveError):
            study.catch_up()
        result = ExportResult(_release(study, request), destination.format)
        result.warnings += unknown_files(study)
        if doubted := result.release.doubted:
            result.warnings.append(
                f"doubtful takes in this export: {doubted:,}; rule on them on the Collect page"
            )
        with staging_in(destination.folder, [study.path, set_aside_folder(study)]) as staging:
            _Writer(result, staging, progress).write(destination, request.style)
            names = _with_papers(result, staging, destination)
            earlier, out = destination.earlier_export(), request.out.resolve()
            staging.prepare(names, earlier)
            name = f"{result.release.name} ({out.name})"
            result.warnings += record_release(study, name, result.release.known_as, out)
            staging.publish(names, earlier)
    return result


def encoder(format_: str, style: PictureStyle) -> Callable[[Signature], bytes]:
    if FORMATS[format_].module:
        return partial(FORMATS[format_].load().encode)
    return partial(import_module(f"sigcapture.drawing.{format_}").encode, style=style)


def _release(study: Study, request: ExportRequest) -> Release:
    for error in study.damage:
        raise DamagedFileError(f"nothing exported, since {error}")
    release = Release(study, request.include_unshared, request.include_practice)
    if len(release.index):
        return release
    if release.of_unshared_signers or release.by_unshared_forgers:
        raise ConsentError(
            f"{study.path}: nothing exported: {len(release.left_out):,} signers were left out, "
            "since they have not agreed to sharing; confirm imported ones with 'import "
            "--shareable', or make a private copy with --include-unshared"
        )
    raise InputError(f"{study.path}: the study has no signatures to export")


class _Writer:
    def __init__(self, result: ExportResult, staging: Staging, progress: Progress) -> None:
        self._result, self._staging, self._progress = result, staging, progress
        self._release, self._format = result.release, FORMATS[result.format]
        self._done = 0

    def write(self, destination: Destination, style: PictureStyle) -> None:
        if destination.format == "hdf5":
            self._flat(destination.path.name if destination.is_one_table else FLAT_FILE)
        elif destination.is_one_table:
            self._long_table(destination.path.name)
        else:
            self._files(encoder(destination.format, style))
        if not self._result.contents.signers:
            raise InputError(f"nothing exported: {self._result.problems[0]}")

    def _step(self) -> None:
        self._progress(self._done, len(self._release.index))
        self._done += 1

    def _all_takes(self) -> Iterator[Take]:
        for _, takes in self._release.by_signer():
            for take in takes:
                self._step()
                self._result.contents.add(take)
                yield take

    def _flat(self, name: str) -> None:
        with self._staging.new_file(name) as file:
            write_flat_release(file, self._release, self._all_takes())

    def _long_table(self, name: str) -> None:
        table = self._format.load()
        with self._staging.new_file(name) as file:
            file.write(table.long_table_head())
            for take in self._all_takes():
                file.write(table.long_table_rows(take.signature, self._release.label_of(take)))

    def _files(self, encode: Callable[[Signature], bytes]) -> None:
        entries = []
        for labels, takes in self._release.by_signer():
            for name, take in zip(self._file_names(labels), takes, strict=True):
                self._step()
                try:
                    self._staging.write(name, encode(_not_empty(take.signature)))
                except InputError as error:
                    owner = next(k for k, v in self._release.known_as.items() if v == take.owner)
                    whose = self._release.study.label(owner)
                    self._result.problems.append(f"a signature of {whose} was left out: {error}")
                    continue
                self._result.contents.add(take)
                entries.append(listing_entry(name, self._release.label_of(take), take.signature))
        self._staging.write(
            LISTING, listing_text(self._release.name, entries, self._release.is_private)
        )
        if extra := sum(name.startswith("extra/") for name in self._staging.names):
            self._result.notes.append(
                f"{extra:,} signatures are in extra/, since {self._format.title}'s file names "
                f"have no place for them. {LISTING} says what they are."
            )

    def _file_names(self, labels: list[Label]) -> list[str]:
        suffix = next(iter(self._format.suffixes), ".txt")
        ours = [f"{each.writer}_{each.kind}_{each.number:03}{suffix}" for each in labels]
        if not self._format.names:
            return [f"{labels[0].writer}/{name}" for name in ours]
        theirs = self._format.load().file_names(labels)
        return [name or f"extra/{other}" for name, other in zip(theirs, ours, strict=True)]


def _not_empty(signature: Signature) -> Signature:
    if not len(signature):
        raise InputError("it has no samples")
    return signature


def _with_papers(result: ExportResult, staging: Staging, destination: Destination) -> list[str]:
    """The files to publish, the manifest last."""
    unfit = [f"{len(result.problems):,} signatures did not fit this format, and are left out."]
    notes = result.notes + unfit * bool(result.problems)
    sheet = datasheet(result.release, result.contents, destination.format, notes)
    staging.write(destination.paper(DATASHEET), sheet.encode())
    manifest = "".join(f"{staging.sha256(name)}  {name}\n" for name in staging.names)
    staging.write(destination.paper(MANIFEST), manifest.encode(errors="surrogateescape"))
    names = staging.names.copy()
    if not destination.is_archive:
        return names
    with staging.new_file(destination.path.name) as file, zipfile.ZipFile(file, "w") as archive:
        for name in names:
            member = zipfile.ZipInfo(name)  # With no date.
            member.external_attr = 0o600 << 16
            archive.writestr(member, staging.path_of(name).read_bytes(), zipfile.ZIP_DEFLATED)
    return [destination.path.name]
