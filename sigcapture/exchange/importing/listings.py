"""The labels that a release gives its files, found from wherever in it the import begins."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import PurePath

from sigcapture.exchange.importing.listing_file import Listed, read_listing
from sigcapture.exchange.papers import LISTING
from sigcapture.formats.source import Source
from sigcapture.model.errors import InputError

# SUSIG's are the deepest: VisualSubCorpus/GENUINE/SESSION1.
_MOST_FOLDERS = 3


class Listings:
    def __init__(self, source_at: Callable[[PurePath], Source | None], faults: list[str]) -> None:
        self._source_at, self._faults = source_at, faults
        self._read = cache(self._read_once)

    def of(self, folder: PurePath) -> Mapping[str, Listed] | None:
        """By file name. None if they are lost: without its label, a forgery passes for genuine."""
        for top in (folder, *folder.parents[:_MOST_FOLDERS]):
            if (folders := self._read(top)) is None:
                return None
            if listed := folders.get(folder.relative_to(top).parts):
                return listed
        return {}

    def _read_once(self, top: PurePath) -> dict[tuple[str, ...], dict[str, Listed]] | None:
        folders: dict[tuple[str, ...], dict[str, Listed]] = {}
        try:
            source = self._source_at(top / LISTING)
            for file, listed in read_listing(source).items() if source else ():
                *inner, name = file.split("/")
                folders.setdefault(tuple(inner), {})[name] = listed
        except InputError as error:
            cause = str(error).removeprefix(f"{top / LISTING}: ")
            self._faults.append(f"{top / LISTING}: {cause}; its folder was left out")
            return None
        return folders
