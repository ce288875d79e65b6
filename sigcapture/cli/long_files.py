"""Refuses a recording that is too long to be matched, before all of its file is read."""

import io
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sigcapture.formats import recordings
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Recording
from sigcapture.formats.source import on_disk
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_MATCHED_SECONDS

_SMALL_BYTES, _END_BYTES = 1_000_000, 50_000


def refuse_if_too_long(path: Path, options: ReadOptions) -> None:
    """A table's first and last rows tell how long it lasts. Other files pass, to be read whole."""
    source = on_disk(path)
    if source.size <= _SMALL_BYTES:
        return
    try:
        with source.opened() as file:
            first = file.read(_END_BYTES).splitlines(keepends=True)[:-1]
            file.seek(-_END_BYTES, io.SEEK_END)
            ends = b"".join([*first, *file.read().splitlines(keepends=True)[1:]])
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    shortened = replace(source, size=len(ends), open=lambda: io.BytesIO(ends))
    match list(islice(recordings(shortened, options), 2)):
        case [Recording(signature=signature)] if signature.duration > MAX_MATCHED_SECONDS:
            raise LimitError(
                f"{path}: the signature lasts {signature.duration:.1f} s or more, "
                f"past the limit of {MAX_MATCHED_SECONDS:g} s"
            )
