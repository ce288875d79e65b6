import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.displays import DisplayOption
from sigcapture.cli.output import JsonOption, complain, report
from sigcapture.model.errors import InputError

NOT_SAVED = 1
SAVED_ELSEWHERE = 3


def command(
    out: Annotated[Path, typer.Argument(metavar="OUT.h5")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace OUT if it exists.")
    ] = False,
    rest: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long a pause ends the signature.")
    ] = 2.5,
    display: DisplayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Record one signature on a full-screen pad.

    It is saved once the pen has rested. Exits 0 if OUT was saved, 1 if the pad was closed first,
    and 3 if OUT could not be written and the signature was saved elsewhere.
    """
    if not 0 < rest < math.inf:
        raise InputError("--rest must be a number of seconds above 0")

    from sigcapture.storage.outputs import check_output

    check_output(out, overwrite)

    from sigcapture.gui.record import record

    saved = record(
        out, overwrite, rest, lambda: print("ready", file=sys.stderr, flush=True), display
    )
    if saved is None:
        complain(f"{out}: not saved: the pad was closed")
        raise typer.Exit(NOT_SAVED)
    path, signature = saved
    facts = {
        "path": str(path),
        "samples": len(signature),
        "strokes": signature.stroke_count,
        "duration_s": round(signature.duration, 3),
        "unit": signature.unit,
        "input": signature.input,
    }
    line = "Saved {path}: {samples} samples, {duration_s} s, by {input}, in {unit}"
    report(facts, [line.format_map(facts)], as_json)
    if path.resolve() != out.resolve():
        raise typer.Exit(SAVED_ELSEWHERE)
