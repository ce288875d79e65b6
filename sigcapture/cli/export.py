from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar
from sigcapture.cli.reminders import report_on

if TYPE_CHECKING:
    from sigcapture.exchange.exporting.writing import ExportResult

_MOST_NAMED = 20
_OUT = "A folder or a .zip; for csv, tsv and hdf5, a name with that suffix gives one file."
_FORMATS = "csv, tsv, hdf5, svc2004, susig, svc, unipen, inkml, iso, png or svg."


def command(
    study: Annotated[Path, typer.Argument()],
    out: Annotated[Path, typer.Argument(help=_OUT)],
    format_: Annotated[str, typer.Option("--format", metavar="F", help=_FORMATS)],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier export at OUT.")
    ] = False,
    include_unshared: Annotated[
        bool,
        typer.Option("--include-unshared", help="A private copy, with everyone in it."),
    ] = False,
    include_practice: Annotated[
        bool, typer.Option("--include-practice", help="Warm-up and practice takes too.")
    ] = False,
    dpi: Annotated[float, typer.Option(metavar="N", help="For png and svg.")] = 300,
    pen_width: Annotated[float, typer.Option(metavar="MM", help="For png and svg.")] = 0.4,
    as_json: JsonOption = False,
) -> None:
    """Release the signatures of those who agreed, under fresh ids."""
    from sigcapture.drawing.picture import PictureStyle
    from sigcapture.exchange.exporting.writing import ExportRequest, export
    from sigcapture.study.writer import opened_to_copy

    style = PictureStyle(dpi, pen_width)
    request = ExportRequest(out, format_, overwrite, include_unshared, include_practice, style)
    with opened_to_copy(study) as source, progress_bar("Exporting") as progress:
        result = export(source, request, progress)
    for problem in (*result.problems, *result.warnings):
        complain(problem)
    release, contents = result.release, result.contents
    facts = {
        "release": release.name,
        "signers": len(contents.signers),
        "genuine": contents.kinds["genuine"],
        "forgeries": contents.kinds["forgery"],
        "practice": contents.kinds["practice"],
        "synthetic": contents.features["synthetic"],
        "private": release.is_private,
        "left_out": release.left_out,
        "takes_left_out": {
            "unshared_signer": release.of_unshared_signers,
            "unshared_forger": release.by_unshared_forgers,
            "discarded": release.discarded,
            "practice": release.practice,
        },
        "not_carried": contents.not_carried(result.format),
        "notices": (notices := _notices(result)),
        "problems": result.problems,
        "warnings": result.warnings,
    }
    headline = (
        f"Exported {contents.kinds.total():,} signatures of {len(contents.signers):,} signers "
        f"to {out}, as {release.name}."
    )
    report_on(source, facts, [headline, *notices], as_json)
    raise typer.Exit(2 if result.problems else 0)


def _notices(result: "ExportResult") -> list[str]:
    from sigcapture.exchange.exporting.contents import feature_name
    from sigcapture.exchange.exporting.datasheet import MAY_SPELL_A_NAME, not_for_sharing
    from sigcapture.formats.table import FORMATS

    release, contents = result.release, result.contents
    people, lost = release.left_out, contents.not_carried(result.format)
    named = ", ".join(people[:_MOST_NAMED]) + (", ... (see --json)" * (len(people) > _MOST_NAMED))
    said = {
        not_for_sharing(release): release.is_private,
        f"Left out {len(people):,} who have not agreed to sharing: {named}.": people,
        f"Left out {release.by_unshared_forgers:,} forgeries whose forger has not agreed.": (
            release.by_unshared_forgers
        ),
        f"Left out {release.discarded:,} discarded takes.": release.discarded,
        f"Left out {release.practice:,} practice takes; see --include-practice.": release.practice,
        f"{FORMATS[result.format].title} cannot carry: {'; '.join(map(feature_name, lost))}.": lost,
        f"{contents.features['synthetic']:,} are synthetic, as the datasheet says.": (
            contents.features["synthetic"]
        ),
    }
    return [*(line for line, applies in said.items() if applies), *result.notes, MAY_SPELL_A_NAME]
