"""An Excel workbook. Each sheet that has columns for x and y is a table."""

import io
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

import openpyxl

from sigcapture.formats.assembly import unused_notice
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import NotASignatureError, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.tables.grid import SEARCHED_ROWS, Grid, Row
from sigcapture.formats.tables.headings import Naming
from sigcapture.formats.tables.reading import read_grid
from sigcapture.model.errors import InputError, LimitError, SigcaptureError

_MOST_UNPACKED_BYTES = 500_000_000
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 256
_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, SyntaxError, RuntimeError)
_FAULTS_OF_CONTENT = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError)


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    book, naming = _opened(io.BytesIO(source.data())), Naming(options.columns)
    grids = {sheet.title: _grid(sheet, naming) for sheet in book.worksheets}
    if not (tables := {name: grid for name, grid in grids.items() if grid}):
        raise NotASignatureError("no sheet has columns headed x and y; name them with --columns")
    others = unused_notice((name for name in grids if name not in tables), "sheets")
    for name, grid in tables.items():
        place = f"sheet {name!r}: " * (len(tables) > 1)
        try:
            named = replace(grid, sheet=name * (len(tables) > 1), sheets=tuple(tables))
            for found in read_grid(named, options):
                if isinstance(found, InputError):
                    yield type(found)(f"{place}{found}")
                else:
                    yield found.noting(others)
        except InputError as error:
            yield type(error)(f"{place}{error}")


@contextmanager
def _library_faults() -> Iterator[None]:
    """openpyxl has no error of its own for a damaged file."""
    try:
        yield
    except SigcaptureError:
        raise
    except (*_FAULTS, *_FAULTS_OF_CONTENT) as error:
        raise InputError(
            "not a workbook that can be read; save it again as .xlsx, with no password"
        ) from error


def _opened(file: io.BytesIO) -> Any:
    with _library_faults(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # Of styles, which are never used.
        if sum(each.file_size for each in ZipFile(file).filelist) > _MOST_UNPACKED_BYTES:
            raise LimitError(f"past the limit of {_MOST_UNPACKED_BYTES // 10**6} MB, once unpacked")
        return openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)


def _grid(sheet: Any, naming: Naming) -> Grid | None:
    sheet.reset_dimensions()  # Some programs state too few rows.
    above: tuple[str, ...] = ()
    for number, cells in islice(_rows(sheet, 0), SEARCHED_ROWS):
        if naming.starts_table(cells):
            if naming.by_position:
                number, cells = number - 1, [""] * len(cells)
            below = partial(_rows, sheet, number, len(cells))
            return Grid(cells, below, counted_in="row", above=above)
        above += (",".join(cells),)
    return None


def _rows(sheet: Any, skipped: int, width: int = 0) -> Iterator[Row]:
    with _library_faults():
        rows = sheet.iter_rows(min_row=skipped + 1, values_only=True)
        for number, values in enumerate(rows, skipped + 1):
            if number > _MOST_ROWS:
                raise LimitError(f"past the limit of {_MOST_ROWS:,} rows")
            cells = list(map(_text, values[:_MOST_COLUMNS]))
            yield number, cells + [""] * (width - len(cells))


def _text(value: object) -> str:
    if isinstance(value, datetime | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return (datetime(2000, 1, 1) + value).isoformat()
    return "" if value is None else str(value)
