"""Many new files that appear in a folder only once all of them are on the disk."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sigcapture.model.errors import SaveError
from sigcapture.storage import durable

_HIDDEN, _NOTE = ".staging", ".exporting"


class Staging:
    """Files are named by their path within the folder, with forward slashes."""

    def __init__(self, folder: Path, hidden: Path) -> None:
        self._folder, self._hidden = folder, hidden
        self.names: list[str] = []

    def path_of(self, name: str) -> Path:
        return self._hidden / name

    @contextmanager
    def new_file(self, name: str) -> Iterator[IO[bytes]]:
        path = self.path_of(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "x+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
        self.names.append(name)

    def write(self, name: str, data: bytes) -> None:
        with self.new_file(name) as file:
            file.write(data)

    def sha256(self, name: str) -> str:
        with self.path_of(name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def publish(self, names: list[str], removing: Iterable[Path] = ()) -> None:
        """In their order, over any files of those names."""
        for name in names:
            durable.sync_file(self.path_of(name))
        for path in removing:
            path.unlink(missing_ok=True)
            while path.parent != self._folder and path.parent.is_dir():
                if any((path := path.parent).iterdir()):
                    break
                path.rmdir()
        folders = {(self._folder / name).parent for name in names}
        for folder in folders:
            durable.make_private_folder(folder)
        for name in names:
            self.path_of(name).replace(self._folder / name)
        for folder in folders:
            durable.sync_folder(folder)


@contextmanager
def staging_in(folder: Path, note_in: Sequence[Path]) -> Iterator[Staging]:
    """Whatever has not been published by the end of the block is removed.

    In case the program is killed first, a note says where that is. It goes into the first of the
    folders ``note_in`` that can take it.
    """
    name = f".{secrets.token_hex(8)}{_NOTE}"
    hidden = (folder / name).with_suffix(_HIDDEN)
    is_new = not folder.exists()
    durable.make_private_folder(folder)
    with durable.saving(folder):
        try:
            for place in note_in:
                with suppress(SaveError):
                    durable.make_private_folder(place)
                    durable.replace_file(place / name, os.fsencode(folder.resolve()))
                    break
            hidden.mkdir(mode=0o700)
            yield Staging(folder, hidden)
        finally:
            for place in note_in:
                _clear(place / name, folder)
            if is_new and not any(folder.iterdir()):
                folder.rmdir()


def is_note(path: Path) -> bool:
    return path.name.startswith(".") and path.name.endswith(_NOTE)


def clear_abandoned(notes: Path) -> None:
    """Removes what killed exports left. Only for whoever holds the study's lock."""
    for note in notes.glob(f".*{_NOTE}"):
        # On a drive that is not connected, it waits for the next time.
        with suppress(OSError):
            if (folder := Path(os.fsdecode(note.read_bytes()))).is_dir():
                _clear(note, folder)


def _clear(note: Path, folder: Path) -> None:
    hidden = folder / note.with_suffix(_HIDDEN).name
    shutil.rmtree(hidden, ignore_errors=True)
    with suppress(OSError):
        if not hidden.exists():
            note.unlink()
