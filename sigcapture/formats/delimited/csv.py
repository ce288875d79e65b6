"""CSV as people save it: one signature, or many in a long table."""

from collections.abc import Iterator

import numpy as np

from sigcapture.formats.delimited.text import text_grid
from sigcapture.formats.narrowing import decimal_rows
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.tables.headings import Naming
from sigcapture.formats.tables.reading import read_grid
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Input, Unit
from sigcapture.model.errors import InputError
from sigcapture.model.signature import CHANNELS, Signature

_OUR_TITLES = {"t": "t_s", **{name: f"{name}_deg" for name in ("tilt_x", "tilt_y", "rotation")}}
_SAMPLE = ("t", "x", "y", "contact", "stroke", *CHANNELS)
_FACTS = ("corpus", "signer", "signature", "kind", "visit", "day", "author", "level")
_FACTS_OF_INK = ("unit", "input", "synthetic")


def read(source: Source, options: ReadOptions) -> Iterator[Recording | InputError]:
    return read_grid(text_grid(source, Naming(options.columns)), options)


def encode(signature: Signature, separator: str = ",") -> bytes:
    unit = "" if signature.unit == Unit.DEVICE else f"_{signature.unit}"
    titles = {**_OUR_TITLES, "x": f"x{unit}", "y": f"y{unit}"}
    names = [name for name in _SAMPLE if getattr(signature, name) is not None]
    facts = {"input": signature.input} if signature.input != Input.UNKNOWN else {}
    ending = {**facts, **({"synthetic": "1"} if signature.synthetic else {})}
    head = separator.join([*(titles.get(name, name) for name in names), *ending])
    tail = "".join(separator + value for value in ending.values())
    rows = decimal_rows([_written(signature, name) for name in names], separator, tail + "\n")
    return f"{head}\n{rows}".encode()


def long_table_head(separator: str = ",") -> bytes:
    titles = [*_FACTS, *_FACTS_OF_INK, *(_OUR_TITLES.get(name, name) for name in _SAMPLE)]
    return f"{separator.join(titles)}\n".encode()


def long_table_rows(signature: Signature, label: Label, separator: str = ",") -> bytes:
    """The label's texts are ids that need no quoting."""
    facts = [label.corpus, label.writer, label.number, label.kind, label.visit, label.day]
    facts += [label.author, label.level, signature.unit, signature.input, int(signature.synthetic)]
    columns = [_written(signature, name) for name in _SAMPLE]
    head = "".join(f"{'' if fact is None else fact}{separator}" for fact in facts)
    rows = decimal_rows(columns, separator, "\n").splitlines(keepends=True)
    return "".join(head + row for row in rows).encode()


def _written(signature: Signature, name: str) -> Floats:
    values = getattr(signature, name)
    return np.full(len(signature), np.nan) if values is None else values
