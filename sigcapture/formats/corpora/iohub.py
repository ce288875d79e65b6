"""The HDF5 file in which ioHub records an OpenHandWrite session: seconds, and y pointing up."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import h5py
import numpy as np

from sigcapture.formats.assembly import Conventions, check_count
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import NotASignatureError, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.tables.grid import Run, stacked
from sigcapture.formats.tables.headings import Naming
from sigcapture.formats.tables.reading import read_grid
from sigcapture.model.arrays import Rows
from sigcapture.model.device import Input
from sigcapture.model.errors import InputError, SigcaptureError

_SAMPLES = [
    f"data_collection/events/{group}/{table}"
    for group in ("wintab", "tablet")
    for table in ("WintabTabletSampleEvent", "WintabSampleEvent")
]
_TRIALS = ["data_collection/condition_variables/EXP_CV_1"]
_TITLES = {"time": "time", "x": "x", "y": "y", "pressure": "pressure"}
_TITLES |= {"orient_azimuth": "azimuth", "orient_altitude": "altitude"}
_START, _END = "DV_TRIAL_START", "DV_TRIAL_END"
_CONVENTIONS = Conventions(time_unit="s", per_degree=10, input=Input.PEN)
_MOST_BYTES = 400_000_000
_OUTSIDE = "samples outside the trials were left out"


def has_samples(source: Source) -> bool:
    with suppress(InputError), _opened(source) as file:
        return _table(file, _SAMPLES) is not None
    return False


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    """One recording a trial, or the whole session if it has no trials."""
    source.check_size(_MOST_BYTES)
    with _opened(source) as file:
        samples, trials = _rows(_table(file, _SAMPLES)), _rows(_table(file, _TRIALS))
    if samples is None or not {"time", "x", "y"} <= set(names := samples.dtype.names or ()):
        raise NotASignatureError("an HDF5 file, but with no samples of ioHub's pen")
    parts = list(_trials(samples, trials)) or [(samples, {})]
    runs = [
        Run({_TITLES[n]: _texts(rows[n]) for n in names if n in _TITLES}, facts, item)
        for item, (rows, facts) in enumerate(parts, 1)
    ]
    grid = stacked(runs, Naming(options.columns), _CONVENTIONS)
    unused = (*(name for name in names if name not in _TITLES), *grid.unused)
    notices = (_OUTSIDE,) * (sum(len(rows) for rows, _ in parts) < len(samples))
    for found in read_grid(replace(grid, unused=unused), options):
        yield found if isinstance(found, InputError) else found.noting(notices)


def _trials(samples: Rows, trials: Rows | None) -> Iterator[tuple[Rows, dict[str, str]]]:
    if trials is None or not {_START, _END} <= set(names := trials.dtype.names or ()):
        return
    if any(
        times.dtype.kind not in "fiu" for times in (samples["time"], trials[_START], trials[_END])
    ):
        raise InputError("the times of its trials are not numbers")
    facts, taken = {name: _texts(trials[name]) for name in names}, 0
    for at, trial in enumerate(trials):
        within = (trial[_START] <= samples["time"]) & (samples["time"] <= trial[_END])
        if "session_id" in names and "session_id" in (samples.dtype.names or ()):
            within &= samples["session_id"] == trial["session_id"]
        check_count((taken := taken + int(within.sum())) // 2)
        if within.any():
            yield samples[within], {name: cells[at] for name, cells in facts.items()}


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    with source.opened() as stream:
        try:
            with h5py.File(stream, "r") as file:
                yield file
        except SigcaptureError:
            raise
        except (OSError, KeyError, ValueError, TypeError, RuntimeError, OverflowError) as error:
            raise InputError("a damaged HDF5 file") from error


def _table(file: Any, paths: list[str]) -> Any:
    """The first that is there. A link is never followed, since it may lead to another file."""
    for path in paths:
        node = file
        for name in path.split("/"):
            link = node.get(name, getlink=True) if isinstance(node, h5py.Group) else None
            node = node[name] if isinstance(link, h5py.HardLink) else None
        if isinstance(node, h5py.Dataset) and node.ndim == 1 and not node.dtype.hasobject:
            return None if node.is_virtual or node.external else node
    return None


def _rows(table: Any) -> Rows | None:
    if table is None:
        return None
    check_count(len(table))
    if table.nbytes > _MOST_BYTES:
        raise InputError("its table is larger than any that ioHub writes")
    return np.asarray(table[:])


def _texts(values: Rows) -> list[str]:
    try:
        return [each.decode() if isinstance(each, bytes) else str(each) for each in values.tolist()]
    except UnicodeDecodeError as error:
        raise InputError("the labels of its trials are not UTF-8 text") from error
