"""Many new files that appear in a folder only once all of them are on the disk."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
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
        with open(path, "x+b", opener=durable.create_private) as file:
            yield file
        self.names.append(name)

    def write(self, name: str, data: bytes) -> None:
        with self.new_file(name) as file:
            file.write(data)

    def sha256(self, name: str) -> str:
        with self.path_of(name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def prepare(self, names: list[str], removing: Sequence[Path]) -> None:
        """Does all that can fail before ``publish`` changes anything."""
        for name in names:
            durable.sync_file(self.path_of(name))
        durable.wait_until_free([*(self._folder / name for name in names), *removing])

    def publish(self, names: list[str], removing: Sequence[Path]) -> None:
        """Puts the files in place, over any of those names, and then takes the others away.

        The last name comes last of all. If any step fails, the folder is put back as it was.
        """
        targets = [self._folder / name for name in names]
        folders = {target.parent for target in targets}
        # Where a disk ignores letter case, an old file's name may now be a new one's.
        placed = {str(target).casefold(): target for target in targets}
        try:
            with ExitStack() as undo:
                for folder in folders:
                    durable.make_private_folder(folder)
                for name in names[:-1]:
                    self._put(name, undo)
                for path in removing:
                    twin = placed.get(str(path).casefold())
                    if not (twin and twin.exists() and path.samefile(twin)):
                        durable.rename(path, kept := self._spare_name())
                        undo.callback(durable.rename, kept, path)
                self._put(names[-1], undo)
                undo.pop_all()
        finally:
            folders |= {path.parent for path in removing}
            for folder in folders:
                self._remove_if_empty(folder)
        for folder in filter(Path.is_dir, {self._folder, *folders}):
            durable.sync_folder(folder)

    def _put(self, name: str, undo: ExitStack) -> None:
        target, kept = self._folder / name, None
        if target.is_file():
            try:
                (kept := self._spare_name()).hardlink_to(target)
            except OSError:
                shutil.copyfile(target, kept := self._spare_name())
        durable.rename(self.path_of(name), target)
        if kept:
            undo.callback(durable.rename, kept, target)
        else:
            undo.callback(durable.unlink, target)

    def _spare_name(self) -> Path:
        return self._hidden / f".{secrets.token_hex(8)}"

    def _remove_if_empty(self, folder: Path) -> None:
        with suppress(OSError):
            while folder != self._folder:
                folder.rmdir()
                folder = folder.parent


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
            durable.make_private_folder(hidden)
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
