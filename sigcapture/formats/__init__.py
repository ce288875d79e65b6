"""Bytes to signatures, one module a format. Knows no study."""

from os import PathLike
from pathlib import Path

from sigcapture.formats import svc2004
from sigcapture.formats.recording import Recording
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_RECORDING_BYTES, MAX_SAMPLES
from sigcapture.model.signature import Signature

_HDF5_MAGIC = b"\x89HDF"
# Our own files are not compressed, and the most samples allowed must fit in one.
_MAX_OWN_BYTES = 80 * MAX_SAMPLES


def read(path: str | PathLike[str]) -> Signature:
    """The signature in a file from ``sigcapture record``, or in SVC2004's format."""
    return read_recording(Path(path)).signature


def read_recording(path: Path) -> Recording:
    """Also says whose signature it is, where the file's name does."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(
                f"{path}: {'a folder' if path.is_dir() else 'not a file'}; name one recording"
            )
        with path.open("rb") as file:
            is_hdf5 = file.peek().startswith(_HDF5_MAGIC)
            if (size := path.stat().st_size) > (_MAX_OWN_BYTES if is_hdf5 else MAX_RECORDING_BYTES):
                raise LimitError(
                    f"{path}: {size / 1e6:,.0f} MB is past the limit of "
                    f"{MAX_RECORDING_BYTES / 1e6:.0f} MB for one recording"
                )
            data = b"" if is_hdf5 else file.read()
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    if is_hdf5:
        from sigcapture.storage.single import load_signature

        return Recording(load_signature(path))
    try:
        return svc2004.decode(data, path.name)
    except InputError as error:
        raise type(error)(f"{path}: {error}") from error
