"""The one writer of a store. Every change is an entry of the trail, with the files it names."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sigcapture.kiosk.cipher import Cipher
from sigcapture.kiosk.contents import SUMMARY_FILE, Contents, digest_of, file_name, read_ledger
from sigcapture.kiosk.entries import Act, Entry
from sigcapture.model.errors import SaveError, StorageError, cause_of
from sigcapture.model.progress import Progress, no_progress
from sigcapture.storage import durable
from sigcapture.storage.rows import to_json

_ENTRIES_BETWEEN_SUMMARIES = 2000


class Vault:
    """For whoever holds the folder's lock. Any thread may call it."""

    def __init__(self, folder: Path, cipher: Cipher, clock: Callable[[], float]) -> None:
        self.folder, self.cipher, self.clock = folder, cipher, clock
        self.lock = threading.RLock()
        """Held by whoever decides on a change from what the ledger says."""
        self.ledger, self._trail, self._summed = read_ledger(folder, cipher)
        self._readers = 0
        self._unwanted: list[Path] = []

    @property
    def contents(self) -> Contents:
        return Contents(self.folder, self.cipher, self.ledger, self._trail.mark)

    def read(self, slot: str) -> bytes | None:
        with self.lock:
            return self.contents.current(slot)

    def record(
        self,
        act: Act,
        who: str = "",
        facts: Mapping[str, Any] | None = None,
        files: Mapping[str, bytes | None] | None = None,
        time: float | None = None,
    ) -> Entry:
        """All of it or none, whenever the power fails. A file given as None is removed."""
        with self.lock:
            digests: dict[str, str | None] = dict.fromkeys(files or ())
            replaced = self._paths({slot: self.ledger.files.get(slot) for slot in digests})
            time = self.clock() if time is None else time
            entry = Entry(self.ledger.count + 1, time, act, who, facts or {}, digests)
            try:
                for slot, plain in (files or {}).items():
                    if plain is not None:
                        digests[slot] = self._write(slot, plain)
            except SaveError:
                self._discard(self._paths(digests))
                raise
            # If this fails the files stay until the next tidying, as the entry may not be undone.
            self._trail.append(entry)
            self.ledger.apply(entry)
            self._discard(replaced)
            return entry

    @contextmanager
    def snapshot(self) -> Iterator[Contents]:
        """The contents as they are now, to read at leisure while the kiosk goes on."""
        with self.lock:
            self._readers += 1
            contents = Contents(self.folder, self.cipher, self.ledger.copy(), self._trail.mark)
        try:
            yield contents
        finally:
            with self.lock:
                self._readers -= 1
                self._discard([])

    def tidy(self, pattern: str = "**/*", progress: Progress = no_progress) -> None:
        """Removes the files that the trail no longer names. Raises if one has to stay."""
        # The long search goes on beside attempts, whose new files look like leftovers meanwhile.
        suspects = list(filter(self.contents.is_leftover, self.contents.paths(pattern, progress)))
        with self.lock:
            if refusal := self._discard(list(filter(self.contents.is_leftover, suspects))):
                raise StorageError(f"{refusal.filename}: not removed: {cause_of(refusal)}")

    def summarise(self) -> None:
        """Saves the ledger now and then, so that a start need not add up the whole trail."""
        if self.ledger.count - self._summed >= _ENTRIES_BETWEEN_SUMMARIES:
            with self.snapshot() as now:
                sealed = self.cipher.seal(to_json([now.mark, now.ledger.plain()]), b"summary")
            with self.lock:
                durable.replace_file(self.folder / SUMMARY_FILE, sealed)
                self._summed = now.ledger.count

    def _write(self, slot: str, plain: bytes) -> str:
        digest = digest_of(sealed := self.cipher.seal(plain, slot.encode()))
        path = self.folder / file_name(slot, digest)
        durable.make_private_folder(path.parent)
        durable.replace_file(path, sealed)
        return digest

    def _paths(self, digests: Mapping[str, str | None]) -> list[Path]:
        return [self.folder / file_name(slot, digest) for slot, digest in digests.items() if digest]

    def _discard(self, paths: list[Path]) -> OSError | None:
        """No sync, and a refusal is returned: what stays or comes back is a leftover to tidy."""
        self._unwanted += paths
        refusal = None
        while self._unwanted and not self._readers:
            try:
                durable.unlink(self._unwanted.pop())
            except OSError as error:
                refusal = error
        return refusal
