"""A file to be read, on the disk or inside an archive."""

import io
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from sigcapture.model.errors import InputError, LimitError, cause_of
from sigcapture.model.limits import MAX_RECORDING_BYTES

NOT_UTF_8 = 'not UTF-8 text; save it again as UTF-8, which spreadsheets call "CSV UTF-8"'

_HEAD_BYTES = 16_384
_LONGEST_LINE = 100_000


@dataclass(frozen=True, slots=True)
class Source:
    path: PurePath
    """For messages and labels. Inside an archive, it continues the archive's own path."""
    size: int
    open: Callable[[], IO[bytes]]
    beside: Callable[[str], "Source | None"] = lambda _: None
    """Another file of the same folder, by its bare name."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def folders(self) -> list[str]:
        """The names of those that hold it, in lower case and the nearest first."""
        return [name.lower() for name in reversed(absolute(self.path).parts[:-1])]

    def check_size(self, limit: int = MAX_RECORDING_BYTES) -> None:
        if self.size > limit:
            raise LimitError(
                f"{self.size / 1e6:,.0f} MB is past the limit of {limit / 1e6:.0f} MB "
                "for one recording"
            )

    def head(self) -> bytes:
        with self.opened() as file:
            return file.read(_HEAD_BYTES)

    def data(self) -> bytes:
        self.check_size()
        with self.opened() as file:
            return file.read(self.size)

    def text(self, limit: int = MAX_RECORDING_BYTES) -> str:
        self.check_size(limit)
        with self._as_text() as text:
            return text.read(self.size)

    def lines(self) -> Iterator[str]:
        """For a file of any size."""
        with self._as_text() as text:
            for line in iter(partial(text.readline, _LONGEST_LINE), ""):
                if len(line) == _LONGEST_LINE:
                    raise LimitError(f"a line is past the limit of {_LONGEST_LINE:,} characters")
                yield line

    @contextmanager
    def _as_text(self) -> Iterator[IO[str]]:
        try:
            with self.opened() as file:
                yield io.TextIOWrapper(file, "utf-8-sig", newline="")
        except UnicodeDecodeError as error:
            raise InputError(NOT_UTF_8) from error

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        from zipfile import BadZipFile

        try:
            with self.open() as file:
                yield file
        except OSError as error:
            raise InputError(cause_of(error)) from error
        except (BadZipFile, EOFError, zlib.error) as error:
            raise InputError("damaged inside its archive") from error


def on_disk(path: Path) -> Source:
    def beside(name: str) -> Source | None:
        other = path.with_name(name)
        try:
            return on_disk(other) if other.is_file() and not other.is_symlink() else None
        except OSError:
            return None

    try:
        size = path.stat().st_size
    except OSError as error:
        raise InputError(f"{path}: {cause_of(error)}") from error
    if not path.is_file():
        kind = "a folder" if path.is_dir() else "not a file"
        raise InputError(f"{path}: {kind}; name one recording")
    return Source(path, size, lambda: path.open("rb"), beside)


def absolute(path: PurePath) -> Path:
    """Without "..", which is nobody's label, but through links, whose names the user chose."""
    return Path(os.path.normpath(Path(path).absolute()))


def in_memory(name: str, data: bytes) -> Source:
    return Source(PurePath(name), len(data), lambda: io.BytesIO(data))
