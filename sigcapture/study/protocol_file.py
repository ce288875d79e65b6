"""Protocols as TOML, with errors that say where and what."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

from sigcapture.model.errors import InputError, LimitError, cause_of
from sigcapture.study.protocol import Detail, Forging, Protocol, Rest, Signing, VisitPlan

BUILT_IN = ("five-minute", "susig-visual", "susig-blind", "svc2004", "svc2021-office")

_MAX_BYTES = 1_000_000
_MODELS = Protocol, VisitPlan, Signing, Rest, Forging, Detail
_STEP_KINDS = "warm-up", "genuine", "rest", "forgery"
_LONGEST_MESSAGE = 300
# Closing quotes are optional, so that nothing is scanned twice.
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_MOST_KEY_PARTS = 8
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{_MOST_KEY_PARTS}}}")


def load_protocol(source: str | Path) -> Protocol:
    """A built-in protocol by its name, or a file."""
    if source in BUILT_IN:
        folder = files("sigcapture.resources") / "protocols"
        consent = (folder / "consent.txt").read_text(encoding="utf-8")
        text = (folder / f"{source}.toml").read_text(encoding="utf-8")
        return validated({"consent": consent, **tomllib.loads(text)})
    try:
        # Not by its size, since a pipe has none.
        with Path(source).open(encoding="utf-8-sig") as file:
            text = file.read(_MAX_BYTES + 1)
        if len(text.encode()) > _MAX_BYTES:
            raise LimitError("past the limit of 1 MB for a protocol")
        return parse_protocol(text)
    except OSError as error:
        built_in = ", ".join(BUILT_IN)
        raise InputError(f"{source}: {cause_of(error)}; built in are: {built_in}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{source}: not UTF-8; save it with that encoding") from error
    except InputError as error:
        raise type(error)(f"{source}: {error}") from error


def parse_protocol(text: str) -> Protocol:
    _check_keys(text)
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {_brief(str(error))}{_culprit(text, error)}") from error
    except RecursionError as error:
        raise LimitError("its brackets are nested too deeply for a protocol") from error
    except ValueError as error:
        raise LimitError("a number has too many digits") from error
    return validated(fields)


def validated(fields: Mapping[str, Any]) -> Protocol:
    try:
        return Protocol.model_validate(fields)
    except ValidationError as error:
        # A misspelt key also shows as a missing one, which says less.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise InputError(_brief(_in_words(first))) from error


def protocol_text(protocol: Protocol) -> str:
    """With every default spelt out, so that a later default cannot change its meaning."""
    fields = protocol.model_dump(mode="json", exclude_none=True)
    return tomli_w.dumps(fields, multiline_strings=True)


def _check_keys(text: str) -> None:
    """The parser's time and memory grow with the square of a dotted key's length."""
    bare = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if key := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, key.start()) + 1
        raise LimitError(
            f"line {line}: a dotted key is past the limit of {_MOST_KEY_PARTS} parts; "
            "if this is text, put it in quotes"
        )


def _culprit(text: str, error: tomllib.TOMLDecodeError) -> str:
    """What stands where the parser stopped. Word processors put in marks that look right."""
    if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", str(error))):
        return ""
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :].rstrip("\r")
    if rest and not rest[0].isascii() and not rest[0].isalpha():
        name = unicodedata.name(rest[0], "control character").lower()
        return f": a {name} stands there; type plain spaces and quotes"
    return f": {rest[:20]!r}" if rest else ""


def _brief(message: str) -> str:
    """It may quote a key of any length."""
    is_long = len(message) > _LONGEST_MESSAGE
    return f"{message[: _LONGEST_MESSAGE - 60]}…{message[-59:]}" if is_long else message


def _in_words(error: Mapping[str, Any]) -> str:
    path = [part for part in error["loc"] if part not in _STEP_KINDS]
    key = path.pop() if path and isinstance(path[-1], str) else None
    pairs = [pair for pair in zip(path[::2], path[1::2], strict=False) if isinstance(pair[1], int)]
    where = ", ".join(f"{name.removesuffix('s')} {index + 1}" for name, index in pairs)
    match error["type"]:
        case "extra_forbidden":
            what = _unknown(str(key))
        case "missing":
            what = f"{key!r} is missing"
        case "string_too_short" | "too_short" if key:
            what = f"{key!r} is empty"
        case "union_tag_invalid":
            what = f"kind {error['ctx']['tag']!r} is none of {', '.join(_STEP_KINDS)}"
        case "union_tag_not_found":
            given = error["input"] if isinstance(error["input"], dict) else ()
            near = get_close_matches("kind", [name.lower() for name in given], 1)
            named = [name for name in given if [name.lower()] == near]
            what = _unknown(named[0]) if named else "'kind' is missing"
        case "literal_error" | "enum":
            what = f"{key}: input should be {error['ctx']['expected']}, not {error['input']!r}"
        case "value_error":
            what = str(error["ctx"]["error"])
        case _:
            what = f"{key or 'this'}: {error['msg'][0].lower()}{error['msg'][1:]}"
    return f"{where}: {what}" if where else what


def _unknown(key: str) -> str:
    known = {name for model in _MODELS for name in model.model_fields}
    if key in known:
        return f"the key {key!r} does not belong here"
    near = get_close_matches(key.lower(), known, 1)
    return f"unknown key {key!r}" + (f"; did you mean {near[0]!r}?" if near else "")
