"""Refuses a recording that is too long to be matched, before all of its file is read."""

import io
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from sigcapture.formats import recordings
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Recording
from sigcapture.formats.source import on_disk
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_MATCHED_SECONDS

_SMALL_BYTES, _END_BYTES = 1_000_000, 50_000
# What follows a sample in a table, in JSON and in InkML.
_AFTER_A_SAMPLE = b"\n", b"},", b","


def refuse_if_too_long(path: Path, options: ReadOptions) -> None:
    """A file's first and last samples tell how long it lasts, if they can be read alone."""
    source = on_disk(path)
    if source.size <= _SMALL_BYTES:
        return
    try:
        with source.opened() as file:
            first = file.read(_END_BYTES)
            file.seek(-_END_BYTES, io.SEEK_END)
            last = file.read()
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    for mark in _AFTER_A_SAMPLE:
        ends = mark.join([first.rpartition(mark)[0], last.partition(mark)[2]])
        shortened = replace(source, size=len(ends), open=partial(io.BytesIO, ends))
        match list(islice(recordings(shortened, options), 2)):
            case [Recording(signature=signature)] if signature.duration > MAX_MATCHED_SECONDS:
                raise LimitError(
                    f"{path}: the signature lasts {signature.duration:.1f} s or more, "
                    f"past the limit of {MAX_MATCHED_SECONDS:g} s"
                )
            case [Recording(), *_]:
                return
