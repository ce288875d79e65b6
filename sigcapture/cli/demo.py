from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, report


def command(
    folder: Annotated[Path | None, typer.Argument(help="Where to keep it.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Open the application on a study of synthetic signers."""
    from sigcapture.exchange.demo import ensure_demo

    path = ensure_demo(folder)
    report({"study": str(path), "synthetic": True}, [f"The demo study is in {path}"], as_json)

    from sigcapture.gui.app import run

    raise typer.Exit(run(path))
