"""Finding the table in a text file: its separator, its header and its rows."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from sigcapture.formats.recording import NotASignatureError
from sigcapture.formats.source import NOT_UTF_8, Source
from sigcapture.formats.tables.cells import is_number
from sigcapture.formats.tables.grid import SEARCHED_ROWS, Grid, Row
from sigcapture.formats.tables.headings import Naming, heading
from sigcapture.model.errors import InputError

SEPARATORS = "\t;|, "


def text_grid(source: Source, naming: Naming) -> Grid:
    lines = first_lines(source)
    number, separator, titles = _start(lines, naming)
    if naming.by_position:
        number, titles = number - 1, [""] * len(titles)
    below, above = partial(rows, source, separator, number), tuple(lines[:number])
    return Grid(titles, below, separator=separator, size=source.size, above=above)


def first_lines(source: Source) -> list[str]:
    lines = list(islice(source.lines(), SEARCHED_ROWS))
    if not any(line.strip() for line in lines):
        raise InputError("the file is empty")
    if "\0" in lines[0]:
        raise InputError(NOT_UTF_8)
    return lines


def rows(source: Source, separator: str, skipped: int) -> Iterator[Row]:
    reader, line = _reader(islice(source.lines(), skipped, None), separator, strict=True), skipped
    try:
        for row in reader:
            line = skipped + reader.line_num
            yield line, row
    except csv.Error as error:
        raise InputError(f"line {line + 1}: a quotation mark is out of place ({error})") from error


def split(line: str, separator: str) -> list[str]:
    return next(_reader([line.strip("\r\n").lstrip("#")], separator), [])


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _start(lines: Sequence[str], naming: Naming) -> tuple[int, str, list[str]]:
    """The last header before the numbers begin, since a title may mention x and y too."""
    found = None
    for number, line in enumerate(lines, 1):
        if found and (naming.by_position or sum(map(is_number, split(line, found[1]))) > 1):
            break
        splits = ((number, each, split(line, each)) for each in SEPARATORS)
        found = next((each for each in splits if naming.starts_table(each[2])), found)
    if found:
        return found
    if naming.by_position:
        raise InputError(f"no row has the {len(naming.by_position)} columns that --columns names")
    raise _no_header([line for line in lines if line.strip()])


def _no_header(lines: Sequence[str]) -> InputError:
    separator = max(SEPARATORS[:-1], key=lines[0].count)
    table = [split(line, separator) for line in lines]
    is_table = len(table) > 1 and len({len(row) for row in table}) == 1 and len(table[0]) > 1
    measures = any(heading(title).role in ("x", "y", "t") for title in table[0])
    if is_table and not measures and not any(sum(map(is_number, row)) > 2 for row in table):
        return NotASignatureError("a table, but with no columns for x and y; see --columns")
    return InputError("no header names the columns x and y; name them with --columns")
