"""How commands speak: results on standard output, complaints and progress on standard error."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Annotated, TextIO

import typer

from sigcapture.model.errors import SaveError, cause_of
from sigcapture.model.progress import Progress, no_progress

JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def report(result: Mapping[str, object], lines: Iterable[str], as_json: bool) -> None:
    text = json.dumps(result, allow_nan=False) if as_json else "\n".join(map(_printable, lines))
    try:
        say(text, sys.stdout)
    except BrokenPipeError:
        pass  # Its reader has had enough. The exit code still tells the outcome.
    except OSError as error:
        raise SaveError(f"standard output: {cause_of(error)}") from error


def complain(message: str) -> None:
    with suppress(OSError):
        say(f"sigcapture: {_printable(message)}", sys.stderr)


def aligned(facts: Mapping[str, object]) -> list[str]:
    width = max(map(len, facts))
    return [f"{name:<{width}}  {value}" for name, value in facts.items()]


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """Shown only on a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def say(text: str, stream: TextIO | None) -> None:
    if stream is None:
        return
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # Or Python would try again as it exits, and change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise


def _printable(line: str) -> str:
    """A file name must not break the line or command the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
