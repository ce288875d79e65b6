"""TXYP, from OpenHandWrite and Eye and Pen: milliseconds, x, y pointing down, and pressure."""

from collections.abc import Iterator
from dataclasses import replace

from sigcapture.formats.assembly import Conventions
from sigcapture.formats.delimited.text import text_grid
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Recording
from sigcapture.formats.source import Source
from sigcapture.formats.tables.grid import Row
from sigcapture.formats.tables.headings import ITEM, MEASURES, Naming
from sigcapture.formats.tables.reading import read_grid
from sigcapture.model.errors import InputError

_CONVENTIONS = Conventions(time_unit="ms", y_down=True)
_LABELS, _VALUES = "!TRIAL_CV_LABELS", "!TRIAL_CV_VALUES"


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    """A line of values follows each trial's rows, and becomes a column of labels for each."""
    source.check_size()
    grid = text_grid(source, naming := Naming(options.columns))
    marks = [_cells(line) for line in source.lines() if line.startswith("!")]
    names = next((words[1:] for words in marks if words[0] == _LABELS), [])
    trials = [dict(zip(names, w[1:], strict=False)) for w in marks if w[0] == _VALUES]
    labels = [name for name in names if naming.heading(name).role not in MEASURES]

    def rows() -> Iterator[Row]:
        trial, filled = 0, set()
        for line, cells in grid.rows():
            if cells and cells[0].startswith((_LABELS, _VALUES)):
                trial += cells[0].startswith(_VALUES)
            # Eye and Pen writes a row of zeros, which is no sample.
            elif "".join(cells).strip("0., "):
                filled.add(trial)
                said = trials[trial] if trial < len(trials) else {}
                added = [str(trial + 1), *(said.get(name, "") for name in labels)]
                yield line, added * bool(trials) + cells
        if len(trials) > 1 and filled in ({0}, {len(trials)}):
            raise InputError(f"its {_VALUES} lines stand together; each must follow its own rows")

    titles = [ITEM, *labels] * bool(trials) + grid.titles
    unused = tuple(name for name in names if name not in titles)
    if trials and naming.by_position:
        raise InputError("it has trials and a header; give --columns by heading, like x=Y,y=X")
    return read_grid(
        replace(grid, titles=titles, rows=rows, conventions=_CONVENTIONS, unused=unused), options
    )


def _cells(line: str) -> list[str]:
    """Between tabs, a value may have spaces or be empty."""
    mark, *rest = line.split(maxsplit=1)
    cells = "".join(rest).split("\t" if "\t" in line.strip()[len(mark) + 1 :] else None)
    return [mark, *map(str.strip, cells)]
