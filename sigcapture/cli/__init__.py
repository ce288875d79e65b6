"""The ``sigcapture`` command: thin functions over the packages below.

A command imports what it needs inside its body, so that ``--help`` and the others stay quick.
"""

import io
import sys
from pathlib import Path

from sigcapture.model.errors import SigcaptureError, cause_of

COMMANDS = {
    "demo": "demo",
    "record": "record",
    "verify": "verify",
    "import": "import_",
    "export": "export",
    "info": "info",
    "check": "check",
    "protocol": "protocol",
    "merge": "merge",
    "backup": "backup",
    "withdraw": "withdraw",
    "lognormal": "lognormal",
    "fit": "fit",
    "evaluate": "evaluate",
    "kiosk": "kiosk",
}
"""Each name, and the module here whose ``command`` runs it."""

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe the code page of its language, which lacks most letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        code = _run(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    except Exception as error:
        _complain(_in_words(error))
        # Python's own exit code, 1, would read as a verdict.
        code = BAD_INPUT
    if code == INTERRUPTED:
        _complain("interrupted; what was saved is safe, and the command can be run again")
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    if not arguments or (len(arguments) == 1 and _names_a_study(arguments[0])):
        from sigcapture.gui.app import run

        return run(Path(arguments[0]) if arguments else None)
    from sigcapture.cli.parser import parse_and_run

    return parse_and_run(arguments, COMMANDS)


def _complain(message: str) -> None:
    from sigcapture.cli.output import complain

    complain(message)


def _in_words(error: Exception) -> str:
    from sigcapture.model.log import log_crash

    if isinstance(error, SigcaptureError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {cause_of(error)}"
    return f"stopped by a fault of its own ({type(error).__name__}); see {log_crash(error)}"


def _names_a_study(argument: str) -> bool:
    """A bare word that is no folder is more likely a mistyped command."""
    if argument in COMMANDS or argument.startswith("-"):
        return False
    return Path(argument).exists() or Path(argument).name != argument
