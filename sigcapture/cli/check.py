from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar
from sigcapture.cli.reminders import report_on


def command(study: Annotated[Path, typer.Argument()], as_json: JsonOption = False) -> None:
    """Verify every checksum in a study. Exits 2 if a file is damaged, missing or unknown."""
    from sigcapture.study.check import check
    from sigcapture.study.opening import open_study

    with progress_bar("Checking") as progress:
        checkup = check(opened := open_study(study), progress)
    problems = [str(problem) for problem in checkup.problems]
    for problem in problems:
        complain(problem)
    sound = checkup.files - len(problems)
    report_on(
        opened,
        {"ok": not problems, "files": checkup.files, "takes": checkup.takes, "problems": problems},
        [f"{sound:,} of {checkup.files:,} files are sound, with {checkup.takes:,} signatures."],
        as_json,
    )
    raise typer.Exit(2 if problems else 0)
