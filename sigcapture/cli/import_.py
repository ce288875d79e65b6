from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar, report
from sigcapture.model.errors import InputError


def command(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Folders or files.")],
    into: Annotated[Path, typer.Option(metavar="STUDY", help="Created if it does not exist.")],
    format_: Annotated[str, typer.Option("--format", metavar="F")] = "svc2004",
    corpus: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Keeps these writers apart from others of that label."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Add a corpus to a study. Running it again adds nothing."""
    from sigcapture.exchange.importing import FORMATS, find_recordings, import_recordings
    from sigcapture.study.writer import StudyWriter

    if format_.lower() not in FORMATS:
        raise InputError(f"unknown format {format_!r}; choose from: {', '.join(FORMATS)}")
    paths = find_recordings(sources)
    with StudyWriter(into, create=True) as study, progress_bar("Importing") as progress:
        result = import_recordings(paths, study, corpus, progress)
    for problem in result.problems:
        complain(problem)
    line = (
        f"Added {result.added:,} signatures and {result.new_signers:,} signers to {into}; "
        f"{result.already_there:,} were already there."
    )
    report(asdict(result), [line], as_json)
    raise typer.Exit(2 if result.problems else 0)
