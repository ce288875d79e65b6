from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, progress_bar, report
from sigcapture.model.errors import InputError


def command(
    study: Annotated[Path, typer.Argument()],
    folder: Annotated[Path | None, typer.Argument(help="Remembered for next time.")] = None,
    forget: Annotated[
        bool,
        typer.Option("--forget", help="FOLDER is destroyed: withdrawals stop waiting for it."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Update a study's backup, and verify it."""
    from sigcapture.exchange.backup import back_up, folder_within, forget_backup
    from sigcapture.study.writer import StudyWriter

    if forget:
        if folder is None:
            raise InputError("--forget needs the backup's folder")
        with StudyWriter(study) as writer:
            forget_backup(writer, folder)
        report({"forgotten": str(folder)}, [f"Withdrawals no longer go to {folder}."], as_json)
        return
    with StudyWriter(study) as writer, progress_bar("Backing up") as progress:
        backup = back_up(writer, folder and folder_within(writer, folder), progress)
    result = {"folder": str(backup.folder), "verified_at": backup.verified_at}
    report(result, [f"The backup in {backup.folder} is complete and verified."], as_json)
