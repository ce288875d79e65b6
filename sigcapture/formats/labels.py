"""Labels as people write them, in a table's cells or in the names of their files."""

import re

from sigcapture.formats.recording import Label
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind

KINDS = {
    word: kind
    for kind, words in {
        Kind.GENUINE: "genuine g gen real original authentic",
        Kind.FORGERY: "forgery forgeries f for forg forged fake skilled s impostor",
        Kind.PRACTICE: "practice p",
    }.items()
    for word in words.split()
}
_PLAIN_WORDS = {"genuine", "authentic", "forgery", "forgeries", "forged", "impostor", "fake"}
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


def kind_named_in(text: str) -> Kind | None:
    """By a whole word that can mean nothing else, as in ``W1_forgery_3``."""
    kinds = {KINDS[word] for word in re.findall("[a-z]+", text.lower()) if word in _PLAIN_WORDS}
    return kinds.pop() if len(kinds) == 1 else None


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
