"""DeepSignDB: a count line, then the columns of whichever corpus the writer came from."""

import re
from collections.abc import Iterator

from sigcapture.formats.assembly import Conventions, assemble
from sigcapture.formats.corpora.counted import named, read_counted
from sigcapture.formats.options import ReadOptions
from sigcapture.formats.recording import Label, Recording
from sigcapture.formats.source import Source
from sigcapture.formats.table import FORMATS
from sigcapture.model.device import Input
from sigcapture.model.take import Kind

_LAYOUTS = {
    4: "x y t pressure",
    6: "x y t azimuth altitude pressure",
    7: "x y t button azimuth altitude pressure",
}
_INPUTS = {"stylus": Input.PEN, "finger": Input.FINGER}
_SESSION = re.compile(r"(?<![a-z])s0*([1-9][0-9]?)(?![0-9])")


def read(source: Source, options: ReadOptions) -> Iterator[Recording]:
    columns = named(read_counted(source.text()).strictly(), _LAYOUTS, options)
    tool = next((folder for folder in source.folders[:2] if folder in _INPUTS), "")
    has_angles = "azimuth" in columns
    conventions = Conventions(
        rate=100,
        y_assumed=True,
        pressure_max=1023 if has_angles else None,
        input=_INPUTS.get(tool, Input.PEN if has_angles else Input.UNKNOWN),
    )
    yield assemble(columns, conventions, options, _label(source, tool))


def _label(source: Source, tool: str) -> Label | None:
    if not (name := re.fullmatch(FORMATS["deepsign"].names, source.path.name.lower())):
        return None
    # Nothing promises that the two sets number their writers apart.
    sets = (folder for folder in source.folders[:3] if folder in ("development", "evaluation"))
    session, numbers = _SESSION.search(name["rest"]), re.findall("[0-9]+", name["rest"])
    return Label(
        f"DeepSignDB {next(sets, '').title()}".strip(),
        f"u{name['writer']}",
        Kind.GENUINE if name["mark"] == "g" else Kind.FORGERY,
        visit=int(session[1]) if session else 0,
        number=int(numbers[-1][-6:]) if numbers else 0,
        name=f"{tool}/{name[0]}",
    )
