import math
from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, report


def command(
    source: Annotated[
        str, typer.Argument(metavar="FILE|NAME", help="TOML, or a built-in such as susig-visual.")
    ],
    into: Annotated[
        Path | None, typer.Option(metavar="STUDY", help="Use it there; created if need be.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check a collection protocol, and print it in full."""
    from sigcapture.study.protocol_file import load_protocol, protocol_text

    protocol = load_protocol(source)
    if into:
        from sigcapture.study.protocols import set_protocol
        from sigcapture.study.writer import StudyWriter

        with StudyWriter(into, create=True) as study:
            set_protocol(study, protocol)
    minutes = " + ".join(str(math.ceil(visit.seconds / 60)) for visit in protocol.visits)
    genuine, forgeries = protocol.takes_each
    heading = f"# {genuine} signatures and {forgeries} forgeries each, in about {minutes} minutes."
    lines = [heading, *protocol_text(protocol).splitlines()]
    report(protocol.model_dump(mode="json"), lines, as_json)
