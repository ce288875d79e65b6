import glob
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar, report
from sigcapture.cli.reading import reads_files

if TYPE_CHECKING:
    from sigcapture.exchange.importing.incoming import Incoming
    from sigcapture.formats.options import ReadOptions

_MOST_NOTICES = 20


@reads_files
def command(
    sources: Annotated[
        list[Path],
        # One that cannot be read is reported, and the others are taken.
        typer.Argument(metavar="SOURCE...", help="Files, folders or zip archives.", readable=False),
    ],
    into: Annotated[Path, typer.Option(metavar="STUDY", help="Created if it does not exist.")],
    corpus: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Keeps these writers apart from others of that label."),
    ] = None,
    writer: Annotated[
        str | None, typer.Option(metavar="LABEL", help="They are all this writer's, and genuine.")
    ] = None,
    names: Annotated[
        str | None,
        typer.Option(metavar="PATTERN", help="Labels from names, like {writer}/{kind}_{number}."),
    ] = None,
    shareable: Annotated[
        bool, typer.Option("--shareable", help="Their terms allow these signers to be exported.")
    ] = False,
    *,
    options: "ReadOptions",
    keep_y: Annotated[
        bool, typer.Option("--keep-y", help="They are the right way up, however they look.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what they hold.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Add signatures to a study. Running it again adds nothing."""
    from sigcapture.exchange.importing.incoming import ImportRequest, Incoming

    with progress_bar("Importing") as progress:
        request = ImportRequest(
            _expanded(sources), options, corpus, writer, names, shareable, keep_y or dry_run
        )
        incoming = Incoming(request, progress)
        counts, lines = _survey(incoming) if dry_run else _import(incoming, into)
    findings, notices = incoming.findings, incoming.findings.notices.lines()
    for problem in findings.problems:
        complain(problem)
    if strays := [Path(path).name for path in findings.passed_over]:
        more = f" and {len(strays) - 3:,} more" if len(strays) > 3 else ""
        lines.append(f"Passed over, as not signatures: {', '.join(strays[:3])}{more}.")
    lines += [f"Note: {notice}" for notice in notices[:_MOST_NOTICES]]
    if len(notices) > _MOST_NOTICES:
        lines.append(f"{len(notices) - _MOST_NOTICES:,} more notes; --json lists them all.")
    found = {"problems": findings.problems, "passed_over": findings.passed_over, "notices": notices}
    report(counts | found, lines, as_json)
    raise typer.Exit(2 if findings.problems else 0)


def _import(incoming: "Incoming", into: Path) -> tuple[dict[str, object], list[str]]:
    from dataclasses import asdict

    from sigcapture.exchange.importing.adding import ImportResult, import_into
    from sigcapture.study.writer import StudyWriter

    if incoming.is_empty():
        return asdict(ImportResult()), ["Nothing was imported."]
    with StudyWriter(into, create=True) as study:
        result = import_into(study, incoming)
    lines = [
        f"Added {result.added:,} signatures and {result.new_signers:,} signers to {into}; "
        f"{result.already_there:,} were already there."
    ]
    if result.withdrawn:
        lines.append(f"Left out {result.withdrawn:,} of, or by, people who have withdrawn.")
    return asdict(result), lines


def _survey(incoming: "Incoming") -> tuple[dict[str, object], list[str]]:
    from sigcapture.exchange.importing.survey import survey
    from sigcapture.model.take import Kind

    found = survey(incoming)
    genuine, forgeries = found.kinds[Kind.GENUINE], found.kinds[Kind.FORGERY]
    line = (
        f"Found {found.signers:,} signers, {genuine:,} genuine signatures and "
        f"{forgeries:,} forgeries. Nothing was changed."
    )
    return {"signers": found.signers, "genuine": genuine, "forgeries": forgeries}, [line]


def _expanded(sources: list[Path]) -> list[Path]:
    """Windows leaves wildcards such as ``*.csv`` to each program."""
    if sys.platform != "win32":
        return sources
    patterns = (str(source).replace("[", "[[]") for source in sources)
    matches = (sorted(map(Path, glob.glob(pattern))) for pattern in patterns)  # noqa: PTH207
    return [
        path for source, found in zip(sources, matches, strict=True) for path in found or [source]
    ]
