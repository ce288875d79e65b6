"""The formats, in the one table that commands, dialogs and ``read`` go by.

A format's module is loaded when it is first used. It has ``read(source, options)``, which yields
recordings, or ``encode(signature)``, or both. A corpus that we write also has ``file_names``.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from sigcapture.model.errors import InputError

_PEN = ("time", "hover", "pressure", "tilt", "rotation", "height")
CARRIED = (*_PEN, "unit", "input", "synthetic")
"""All that a signature may have besides its ink."""


class Format(NamedTuple):
    title: str
    module: str
    """Empty for a picture, which ``sigcapture.drawing`` makes."""
    suffixes: tuple[str, ...] = ()
    """Those that mean this format. The first is written."""
    names: str = ""
    """A pattern for its corpus's file names."""
    reads: bool = True
    carries: tuple[str, ...] | None = None
    """What survives writing; None if we do not write it."""

    @property
    def writes(self) -> bool:
        return self.carries is not None

    def load(self) -> ModuleType:
        return import_module(f"sigcapture.formats.{self.module}")


_WRITER, _NUMBER = "(?P<writer>[0-9]{1,6})", "(?P<number>[0-9]{1,6})"

FORMATS = {
    "csv": Format("CSV", "delimited.csv", (".csv",), carries=CARRIED),
    "tsv": Format("TSV", "delimited.tsv", (".tsv", ".tab"), carries=CARRIED),
    "json": Format("JSON", "tables.json", (".json", ".ndjson", ".jsonl")),
    "xlsx": Format("Excel", "tables.xlsx", (".xlsx", ".xlsm")),
    "hdf5": Format("HDF5", "hdf5", (".h5", ".hdf5"), carries=CARRIED),
    "svc2004": Format(
        "SVC2004",
        "corpora.svc2004",
        names=rf"u(?:ser(?=[0-9]+_)|(?=[0-9]+s)){_WRITER}[s_]{_NUMBER}\.txt",
        carries=("time", "pressure", "tilt"),
    ),
    "susig": Format(
        "SUSIG",
        "corpora.susig",
        (".sig",),
        rf"{_WRITER}_(?P<mark>[fg]|[0-9]{{1,3}})_{_NUMBER}\.sig",
        carries=("time", "pressure"),
    ),
    "deepsign": Format(
        "DeepSignDB", "corpora.deepsign", names=rf"u{_WRITER}_(?P<mark>[gs])_(?P<rest>.*)\.txt"
    ),
    "svc2021": Format("SVC2021", "corpora.svc2021"),
    "mcyt": Format("MCYT", "corpora.mcyt", (".fpg",), rf"{_WRITER}(?P<mark>[vf]){_NUMBER}\.fpg"),
    "mobisig": Format(
        "MOBISIG",
        "corpora.mobisig",
        names=rf"sign_(?P<mark>gen|for)_user{_WRITER}_user(?P<author>[0-9]+)_{_NUMBER}\.csv",
    ),
    "svc": Format("SVC", "corpora.svc", (".svc",), carries=("time", "hover", "pressure", "tilt")),
    "txyp": Format("TXYP", "delimited.txyp", (".txyp", ".eptxyp")),
    "hwr": Format("MovAlyzeR", "delimited.hwr", (".hwr",)),
    "iohub": Format("ioHub", "corpora.iohub"),
    "unipen": Format("UNIPEN", "standards.unipen", (".unp", ".unipen"), carries=CARRIED),
    "inkml": Format("InkML", "standards.inkml", (".inkml", ".ink"), carries=CARRIED),
    "iso": Format(
        "ISO/IEC 19794-7",
        "standards.iso",
        (".sdi", ".sign"),
        carries=("time", "hover", "pressure", "tilt", "rotation", "unit"),
    ),
    "png": Format("PNG", "", (".png",), reads=False, carries=("synthetic",)),
    "svg": Format("SVG", "", (".svg",), reads=False, carries=("synthetic",)),
}

_OTHER_NAMES = {
    "h5": "hdf5",
    "ndjson": "json",
    "jsonl": "json",
    "eptxyp": "txyp",
    "deepsigndb": "deepsign",
    "iso19794": "iso",
    "iso19794-7": "iso",
    "iso-19794-7": "iso",
}


def format_name(asked: str, *, to_write: bool = False) -> str:
    """Its key in the table."""
    usable = [name for name, each in FORMATS.items() if (each.writes if to_write else each.reads)]
    name = asked.lower().lstrip(".")
    if (name := _OTHER_NAMES.get(name, name)) not in usable:
        verb = "written" if to_write else "read"
        cause = f"{name} cannot be {verb}" if name in FORMATS else f"unknown format {asked!r}"
        raise InputError(f"{cause}; choose from: {', '.join(usable)}")
    return name
