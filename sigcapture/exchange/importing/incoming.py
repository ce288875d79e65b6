"""What some files hold, and whose each signature is. Nothing is changed by looking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from sigcapture.exchange.importing.finding import Found, count_files, files_in
from sigcapture.exchange.importing.flat_study import flat_recordings
from sigcapture.exchange.importing.labelling import Labeller
from sigcapture.exchange.importing.way_up import JUDGED_SAMPLES, JUDGED_SIGNATURES, Batch, judge
from sigcapture.exchange.papers import DATASHEET, LISTING, MANIFEST
from sigcapture.formats import format_of, recordings
from sigcapture.formats.detection import by_name, detect
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Label, NotASignatureError, Notices
from sigcapture.formats.source import Source
from sigcapture.formats.table import FORMATS, format_name
from sigcapture.formats.tables.headings import Naming
from sigcapture.model.errors import InputError, LimitError, SigcaptureError, cause_of
from sigcapture.model.limits import MAX_RECORDINGS
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.model.signer import PRIVATE_COPY, Alias
from sigcapture.storage.flat import is_flat
from sigcapture.study.reader import holds_a_study

_NOT_FOR_SHARING = (
    "a private copy, which may hold people who refused sharing, so it was left out; import it "
    "without --shareable"
)


@dataclass(frozen=True)
class ImportRequest:
    sources: Sequence[Path]
    options: ReadOptions = field(default_factory=ReadOptions)
    corpus: str | None = None
    """Names the files' origin, to keep its writers apart from others with the same labels."""
    writer: str | None = None
    """All the files are this one's genuine signatures."""
    names: str | None = None
    """A ``NamePattern`` that takes labels from the files' names."""
    shareable: bool = False
    keep_y: bool = False
    """Takes a batch that looks upside down as it is. Otherwise it is left out, as a problem."""


class Arrival(NamedTuple):
    signature: Signature
    label: Label
    path: PurePath
    format: str
    as_found: Label | None
    """What the file itself says, whatever the request makes of it."""
    batch: Batch | None = None
    """None for a release or a file of our own, whose way up is certain."""

    @property
    def alias(self) -> Alias:
        return Alias(self.label.corpus, self.label.writer)


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Files that are not signatures."""
    notices: Notices = field(default_factory=Notices)
    upside_down: list[str] = field(default_factory=list)
    """The first file of each batch that needs a decision, with the evidence."""


class Incoming:
    """Refuses a bad request at once. Reads the files one at a time, as it is iterated."""

    def __init__(self, request: ImportRequest, progress: Progress = no_progress) -> None:
        self.request, self.findings, self._progress = request, Findings(), progress
        self._labeller = Labeller(request.corpus, request.writer, request.names)
        self._format = format_name(request.options.format) if request.options.format else None
        # Once, before any file is blamed for a slip in --columns.
        Naming(request.options.columns)
        for source in request.sources:
            try:
                source.stat()
            except OSError as error:
                raise InputError(f"{source}: {cause_of(error)}") from error
            if holds_a_study(source):
                raise InputError(f"{source}: a study; merge it, or export it and import that")
        self.file_count = sum(map(count_files, request.sources))
        self._arrivals = self._right_way_up(self._read_all())
        self._first: list[Arrival] = []

    def __iter__(self) -> Iterator[Arrival]:
        while self._first:
            yield self._first.pop()
        yield from self._arrivals

    def is_empty(self) -> bool:
        """If so, the findings say why."""
        if not self._first and (first := next(self._arrivals, None)):
            self._first.append(first)
        if not self._first and not self.findings.problems:
            sources = ", ".join(map(str, self.request.sources[:3]))
            self.findings.problems.append(f"{sources}: no signatures in a format that is known")
        return not self._first

    def _right_way_up(self, arrivals: Iterator[Arrival]) -> Iterator[Arrival]:
        """Holds each batch back until it is judged, so that none is stored upside down unasked."""
        firsts: dict[Batch, list[Arrival]] = {}
        is_taken: dict[Batch | None, bool] = {None: True}
        samples: Counter[Batch] = Counter()

        def settle(batch: Batch) -> list[Arrival]:
            is_taken[batch] = self._is_taken(batch, held := firsts.pop(batch))
            return held if is_taken[batch] and self._waits(batch) else []

        for arrival in arrivals:
            if (batch := arrival.batch) is None or batch in is_taken:
                yield from [arrival] * is_taken[batch]
                continue
            if not self._waits(batch):
                yield arrival
            firsts.setdefault(batch, []).append(arrival)
            samples[batch] += len(arrival.signature)
            if len(firsts[batch]) >= JUDGED_SIGNATURES or samples[batch] >= JUDGED_SAMPLES:
                yield from settle(batch)
        for batch in list(firsts):
            yield from settle(batch)

    def _waits(self, batch: Batch) -> bool:
        return batch.may_be_stopped and not (self.request.keep_y or self.request.options.flip_y)

    def _is_taken(self, batch: Batch, held: list[Arrival]) -> bool:
        if not (found := judge(batch, [each.signature for each in held])):
            return True
        path = str(held[0].path)
        if found.is_enough_to_stop:
            self.findings.upside_down.append(f"{path}: {found}")
        if not (found.is_enough_to_stop and self._waits(batch)):
            self.findings.notices.add(path, [str(found)])
            return True
        self.findings.problems.append(
            f"{path}: {found}; it was left out with the other {FORMATS[batch.format].title} files "
            "like it: import again with --flip-y to turn them over, or with --keep-y if they are "
            "the right way up"
        )
        return False

    def _read_all(self) -> Iterator[Arrival]:
        count = 0
        for done, found in enumerate(files_in(self.request.sources, self.findings.problems)):
            self._progress(min(done, self.file_count), self.file_count)
            for arrival in self._read(found):
                if (count := count + 1) > MAX_RECORDINGS:
                    raise LimitError(
                        f"{found.root}: past the limit of {MAX_RECORDINGS:,} recordings"
                    )
                self._progress(min(done, self.file_count), self.file_count)
                yield arrival

    def _read(self, found: Found) -> Iterator[Arrival]:
        source = found.source
        if _is_a_paper(source) and not found.was_named:
            return
        try:
            name = format_of(source, self.request.options)
        except InputError as error:
            self._refuse(found, type(error)(f"{source.path}: {error}"))
            return
        is_study = name == "hdf5" and isinstance(source.path, Path) and is_flat(source.path)
        options = replace(self.request.options, format=name)
        held = flat_recordings(Path(source.path)) if is_study else recordings(source, options)
        for place, each in enumerate(held):
            if isinstance(each, SigcaptureError):
                self._refuse(found, each)
                continue
            try:
                recording = found.listed.applied_to(each) if found.listed else each
                label, notices = self._labeller.label(found, recording, place)
            except InputError as error:
                self.findings.problems.append(f"{source.path}: {error}")
                continue
            if self.request.shareable and label.corpus.startswith(PRIVATE_COPY):
                if (problem := f"{found.root}: {_NOT_FOR_SHARING}") not in self.findings.problems:
                    self.findings.problems.append(problem)
                return
            self.findings.notices.add(source.path, (*recording.notices, *notices))
            batch = None if found.listed or name == "hdf5" else Batch(name, recording.y_assumed)
            yield Arrival(recording.signature, label, source.path, name, recording.label, batch)

    def _refuse(self, found: Found, error: SigcaptureError) -> None:
        if found.was_named or found.listed or not self._is_stray(found.source, error):
            self.findings.problems.append(str(error))
        else:
            self.findings.passed_over.append(str(found.source.path))

    def _is_stray(self, source: Source, error: SigcaptureError) -> bool:
        named, corpus_name = by_name(source.path)
        if corpus_name:
            return False
        if isinstance(error, NotASignatureError):
            # A table of participants is also CSV, but nothing else is called .inkml.
            return named in (None, "csv", "tsv", "json", "xlsx")
        if self._format is None or source.suffix in FORMATS[self._format].suffixes:
            return False
        try:
            return named is not None or detect(source) is None
        except InputError:
            return False


def _is_a_paper(source: Source) -> bool:
    """One of a release's own files."""
    return source.path.name == LISTING or source.path.name.endswith((MANIFEST, DATASHEET))
