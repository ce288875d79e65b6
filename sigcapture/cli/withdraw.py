from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, complain
from sigcapture.cli.reminders import report_on
from sigcapture.model.errors import InputError


def command(
    study: Annotated[Path, typer.Argument()],
    signer: Annotated[str, typer.Argument(help="An id, or a label such as 'SVC2004 Task 2 U3'.")],
    yes: Annotated[bool, typer.Option("--yes", help="It cannot be undone.")] = False,
    told: Annotated[
        bool,
        typer.Option("--told", help="Afterwards: whoever has a release with them has been told."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Delete a person, and the forgeries of them and by them, from a study and its backups."""
    from sigcapture.study.consent import withdraw
    from sigcapture.study.participants import identify
    from sigcapture.study.releases import record_told, untold
    from sigcapture.study.writer import StudyWriter

    with StudyWriter(study) as writer:
        try:
            id_ = identify(writer, signer)
        except InputError as error:
            if writer.damage:
                raise InputError(f"{error}, unless in {writer.damage[0]}") from error
            raise
        if told and id_ not in writer.identities.withdrawn:
            raise InputError(f"{study}: {id_} has not withdrawn; --told is for afterwards")
        if not yes and id_ not in writer.identities.withdrawn:
            label = writer.dossier(id_).signer.label
            raise InputError(f"{study}: this deletes all of {label} for good; add --yes to do it")
        outcome = withdraw(writer, id_)
        if told:
            record_told(writer, [each for each in untold(writer) if each in outcome.releases])
    for obstacle in outcome.unfinished:
        complain(f"unfinished: {obstacle}")
    lines = [f"{id_} has withdrawn."]
    if outcome.releases and set(outcome.releases).isdisjoint(untold(writer)):
        lines.append("Whoever has a release with them in it has been told.")
    releases = [each._asdict() for each in outcome.releases]
    result = {"signer": id_, "releases": releases, "unfinished": outcome.unfinished}
    report_on(writer, result, lines, as_json)
    raise typer.Exit(2 if outcome.unfinished else 0)
