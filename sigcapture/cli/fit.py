import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from sigcapture.cli.output import JsonOption, complain, progress_bar, report
from sigcapture.model.errors import InputError

_HEADINGS = {
    "skilled_eer": "skilled EER",
    "forgeries_accepted": "forgeries accepted",
    "genuine_not_accepted": "genuine not accepted",
    "genuine_rejected": "genuine rejected",
}
_CAVEATS = {
    "signers_left_out": "Signers left out, for want of two usable genuine signatures: {:,}.",
    "signers_with_one_visit": "Signers who came once: {:,}. Expect more refusals on another day.",
    "synthetic_signers": "Synthetic signers: {:,}. Their figures say nothing of real people.",
    "signers_with_stand_ins": (
        "Signers with synthetic forgeries only: {:,}. Human forgers may get in more often."
    ),
}


def command(
    studies: Annotated[list[Path], typer.Argument(metavar="STUDY...")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")] = Path(
        "model.json"
    ),
    overwrite: Annotated[
        bool, typer.Option("--overwrite", "--replace", help="Replace that file.")
    ] = False,
    matcher: Annotated[
        str, typer.Option(metavar="M", help="default, or ta-rnn with the 'neural' extra.")
    ] = "default",
    pairs: Annotated[
        int | None, typer.Option(metavar="N", help="For ta-rnn to learn from; 20,000 by default.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Fit a matcher to your own signers, with or without forgeries."""
    from sigcapture.evaluation.fitting.studies import fit_studies
    from sigcapture.matching.models import save_model
    from sigcapture.storage.outputs import check_output
    from sigcapture.study.opening import open_study

    check_output(out, overwrite)
    with progress_bar("Opening") as progress:
        opened = [open_study(path, progress) for path in studies]
    for study in opened:
        # Where nothing at all can be read, fitting stops and gives the cause itself.
        if (damage := study.damage) and len(study.index()):
            complain(f"files left out: {len(damage):,}, such as {damage[0]}")
    with progress_bar("Fitting") as progress:
        try:
            model = fit_studies(opened, progress, matcher, pairs)
        except InputError as error:
            raise InputError(f"{', '.join(map(str, studies))}: {error}") from error
    save_model(model, out)
    facts = {"model": str(out), "accept": model.accept, "reject": model.reject, **model.provenance}
    del facts["signers"]
    report(facts, _in_words(facts), as_json)


def _in_words(facts: Mapping[str, Any]) -> Iterator[str]:
    from sigcapture.evaluation.metrics.bounds import exact_interval

    yield f"Wrote {facts['model']}, fitted on {facts['people']} people."
    yield f"It accepts from a score of {facts['accept']} and rejects below {facts['reject']}."
    if "unseen" in facts:
        yield "On people held out from the weights and the thresholds:"
    else:
        yield "On people held out from the weights, on whom the thresholds were set:"
    yield "  ".join(["references", *_HEADINGS.values()])
    for row in facts.get("unseen") or facts["held_out"]:
        cells = (f"{row[name]:{len(heading)}.1%}" for name, heading in _HEADINGS.items())
        yield "  ".join([f"{row['references']:10}", *cells])
    if forgeries := facts["forgeries"]:
        bound = math.ceil(1000 * exact_interval(0, forgeries)[1]) / 10
        yield f"Forgeries by people: {forgeries:,}. So many can show no rate to be under {bound}%."
    yield from (words.format(facts[name]) for name, words in _CAVEATS.items() if facts[name])
