"""How commands speak: results on standard output, complaints and progress on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer

from sigcapture.model.progress import Progress, no_progress

JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def report(result: Mapping[str, object], lines: Iterable[str], as_json: bool) -> None:
    if as_json:
        print(json.dumps(result, allow_nan=False))
    else:
        print(*map(_printable, lines), sep="\n")


def complain(message: str) -> None:
    print(f"sigcapture: {_printable(message)}", file=sys.stderr)


def aligned(facts: Mapping[str, object]) -> list[str]:
    width = max(map(len, facts))
    return [f"{name:<{width}}  {value}" for name, value in facts.items()]


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """Shown only on a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _printable(line: str) -> str:
    """A file name must not break the line or command the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
