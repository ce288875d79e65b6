from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar, report
from sigcapture.cli.reminders import report_on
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
    from sigcapture.study.check import unknown_files
    from sigcapture.study.writer import StudyWriter, opened_to_copy

    if forget:
        if folder is None:
            raise InputError("--forget needs the backup's folder")
        with StudyWriter(study) as writer:
            forget_backup(writer, folder)
        report({"forgotten": str(folder)}, [f"Withdrawals no longer go to {folder}."], as_json)
        return
    with opened_to_copy(study) as source, progress_bar("Backing up") as progress:
        backup = back_up(source, folder and folder_within(source, folder), progress)
    warnings = list(filter(None, [backup.warning, *unknown_files(source)]))
    for warning in warnings:
        complain(warning)
    result = {"folder": str(backup.folder), "verified_at": backup.verified_at, "warnings": warnings}
    report_on(source, result, [f"The backup in {backup.folder} is complete and verified."], as_json)
