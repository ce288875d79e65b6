"""A table as cells of text, whatever kind of file it came from."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

from sigcapture.formats.assembly import Conventions
from sigcapture.formats.tables.headings import ITEM, MEASURES, Naming
from sigcapture.model.errors import LimitError

Row = tuple[int, list[str]]
"""Its number in the file, and its cells."""

SEARCHED_ROWS = 100
"""How far down a header is looked for."""

_MOST_COLUMNS, _MOST_CELLS = 256, 50_000_000


@dataclass(frozen=True)
class Grid:
    titles: list[str]
    rows: Callable[[], Iterable[Row]]
    """Those below the titles. They may be asked for more than once."""
    conventions: Conventions = Conventions(y_assumed=True)  # noqa: RUF009 (frozen)
    counted_in: str = "line"
    separator: str = ""
    """Empty where numbers are stored as numbers."""
    size: int = 0
    """Of a file whose size nothing has checked yet."""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """The names of all the workbook's tables."""
    above: tuple[str, ...] = ()
    """The lines above the titles."""
    unused: tuple[str, ...] = ()
    """What else the file holds."""
    is_ink: bool = False
    """Its rows came as strokes, so a pressure of 0 is no lift."""


class Run(NamedTuple):
    """Samples that a file keeps together, such as a stroke or a trial."""

    columns: Mapping[str, Sequence[str]]
    facts: Mapping[str, str]
    """What the file says once for all of them."""
    item: int = 1
    """Which of the file's signatures they are part of."""


def stacked(runs: Sequence[Run], naming: Naming, conventions: Conventions) -> Grid:
    """One table of the runs' samples, with each fact that may be a label on every row."""
    names = list(dict.fromkeys(name for run in runs for name in run.columns))
    facts = list(dict.fromkeys(name for run in runs for name in run.facts))
    # The height of a canvas and the time of saving are no measurements of the pen.
    labels = [n for n in facts if n not in names and naming.heading(n).role not in MEASURES]
    width, count = len(names) + len(labels), sum(map(_length, runs))
    if width > _MOST_COLUMNS or width * count > _MOST_CELLS:
        raise LimitError(f"{width:,} columns of {count:,} samples are more than a table may have")
    has_items = len({run.item for run in runs}) > 1

    def rows() -> Iterator[list[str]]:
        for run in runs:
            said = [run.facts.get(name, "") for name in labels] + [str(run.item)] * has_items
            columns = [run.columns.get(name) or repeat("", _length(run)) for name in names]
            yield from ([*cells, *said] for cells in zip(*columns, strict=True))

    unused = tuple(name for name in facts if name not in labels)
    titles = names + labels + [ITEM] * has_items
    return Grid(titles, lambda: enumerate(rows(), 1), conventions, "point", unused=unused)


def _length(run: Run) -> int:
    return max(map(len, run.columns.values()), default=0)
