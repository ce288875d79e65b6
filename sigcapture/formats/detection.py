"""Which format a file is in, by its name and otherwise by its first bytes."""

import codecs
import re
from pathlib import PurePath

from sigcapture.formats.assembly import marks_stroke_starts
from sigcapture.formats.corpora.counted import read_counted
from sigcapture.formats.source import Source
from sigcapture.formats.table import FORMATS
from sigcapture.formats.tables.headings import heading

_NAMES = {
    name: re.compile(each.names, re.IGNORECASE) for name, each in FORMATS.items() if each.names
}
_SUFFIXES = {
    suffix: name for name, each in FORMATS.items() if each.reads for suffix in each.suffixes
}
_COUNTED = re.compile(r"\s*+[0-9]+[ \t]*[\r\n]\s*+(?:[-+.0-9eE]+[ \t]+){3}")
_NUMBERS = re.compile(r'[0-9][\t;|, "]+-?[0-9]')
_UNIPEN = re.compile(r"^\.(?:VERSION|COORD|PEN_DOWN|INCLUDE)\b", re.MULTILINE | re.IGNORECASE)
_INK = re.compile(r"<(?:\w{1,20}:)?ink[\s>]")
_JSON = re.compile(r'\s*+[\[{][\[{\s]*+".*"(?:x|drawing)"|[\[{\s]++"x"', re.IGNORECASE | re.DOTALL)
_NOT_ASCII = bytes([0, *range(128, 256)])
_DOCUMENTS = {".md", ".rst", ".pdf", ".html", ".htm", ".py", ".m", ".png", ".svg"}


def by_name(path: PurePath) -> tuple[str | None, re.Match[str] | None]:
    """The format, and the parts of the name if a corpus names its files so."""
    for name, pattern in _NAMES.items():
        if match := pattern.fullmatch(path.name):
            return name, match
    return _SUFFIXES.get(path.suffix.lower()), None


def detect(source: Source) -> str | None:
    name, match = by_name(source.path)
    # Other programs use these suffixes for other things, and MOBISIG is a kind of CSV.
    if name and (match or source.suffix not in (".sig", ".sign", ".csv", ".hdf5", ".h5")):
        return name
    found = None if source.suffix in _DOCUMENTS else _by_content(source)
    return found or name


def _by_content(source: Source) -> str | None:
    head = source.head()
    if head.startswith(b"\x89HDF"):
        is_iohubs = b"sigcapture" not in head and FORMATS["iohub"].load().has_samples(source)
        return "iohub" if is_iohubs else "hdf5"
    if head.startswith(b"FPG "):
        return "mcyt"
    if re.search(rb"SDI\x00[ 0][0-9]0\x00", head):
        return "iso"
    if b"\0" in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    # Only its ASCII is looked at, so that the reader can refuse another encoding by name.
    text = head.translate(None, _NOT_ASCII).decode("ascii")
    if _JSON.match(text):
        return "json"
    if "!TRIAL_CV_" in text:
        return "txyp"
    if text.lstrip().startswith("<"):
        return "inkml" if _INK.search(text) else None
    if _COUNTED.match(text):
        return _counted_format(source)
    if _UNIPEN.search(text) and text.lstrip().startswith("."):
        return "unipen"
    return _by_header(text.splitlines()[:100])


def _by_header(lines: list[str]) -> str | None:
    for number, line in enumerate(lines, 1):
        words = re.split(r"[\t;|,]" if re.search(r"[\t;|,]", line) else r"\s+", line[:2000].strip())
        if {"x", "y"} <= {heading(word.strip('"# ')).role for word in words}:
            below = [each for each in lines[number:] if each.strip()][:2]
            are_rows = [bool(_NUMBERS.search(each)) for each in below]
            # SUSIG has a count between its header and its rows.
            if "endpts" in line.lower() and are_rows[:1] != [True]:
                return "susig"
            if "fingerarea" in line.lower() and "velocityx" in line.lower():
                return "mobisig"
            if any(are_rows):
                return "csv"
    return None


def _counted_format(source: Source) -> str:
    """Several corpora share the shape, and differ in what a 0 in the fourth column means."""
    table = read_counted(source.text()).table
    if table.shape[1] not in (4, 7):
        return "deepsign" if table.shape[1] == 6 else "svc2004"
    if table.shape[1] == 4:
        return "svc2004" if marks_stroke_starts(table[:, 3]) else "svc2021"
    is_whole = not (table % 1).any()
    fits = is_whole and table[:, 6].max() <= 1024
    if fits and marks_stroke_starts(table[:, 3]):
        return "svc2004"
    return "deepsign" if fits else "svc"
