"""Whose signature some rows of a table are, by the columns that are not measurements."""

import re
from collections.abc import Mapping, Sequence

from sigcapture.formats.labels import are_lettered, kind_named_in, kind_of
from sigcapture.formats.recording import Label
from sigcapture.formats.tables.cells import MISSING, NO, YES, folded
from sigcapture.formats.tables.layout import Table
from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind, Level

# Anything longer is a date or a code. Releases carry visits and days, and must carry no date.
_SMALL_NUMBER = re.compile(r"[^0-9]*([0-9]{1,4})(?:[.,]0)?[^0-9]*")
_NOBODY = MISSING | {"-1", "--", "–", "—", ".", "?", "n.a.", "<na>", "\\n", "nil", "no", "false"}
_NOBODY |= {"self", "nobody", "unknown", "genuine"}
# Such as "# Kind: forgery". A title that only speaks of forgeries says nothing of this signature.
_FIELD = re.compile(r"\W*+[^:=,;\t]{1,40}[:=,;\t][\W]*+((?:skilled )?\w+)\W*", re.IGNORECASE)
_NO_KIND = "its kind is blank, so it was taken as genuine; give each signature its kind"
_BY_NAME = (
    "no column gives its kind, so it was taken as a forgery by its name or the lines above it"
)


class RowLabels:
    def __init__(self, table: Table, keys: Sequence[Mapping[str, str]]) -> None:
        self._table = table
        self._signers = {_person(key["signer"]): key["signer"] for key in keys if "signer" in key}
        self._by_letter = are_lettered(map(_name, keys)) or are_lettered(table.grid.sheets)
        self._stated_above = " ".join(m[1] for m in map(_FIELD.fullmatch, table.grid.above) if m)

    def label(self, key: Mapping[str, str], day_cell: str, level_cell: str) -> Label | None:
        """Its writer is empty if the table tells signatures apart, but names nobody."""
        sheet, own_name = self._table.grid.sheet, _name(key)
        stated = self._stated_kind(key)
        author = self._author(key, stated)
        is_anothers = "" != _person(author) != _person(key.get("signer", "") or author)
        if is_anothers and stated == Kind.GENUINE:
            raise InputError(
                f"it is labelled genuine, but {self._cell('author', author)} is not its signer"
            )
        names = f"{sheet} {own_name} {self._stated_above}"
        by_name = not stated and not is_anothers and kind_named_in(names, self._by_letter)
        kind = stated or by_name or (Kind.FORGERY if is_anothers else Kind.GENUINE)
        if not any(key.values()) and not by_name:
            return None
        texts = {"visit": key.get("visit", ""), "day": day_cell, "level": level_cell}
        visit, day = (_SMALL_NUMBER.fullmatch(folded(texts[role])) for role in ("visit", "day"))
        words = "-".join(re.findall("[a-z]+", level_cell.lower()))
        level = next((each for each in Level if each == words), None)
        read = {"visit": visit, "day": day, "level": level}
        caveats = [_left_out(r) for r in read if not read[r] and folded(texts[r]) not in MISSING]
        is_blank = not stated and bool({"kind", "genuine"} & key.keys())
        caveats += [_NO_KIND] * (is_blank and kind == Kind.GENUINE)
        caveats += [_BY_NAME] * (by_name == Kind.FORGERY)
        numbers = re.findall("[0-9]+", folded(own_name))
        return Label(
            key.get("corpus", ""),
            key.get("signer", ""),
            kind,
            visit=int(visit[1]) if visit else 0,
            number=int(numbers[-1][-6:]) if numbers else 0,
            level=level,
            author=author,
            day=int(day[1]) if day else None,
            name="/".join([sheet] * bool(sheet) + list(key.values())) if own_name else "",
            caveat="; ".join(caveats),
        )

    def _stated_kind(self, key: Mapping[str, str]) -> Kind | None:
        said = []
        if cell := key.get("kind"):
            if not (kind := kind_of(folded(cell))):
                raise InputError(
                    f"{self._cell('kind', cell)} is none of genuine, forgery and practice; for 0 "
                    "and 1, head the column is_forgery or is_genuine; if it holds no kinds, say "
                    f"--columns unused={self._title('kind')}"
                )
            said.append(kind)
        for role, forged in (("forgery", YES), ("genuine", NO)):
            if (answer := folded(key.get(role, ""))) in YES | NO:
                said.append(Kind.FORGERY if answer in forged else Kind.GENUINE)
            elif len(answer) > 1 and (kind := kind_of(answer)):
                said.append(kind)
            elif answer:
                raise InputError(f"{self._cell(role, key[role])} is neither yes nor no")
        if {Kind.GENUINE, Kind.FORGERY} <= set(said):
            raise InputError("one column says that it is genuine, and another that it is forged")
        return said[0] if said else None

    def _author(self, key: Mapping[str, str], stated: Kind | None) -> str:
        """Empty for the ways in which people write that there is no forger."""
        cell = key.get("author", "")
        person, is_nobody = _person(cell), folded(cell) in _NOBODY or _person(cell) == "0"
        if not cell or person not in self._signers:
            return "" if is_nobody else cell
        if is_nobody and not stated and person != _person(key["signer"]):
            raise InputError(
                f"{self._cell('author', cell)} may be the signer of that name, or nobody; "
                "add a column for the kind"
            )
        return "" if is_nobody and stated != Kind.FORGERY else self._signers[person]

    def _cell(self, role: str, cell: str) -> str:
        return f"{cell[:20]!r} in the column {self._title(role)!r}"

    def _title(self, role: str) -> str:
        return self._table.title(self._table.positions[role])


def _name(key: Mapping[str, str]) -> str:
    return key.get("signature") or key.get("id", "")


def _person(cell: str) -> str:
    """A spreadsheet makes 7 of 007."""
    return folded(cell).lstrip("0") or "0" if cell.isdigit() else folded(cell)


def _left_out(role: str) -> str:
    wanted = f"one of {', '.join(Level)}" if role == "level" else "a number such as 2"
    return f"its {role} is not {wanted}, and was left out"
