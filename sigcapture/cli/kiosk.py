import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.displays import DisplayOption
from sigcapture.cli.output import JsonOption, progress_bar, report, say
from sigcapture.cli.verify import EXIT_CODES
from sigcapture.model.errors import InputError, SigcaptureError, cause_of
from sigcapture.model.progress import Progress

if TYPE_CHECKING:
    from sigcapture.kiosk.gate import Pass
    from sigcapture.kiosk.station import Result

_LONGEST_TIMEOUT = 86_400
_Done = tuple[dict[str, object], str]
"""What a chore came to, for programs and for people."""


def command(
    store: Annotated[Path, typer.Argument(help="The kiosk's folder. A new one is set up.")],
    claim: Annotated[
        str | None, typer.Option(metavar="ID", help="Verify this one person, then exit.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="When --claim gives up.")] = 120,
    desk: Annotated[bool, typer.Option(help="Put the desk window on a second display.")] = True,
    display: DisplayOption = None,
    passphrase_stdin: Annotated[
        bool, typer.Option("--passphrase-stdin", help="Read the passphrase from standard input.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Verify every file.")] = False,
    back_up: Annotated[
        bool, typer.Option("--back-up", help="Remove expired attempts, and back up now.")
    ] = False,
    restore: Annotated[
        Path | None, typer.Option(metavar="BACKUP", help="Make STORE anew from a backup.")
    ] = None,
    export_trail: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Export the audit trail.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run an unattended station that enrols and verifies signers.

    Each result is a line of JSON. With --claim it exits 0 accept, 1 reject, 3 inconclusive or
    nobody signed, 2 out of service. --check, --back-up, --restore and --export-trail need no
    display.
    """
    chores = [check, back_up, restore, export_trail]
    if sum(map(bool, [*chores, claim is not None])) > 1:
        raise InputError("give one of --claim, --check, --back-up, --restore and --export-trail")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise InputError(f"--timeout must be above 0 and at most {_LONGEST_TIMEOUT} seconds")
    if export_trail:
        from sigcapture.storage.outputs import check_output

        check_output(export_trail, overwrite=None)
    if any(chores):
        granted = _granted(restore or store, passphrase_stdin) or _asked(restore or store)
        with progress_bar("Reading the kiosk") as progress:
            if restore:
                facts, line = _restore(store, granted.key, progress, restore)
            elif export_trail:
                facts, line = _export(store, granted.key, progress, export_trail)
            else:
                facts, line = (_back_up if back_up else _check)(store, granted.key, progress)
        report(facts, [line], as_json)
    elif claim is None:
        from sigcapture.gui.kiosk.launch import run_kiosk

        granted_now = _granted(store, passphrase_stdin)
        run_kiosk(store, granted_now, _say_ready, _print, desk=desk, display=display)
    else:
        raise typer.Exit(_verify_one(store, claim, timeout, passphrase_stdin, display))


def _verify_one(
    store: Path, claim: str, timeout: float, passphrase_stdin: bool, display: str | None
) -> int:
    """The code comes from a recorded result alone, never from how Qt's loop ended."""
    from sigcapture.gui.kiosk.launch import run_kiosk
    from sigcapture.kiosk.keys import load_keys
    from sigcapture.kiosk.members import plain_id

    if not plain_id(claim):
        raise InputError("--claim needs an id")
    load_keys(store)
    results: list[Result] = []

    def note(result: "Result") -> None:
        results.append(result)
        _print(result)

    granted = _granted(store, passphrase_stdin)
    run_kiosk(store, granted, _say_ready, note, claim, timeout, display=display)
    if not results:
        return EXIT_CODES["inconclusive"]
    if results[-1].fault:
        raise SigcaptureError(f"out of service: {results[-1].fault}")
    return EXIT_CODES[results[-1].decision or "reject"]


def _check(folder: Path, key: bytes, progress: Progress) -> _Done:
    from sigcapture.kiosk.backup import check_folder

    contents = check_folder(folder, key, progress)
    signers, entries = len(contents.members()), contents.ledger.count
    line = f"Every file is sound. Signers: {signers:,}. Entries in the audit trail: {entries:,}."
    return {"signers": signers, "entries": entries}, line


def _back_up(folder: Path, key: bytes, progress: Progress) -> _Done:
    from sigcapture.kiosk.backup import back_up
    from sigcapture.kiosk.store import Store
    from sigcapture.kiosk.upkeep import Upkeep

    with Store(folder, key) as store:
        try:
            Upkeep(store).tidy()
        finally:
            backup = back_up(store, progress)
        facts = {"signers": len(store.members), "entries": store.ledger.count}
    return {**facts, "backup": str(backup)}, f"Verified {backup}"


def _restore(folder: Path, key: bytes, progress: Progress, backup: Path) -> _Done:
    from sigcapture.kiosk.backup import restore

    restore(backup, folder, key, progress)
    facts, line = _check(folder, key, progress)
    return facts, f"Restored {folder}. {line}"


def _export(folder: Path, key: bytes, progress: Progress, path: Path) -> _Done:
    from sigcapture.kiosk.audit import export_trail
    from sigcapture.kiosk.store import Store

    with Store(folder, key) as store:
        entries = export_trail(store, path, progress)
    return {"entries": entries, "path": str(path)}, f"Saved {entries:,} entries: {path}"


def _granted(folder: Path, passphrase_stdin: bool) -> "Pass | None":
    from sigcapture.kiosk.gate import Gate, kept_pass

    if passphrase_stdin:
        return Gate(folder).open(_line_of_input())
    return kept_pass(folder)


def _line_of_input() -> str:
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise InputError("the passphrase on standard input must be in UTF-8") from None


def _asked(folder: Path) -> "Pass":
    from getpass import getpass

    from sigcapture.kiosk.gate import Gate
    from sigcapture.kiosk.keys import load_keys

    load_keys(folder)
    if not sys.stdin.isatty():
        raise InputError("there is no terminal to ask for the passphrase; use --passphrase-stdin")
    return Gate(folder).open(getpass("Passphrase or recovery code: "))


def _say_ready() -> None:
    print("ready", file=sys.stderr, flush=True)


def _print(result: "Result") -> None:
    try:
        say(json.dumps(result.plain()), sys.stdout)
    except OSError as error:
        raise SigcaptureError(f"standard output takes no more results: {cause_of(error)}") from None
