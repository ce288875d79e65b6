"""Our own file of one recording. Whole studies are opened by ``sigcapture.study``."""

from collections.abc import Iterator
from pathlib import Path

from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Recording
from sigcapture.formats.source import Source
from sigcapture.model.errors import InputError
from sigcapture.model.limits import MAX_SAMPLES
from sigcapture.storage.single import load_signature

# It is not compressed, and the most samples allowed must fit in one.
_MAX_BYTES = 80 * MAX_SAMPLES


def read(source: Source, options: ReadOptions) -> Iterator[Recording]:
    if not isinstance(source.path, Path):
        raise InputError("HDF5 cannot be read inside an archive; unpack it first")
    source.check_size(_MAX_BYTES)
    yield Recording(load_signature(source.path))
