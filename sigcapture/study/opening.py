"""Opening a study for reading, be it a folder or the one HDF5 file that it was exported to."""

from os import PathLike
from pathlib import Path

from sigcapture.model.progress import Progress, no_progress
from sigcapture.storage.flat import FlatFile, is_flat
from sigcapture.study.reader import Study, holds_a_study

FLAT_FILE = "signatures.h5"
"""Its name in an export's folder."""


def open_study(path: str | PathLike[str], progress: Progress = no_progress) -> Study:
    path = Path(path)
    if not holds_a_study(path):
        file = path / FLAT_FILE if path.is_dir() else path
        if file.is_file() and (file.suffix.lower() in (".h5", ".hdf5") or is_flat(file)):
            return Study(FlatFile(file), progress)
    return Study(path, progress)
