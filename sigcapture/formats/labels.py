"""Labels as people write them, in a table's cells or in the names of their files."""

import re
import unicodedata
from collections.abc import Iterable

from sigcapture.formats.recording import Label
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind

_PLAIN_WORDS = {
    Kind.GENUINE: "genuine authentic genuina genuino auténtica gerçek echt authentique",
    Kind.FORGERY: (
        "forgery forgeries forged impostor fake falsa falsificada falsificación sahte gefälscht "
        "fälschung"
    ),
    Kind.PRACTICE: "",
}
# These name a kind only where one is expected.
_SHORT_WORDS = {
    Kind.GENUINE: "g gen real original",
    Kind.FORGERY: "f for forg skilled s",
    Kind.PRACTICE: "practice p",
}
KINDS = {
    word: kind
    for kind, words in _SHORT_WORDS.items()
    for word in f"{_PLAIN_WORDS[kind]} {words}".split()
}
_FIELDS = {
    "{writer}": "(?P<writer>[^/]+?)",
    "{kind}": f"(?P<kind>{'|'.join(KINDS)})",
    "{visit}": "(?P<visit>[0-9]{1,6})",
    "{number}": "(?P<number>[0-9]{1,6})",
    "*": "[^/]*",
}


def kind_of(cell: str) -> Kind | None:
    """None for 0 and 1 too, since corpora disagree on which is which."""
    return KINDS.get(re.sub("^skilled[ _-]?(?=forg)", "", cell.lower().strip(" .,;!")))


def kind_named_in(text: str, by_letter: bool = False) -> Kind | None:
    """By a whole word that can mean nothing else, as in ``W1_forgery_3``, or by G and F."""
    plain = " ".join([*_PLAIN_WORDS.values(), "g f" * by_letter]).split()
    kinds = {KINDS[word] for word in _words(text).intersection(plain)}
    return kinds.pop() if len(kinds) == 1 else None


def are_lettered(names: Iterable[str]) -> bool:
    """Whether each has either a G or an F, and both occur. Alone, an F may be anything."""
    return {"".join(_words(name) & {"g", "f"}) for name in names} == {"g", "f"}


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).lower()))


class NamePattern:
    """Like ``{writer}/{kind}_{number}``, for the end of a path without its suffix."""

    def __init__(self, pattern: str) -> None:
        pieces = re.split(r"(\{[a-z]*\}|\*)", re.sub(r"\.\w{1,6}$", "", pattern))
        fields = [piece for piece in pieces if piece.startswith("{")]
        is_sound = set(fields) <= _FIELDS.keys() and len(set(fields)) == len(fields)
        if not is_sound or "{writer}" not in fields or pieces.count("*") > 3:
            raise InputError(
                "--names needs {writer}, and may have {kind}, {visit} and {number} once each, "
                "and up to three of *"
            )
        self._depth = pattern.count("/") + 1
        expression = "".join(_FIELDS.get(piece) or re.escape(piece) for piece in pieces)
        self._expression = re.compile(expression, re.IGNORECASE)

    def label(self, parts: tuple[str, ...]) -> Label:
        ending = "/".join(parts[-self._depth :])
        name = self._expression.fullmatch(re.sub(r"\.\w+$", "", ending))
        found = name.groupdict() if name else {}
        if not found or not (kind := kind_of(found.get("kind", "genuine"))):
            raise InputError("its name does not fit --names")
        visit, number = (int(found.get(field, 0)) for field in ("visit", "number"))
        return Label("", found["writer"], kind, visit, number, name=ending)
