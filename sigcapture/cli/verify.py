from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, report
from sigcapture.cli.reading import reads_files
from sigcapture.model.errors import InputError

if TYPE_CHECKING:
    from sigcapture.formats.options import ReadOptions
    from sigcapture.formats.recording import Notices
    from sigcapture.model.signature import Signature

EXIT_CODES = {"accept": 0, "reject": 1, "inconclusive": 3}


@reads_files
def command(
    file: Annotated[Path, typer.Argument(help="The questioned signature.")],
    reference: Annotated[
        list[Path], typer.Option(metavar="FILE", help="A genuine signature. Repeat for each.")
    ],
    matcher: Annotated[
        str, typer.Option(metavar="M", help="Another of the manual's matchers.")
    ] = "default",
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model from 'sigcapture fit'.")
    ] = None,
    *,
    options: "ReadOptions",
    as_json: JsonOption = False,
) -> None:
    """Check a signature. Exits 0 accept, 1 reject, 3 inconclusive."""
    from sigcapture.formats.recording import Notices
    from sigcapture.matching import enroll, verify
    from sigcapture.matching.wording import explain

    notices = Notices()
    questioned = _matchable(file, options, notices, is_reference=False)
    references = [_matchable(path, options, notices, is_reference=True) for path in reference]
    verdict = verify(enroll(references, matcher, model), questioned)
    notes = notices.lines()
    for note in notes:
        complain(note)
    reasons = [
        {"code": reason.code, "values": dict(reason.values), "text": explain(reason)}
        for reason in verdict.reasons
    ]
    report(
        {
            "decision": verdict.decision,
            "score": verdict.score,
            "reasons": reasons,
            "notices": notes,
        },
        [f"{verdict.decision} (score {verdict.score:.2f})", *map(explain, verdict.reasons)],
        as_json,
    )
    raise typer.Exit(EXIT_CODES[verdict.decision])


def _matchable(
    path: Path, options: "ReadOptions", notices: "Notices", is_reference: bool
) -> "Signature":
    """Asks ahead of ``enroll`` and ``verify``, which could not name the file."""
    from sigcapture.cli.long_files import refuse_if_too_long
    from sigcapture.formats import read_recording
    from sigcapture.matching.verifier import refusal
    from sigcapture.matching.wording import explain

    refuse_if_too_long(path, options)
    recording = read_recording(path, options)
    signature = recording.signature
    notices.add(path, recording.notices)
    try:
        reason = refusal(signature)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if reason and is_reference:
        raise InputError(f"{path}: cannot be a reference. {explain(reason)}")
    return signature
