from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.output import JsonOption, progress_bar, report
from sigcapture.model.errors import InputError

if TYPE_CHECKING:
    from sigcapture.evaluation.bench import Evaluation
    from sigcapture.evaluation.reporting.tables import Table

_PROTOCOLS = """svc2004, 1-vs-1, 4-vs-1, or susig- and one of single-session, across-session, mixed,
skilled, highly-skilled, random and multi-tablet."""
_LAYOUTS = """bob, bob-4, bob-5, bob-csv, bob-vuln, pyeer or list. By default bob, or bob-csv for a
.csv file."""
_ATTACKS = "Also score forgeries by software: regained, forgery-like or distorted. Repeat for each."
_SHOWN_PROBLEMS = 10


def command(
    study: Annotated[Path, typer.Argument(help="A study's folder.")],
    protocol: Annotated[str, typer.Option(metavar="P", help=_PROTOCOLS)] = "svc2004",
    matcher: Annotated[
        list[str] | None, typer.Option(metavar="M", help="Repeat for each, or say 'all'.")
    ] = None,
    model: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A model from 'sigcapture fit'.")
    ] = None,
    references: Annotated[
        int | None, typer.Option(metavar="N", help="5, unless the protocol fixes them.")
    ] = None,
    comparisons: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An SVC2021 or DeepSignDB list of trials.")
    ] = None,
    corpus: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the signers of this corpus.")
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Count practice takes as forgeries.")
    ] = False,
    impostors: Annotated[
        int, typer.Option(metavar="N", help="The most random forgeries of each signer.")
    ] = 39,
    attack: Annotated[list[str] | None, typer.Option(metavar="A", help=_ATTACKS)] = None,
    detector: Annotated[
        bool, typer.Option("--detector", help="Add the forgery detector's APCER and BPCER.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the split and the intervals.")] = 0,
    cores: Annotated[int | None, typer.Option(metavar="N", help="All, up to 4.")] = None,
    scores: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the scores.")] = None,
    layout: Annotated[str | None, typer.Option(metavar="L", help=_LAYOUTS)] = None,
    page: Annotated[
        Path | None, typer.Option("--report", metavar="FILE.html", help="Write the full report.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace files.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Measure matchers' error rates on a study."""
    from sigcapture.evaluation.bench import evaluate, load_matchers
    from sigcapture.evaluation.reporting.report import write_report
    from sigcapture.evaluation.reporting.score_files import layout_for, write_scores
    from sigcapture.matching.table import READY

    names = [name for word in matcher or () for name in (READY if word == "all" else [word])]
    chosen = load_matchers(names, model or ())
    if scores:
        layout = layout_for(scores, layout or ("list" if comparisons else None))
    if layout and not (scores and (comparisons or layout != "list")):
        raise InputError("--layout needs --scores, and the list layout needs --comparisons")
    _check_outputs(scores, layout, chosen, page, overwrite)
    with progress_bar("Evaluating") as progress:
        evaluation = evaluate(
            study,
            protocol,
            models=[one.model for one in chosen.values()],
            references=references,
            comparisons=comparisons,
            corpus=corpus,
            practice=practice,
            impostors=impostors,
            attacks=attack or (),
            detector=detector,
            seed=seed,
            cores=cores,
            progress=progress,
        )
    written: list[Path] = []
    try:
        if scores:
            written += write_scores(evaluation, scores, layout, overwrite)
        if page:
            write_report(evaluation, page, overwrite)
            written.append(page)
    finally:
        # A disk that has filled up meanwhile must not take the figures with it.
        lines = [*_lines(evaluation), *(f"Wrote {path}" for path in written)]
        report({**evaluation.as_dict(), "written": list(map(str, written))}, lines, as_json)


def _check_outputs(
    scores: Path | None,
    layout: str | None,
    matchers: Collection[str],
    page: Path | None,
    overwrite: bool,
) -> None:
    """Before the work, so that a slip of the hand costs nobody an hour."""
    from sigcapture.evaluation.reporting.score_files import possible_files
    from sigcapture.storage.outputs import check_output

    files = []
    if scores and layout:
        # The name that was given may be only the stem of those that are written.
        check_output(scores, overwrite=True)
        files = possible_files(scores, layout, matchers)
    if page and page.resolve() in map(Path.resolve, files):
        raise InputError(f"{page}: named for both the scores and the report")
    for file in filter(None, (*files, page)):
        check_output(file, overwrite)


def _lines(evaluation: "Evaluation") -> Iterator[str]:
    from sigcapture.evaluation.reporting import details, overview, tables

    yield from (f"Note: {warning}" for warning in overview.warnings_of(evaluation))
    yield overview.description_of(evaluation)
    kinds = overview.headline_tables, overview.software_tables, overview.problem_tables
    for table in (table for kind in kinds for table in kind(evaluation)):
        yield from ("", table.title, *_columns(table))
    for name, result in evaluation.results.items():
        if (mean := details.mean_over_corpora(result)) is not None:
            headline = next(iter(result.attacks.values()))
            percent = partial(tables.percent, signatures=headline.signatures)
            each = ", ".join(f"{one.name} {percent(one.eer)}" for one in result.by["corpus"])
            yield from ("", f"{name}, each corpus on its own: {each}; mean {percent(mean)}")


def _columns(table: "Table") -> Iterator[str]:
    rows = [table.header, *table.rows[:_SHOWN_PROBLEMS]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    if (more := len(table.rows) - _SHOWN_PROBLEMS) > 0:
        yield f"and {more:,} more, which --json and --report list"
