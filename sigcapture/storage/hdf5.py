"""Checksummed tables in an HDF5 file. The only module that opens one.

It uses h5py's low-level calls: a large study has thousands of files, and the high-level ones
spend most of their time converting the same types again.
"""

import io
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import numpy as np
from h5py import h5a, h5d, h5f, h5fd, h5l, h5p, h5s, h5t
from numpy.typing import NDArray

from sigcapture.model.arrays import Rows
from sigcapture.model.errors import (
    HELD_OPEN,
    DamagedFileError,
    NewerFormatError,
    StorageError,
    is_held_open,
)
from sigcapture.storage import layout

_VERSION = b"sigcapture_format"
_HOLDS_LENGTH = 32
_FLETCHER_BYTES = 4
_LONG_CHUNK = 2048


def encode(holds: str, tables: Mapping[str, Rows]) -> bytes:
    """The bytes of a file that says what it ``holds``."""
    buffer = io.BytesIO()
    with created(buffer, holds) as file:
        for name, rows in tables.items():
            file.table(name, rows)
    return buffer.getvalue()


class NewFile:
    def __init__(self, file: Any) -> None:
        self._file = file

    def table(self, name: str, rows: Rows) -> None:
        _write_table(self._file, name, rows)

    def long_table(self, name: str, columns: np.dtype[np.void]) -> Callable[[Rows], None]:
        """Returns what appends to it. Its rows are read in parts, so the caller keeps checksums."""
        creation, kind = _checksummed((_LONG_CHUNK,)), _hdf5_type(columns)
        creation.set_fill_time(h5d.FILL_TIME_ALLOC)  # Or its last chunk could end in stray memory.
        space = h5s.create_simple((0,), (h5s.UNLIMITED,))
        table = h5d.create(self._file, name.encode(), kind, space, dcpl=creation)
        _describe(table, name)

        def append(rows: Rows) -> None:
            (start,) = table.shape
            table.set_extent((start + len(rows),))
            end = table.get_space()
            end.select_hyperslab((start,), rows.shape)
            table.write(h5s.create_simple(rows.shape), end, rows, kind)

        return append


@contextmanager
def created(buffer: IO[bytes], holds: str) -> Iterator[NewFile]:
    access = h5p.create(h5p.FILE_ACCESS)
    # 1.8 is the oldest layout with checksums on its headers, so the most programs can read it.
    access.set_libver_bounds(h5f.LIBVER_V18, h5f.LIBVER_V18)
    access.set_fileobj_driver(h5fd.fileobj_driver, buffer)
    access.set_fclose_degree(h5f.CLOSE_STRONG)
    creation = h5p.create(h5p.FILE_CREATE)
    creation.set_obj_track_times(False)
    file = h5f.create(b"new", h5f.ACC_TRUNC, fcpl=creation, fapl=access)
    try:
        _write_attribute(file, _VERSION, np.array(layout.FORMAT_VERSION, "<i8"))
        _write_attribute(file, b"holds", np.array(holds.encode(), layout.text(_HOLDS_LENGTH)))
        _write_attribute(file, b"about", _text(layout.ABOUT))
        yield NewFile(file)
    finally:
        file.close()


class TableFile:
    """An open file. Whatever it returns has passed its checksums."""

    def __init__(self, file: Any, size: int) -> None:
        self._file = file
        self._size = size

    @property
    def holds(self) -> str:
        holds: bytes = _read_attribute(self._file, b"holds", layout.text(_HOLDS_LENGTH))
        return holds.decode()

    def table(self, name: str, columns: np.dtype[np.void] | list[Any]) -> Rows:
        """Given a list, the table has those columns and then one of JSON."""
        table = self._open(name)
        if isinstance(columns, list):
            width = table.get_type().get_size() - np.dtype(columns).itemsize
            columns = np.dtype([*columns, ("json", layout.text(width))])
        (count,) = table.shape
        # Tables are never compressed, so this bounds what a bad file can make us allocate.
        if count * columns.itemsize > self._size:
            raise ValueError(f"{name} is larger than its file")
        stored = np.zeros(count * columns.itemsize + _FLETCHER_BYTES, np.uint8)
        if count:
            # Past HDF5's own filter, which crashes when a flipped bit makes the chunk seem tiny.
            # This also never follows a table that is stored in another file.
            table.read_direct_chunk((0,), out=stored)
        rows = stored[:-_FLETCHER_BYTES].view(columns)
        if zlib.crc32(rows.data) != _read_attribute(table, b"crc32", np.dtype("<u4")):
            raise ValueError(f"{name} fails its checksum")
        return rows

    def length(self, name: str) -> int:
        return int(self._open(name).shape[0])

    def part_of(self, name: str, columns: np.dtype[np.void], start: int, count: int) -> Rows:
        """Of a long table, and not yet checked: its writer keeps the checksums."""
        if (start + count) * columns.itemsize > self._size:
            raise ValueError(f"{name} is larger than its file")
        table, skipped, size = self._open(name), start % _LONG_CHUNK, _LONG_CHUNK * columns.itemsize
        firsts = range(start - skipped, start + count, _LONG_CHUNK)
        stored = np.zeros(len(firsts) * size + _FLETCHER_BYTES, np.uint8)
        for place, first in enumerate(firsts):
            table.read_direct_chunk((first,), out=stored[place * size :])
        return stored[:-_FLETCHER_BYTES].view(columns)[skipped : skipped + count]

    def _open(self, name: str) -> Any:
        if self._file.links.get_info(name.encode()).type != h5l.TYPE_HARD:
            raise ValueError(f"{name} is a link")
        return h5d.open(self._file, name.encode())


@contextmanager
def opened(path: Path, data: bytes | None = None) -> Iterator[TableFile]:
    """Anything that goes wrong inside the block is reported as damage to ``path``.

    ``data`` is read in place of the file, for one that is stored encrypted.
    """
    file = None
    try:
        if data is None:
            file = h5f.open(os.fsencode(path), h5f.ACC_RDONLY, fapl=_read_access())
        else:
            file = h5f.open_file_image(data)
        if not h5a.exists(file, _VERSION):
            raise DamagedFileError(f"{path}: an HDF5 file, but not one that sigcapture wrote")
        version = _read_attribute(file, _VERSION, np.dtype("<i8"))
        if version > layout.FORMAT_VERSION:
            raise NewerFormatError(
                f"{path}: written by a newer sigcapture (format {version}; this one reads up to "
                f"{layout.FORMAT_VERSION}); update sigcapture to open it"
            )
        yield TableFile(file, file.get_filesize())
    except FileNotFoundError as error:
        raise DamagedFileError(f"{path}: the file is missing; restore it from a backup") from error
    except PermissionError as error:
        error.filename = str(path)
        cause = HELD_OPEN if is_held_open(error) else "you have no permission to read it"
        raise StorageError(f"{path}: {cause}") from error
    except (OSError, KeyError, ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise DamagedFileError(f"{path}: the file is damaged; restore it from a backup") from error
    finally:
        if file is not None:
            file.close()


@lru_cache(1)
def _read_access() -> Any:
    access = h5p.create(h5p.FILE_ACCESS)
    access.set_fclose_degree(h5f.CLOSE_STRONG)
    # A published file never changes, and HDF5's own locks fail on many network drives.
    access.set_file_locking(False, True)
    return access


@lru_cache(256)
def _hdf5_type(dtype: np.dtype[Any]) -> Any:
    return h5t.py_create(dtype, logical=True)


def _checksummed(chunk: tuple[int, ...]) -> Any:
    creation = h5p.create(h5p.DATASET_CREATE)
    creation.set_obj_track_times(False)
    if all(chunk):
        creation.set_chunk(chunk)
        creation.set_fletcher32()
        creation.set_fill_time(h5d.FILL_TIME_NEVER)
    return creation


def _write_table(file: Any, name: str, rows: Rows) -> None:
    creation = _checksummed(rows.shape)
    kind = _hdf5_type(rows.dtype)
    table = h5d.create(file, name.encode(), kind, h5s.create_simple(rows.shape), dcpl=creation)
    table.write(h5s.ALL, h5s.ALL, rows, kind)
    # Fletcher-32 serves other readers, but the index that finds the chunk has no checksum: one
    # flipped bit there makes HDF5 return zeros without complaint.
    _write_attribute(table, b"crc32", np.array(zlib.crc32(rows.data), "<u4"))
    _describe(table, name)
    table.close()


def _describe(table: Any, name: str) -> None:
    _write_attribute(table, b"description", _text(layout.DESCRIPTIONS[name]))
    if name in layout.UNITS:
        _write_attribute(table, b"units", _text(layout.UNITS[name]))


def _text(value: str) -> NDArray[np.bytes_]:
    return np.array(value.encode(), layout.text(len(value.encode())))


def _write_attribute(owner: Any, name: bytes, value: NDArray[Any]) -> None:
    kind = _hdf5_type(value.dtype)
    h5a.create(owner, name, kind, h5s.create(h5s.SCALAR)).write(value, kind)


def _read_attribute(owner: Any, name: bytes, dtype: np.dtype[Any]) -> Any:
    attribute = h5a.open(owner, name)
    if attribute.get_space().get_simple_extent_npoints() != 1:
        raise ValueError(f"{name!r} is not one value")
    value = np.zeros((), dtype)
    attribute.read(value, _hdf5_type(dtype))
    return value.item()
