"""Where an export goes: a folder, or one file with its papers beside it."""

from dataclasses import dataclass
from pathlib import Path

from sigcapture.exchange.papers import DATASHEET, LISTING, MANIFEST
from sigcapture.formats.table import FORMATS
from sigcapture.model.errors import InputError, SaveError
from sigcapture.storage.durable import saving
from sigcapture.study.opening import FLAT_FILE

HOLD_MANY = ("csv", "tsv", "hdf5")


@dataclass(frozen=True)
class Destination:
    path: Path
    format: str

    def __post_init__(self) -> None:
        named = [name for name, each in FORMATS.items() if self._suffix in each.suffixes]
        if named and named[0] in HOLD_MANY and named[0] != self.format:
            raise InputError(
                f"{self.path}: the name says {named[0]}, but the format is {self.format}"
            )
        if self.is_archive and self.format == "hdf5":
            raise InputError(f"{self.path}: HDF5 is one file already; end its name in .h5")

    @property
    def is_archive(self) -> bool:
        return self._suffix == ".zip" and not self.path.is_dir()

    @property
    def is_one_table(self) -> bool:
        is_named_so = self._suffix in FORMATS[self.format].suffixes
        return self.format in HOLD_MANY and is_named_so and not self.path.is_dir()

    @property
    def folder(self) -> Path:
        return self.path.parent if self.is_archive or self.is_one_table else self.path

    def paper(self, name: str) -> str:
        """The name of the manifest or the datasheet."""
        return f"{self.path.name}.{name}" if self.is_one_table else name

    def is_taken(self) -> bool:
        with saving(self.path):
            if self.folder != self.path:
                papers = [self.paper(name) for name in (MANIFEST, DATASHEET)] * self.is_one_table
                return any((self.folder / name).exists() for name in (self.path.name, *papers))
            if self.path.exists() and not self.path.is_dir():
                raise SaveError(f"{self.path}: a file, but this export is a folder")
            return self.path.exists() and any(self.path.iterdir())

    def earlier_export(self) -> list[Path]:
        """The files of the export that this one replaces. Nothing else is ever removed."""
        manifest = self.path / MANIFEST
        if self.folder != self.path or not manifest.is_file():
            return []
        try:
            lines = manifest.read_text("utf-8").splitlines()
        except UnicodeDecodeError:
            return []  # An export's own manifest is always UTF-8.
        names = [line.partition("  ")[2] for line in lines if "\0" not in line]
        if DATASHEET not in names or not {LISTING, FLAT_FILE} & set(names):
            return []  # The checksums of someone's own files.
        inside = self.path.resolve()
        files = (self.path / name for name in names if ".." not in Path(name).parts)
        return [each for each in files if each.is_file() and inside in each.resolve().parents]

    @property
    def _suffix(self) -> str:
        return self.path.suffix.lower()
