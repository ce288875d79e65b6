from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar
from sigcapture.cli.reminders import report_on


def command(
    study: Annotated[Path, typer.Argument()],
    other: Annotated[
        Path, typer.Argument(help="Another station's copy, or a new folder to make one in.")
    ],
    as_json: JsonOption = False,
) -> None:
    """Bring two copies of a study level, both ways."""
    from sigcapture.exchange.merge import merge
    from sigcapture.study.writer import StudyWriter

    with StudyWriter(study) as writer, progress_bar("Merging") as progress:
        result = merge(writer, other, progress)
    for problem in (*result.problems, *result.warnings):
        complain(problem)
    line = f"{result.sent:,} signatures went to {other}, and {result.received:,} came from it."
    report_on(writer, asdict(result), [line], as_json)
    raise typer.Exit(2 if result.problems else 0)
