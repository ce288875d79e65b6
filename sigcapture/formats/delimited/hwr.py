"""MovAlyzeR's ``.hwr``: x, y and a pressure that is 0 in the air, with no header and no times."""

from collections.abc import Iterator
from dataclasses import replace

from sigcapture.formats.delimited import csv
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Recording
from sigcapture.formats.source import Source
from sigcapture.model.errors import InputError


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    return csv.read(source, replace(options, columns=options.columns or "x,y,p"))
