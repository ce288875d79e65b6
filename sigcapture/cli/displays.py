"""The option of the commands that fill a display."""

from typing import Annotated

import typer

DisplayOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The display to sign on, by name or number. It is remembered."
    ),
]
