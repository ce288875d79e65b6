"""Which rows of a table belong to one signature."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sized
from functools import cache
from operator import itemgetter

from sigcapture.formats.assembly import check_count
from sigcapture.formats.recording import Label
from sigcapture.formats.tables.cells import folded
from sigcapture.formats.tables.hidden_kinds import check_kinds
from sigcapture.formats.tables.layout import Table, is_total
from sigcapture.formats.tables.row_labels import RowLabels
from sigcapture.formats.tables.signature_rows import SignatureRows
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_RECORDINGS, MAX_SAMPLES

# With these, rows belong to different signatures if they differ.
_KEYS = ("corpus", "signer", "signature", "id", "kind", "forgery", "genuine", "visit", "author")
# An empty cell of the others can mean "no".
_CARRIED_DOWN = ("corpus", "signer", "visit")
_WHOLE = re.compile(r"[0-9]{1,9}(?:[.,]0+|(?:\.[0-9]+)?e\+?0?[0-8])")

_Key = tuple[str, ...]
_First = tuple[int, dict[int, str]]
"""The number of a signature's first row, and the cells that hold for all of it, by column."""


def signatures_in(table: Table) -> Iterator[SignatureRows]:
    """Each signature once its last row has been read, wherever in the table its rows are.

    A label that cannot be read stops the whole table, since its row may be any signature's.
    """
    counts, firsts = _count(table)
    if table.find_roles_by_values():
        counts, firsts = _count(table)
    roles = _roles(table)
    labels = _labels(table, counts, firsts)
    signers = {label.writer for label in labels.values() if label and label.writer}
    unfinished: dict[_Key, SignatureRows] = {}
    held = 0
    for key, line, row in _keyed(table, counts):
        if (group := unfinished.get(key)) is None:
            if key not in labels:
                continue
            group = unfinished[key] = SignatureRows(
                table, dict(zip(roles, key, strict=True)), labels[key], signers
            )
        group.lines.append(line)
        group.rows.append(row)
        if (held := held + 1) > MAX_SAMPLES:
            raise LimitError(
                f"{table.grid.counted_in} {line}: past the limit of {MAX_SAMPLES:,} rows of "
                "unfinished signatures; sort the table by signature"
            )
        if len(group.lines) == counts[key]:
            held -= len(group.lines)
            yield unfinished.pop(key)


def _roles(table: Table) -> list[str]:
    return [role for role in (*_KEYS, "item") if role in table.positions]


def _count(table: Table) -> tuple[Counter[_Key], dict[_Key, _First]]:
    counts: Counter[_Key] = Counter()
    firsts: dict[_Key, _First] = {}
    stated = [table.positions[role] for role in ("day", "level") if role in table.positions]
    # Each is dropped as soon as it changes within a signature.
    steady = [at for at, each in enumerate(table.headings) if each.role in ("", "state")]
    for key, line, row in _keyed(table, counts):
        count = counts[key] = counts.get(key, 0) + 1
        if count == 1:
            firsts[key] = line, {at: row[at].strip() for at in (*stated, *steady)}
            if len(counts) > MAX_RECORDINGS:
                raise LimitError(f"past the limit of {MAX_RECORDINGS:,} recordings")
        elif count > MAX_SAMPLES:
            check_count(count)
        elif steady:
            steady = [at for at in steady if row[at].strip() in ("", firsts[key][1][at])]
    if not counts:
        raise InputError("the file has no samples")
    return counts, {
        key: (line, {at: cells[at] for at in (*stated, *steady)})
        for key, (line, cells) in firsts.items()
    }


def _labels(
    table: Table, counts: Counter[_Key], firsts: Mapping[_Key, _First]
) -> dict[_Key, Label | None]:
    roles, longest = _roles(table), max(counts.values())
    reader = RowLabels(table, [dict(zip(roles, key, strict=True)) for key in counts])
    labels = {}
    for key, (line, cells) in firsts.items():
        is_stray = counts[key] == 1 < longest and not table.is_ours and "item" not in roles
        if is_stray and is_total(next(filter(None, key), "")):
            continue
        day, level = (cells.get(table.positions.get(role, -1), "") for role in ("day", "level"))
        try:
            labels[key] = reader.label(dict(zip(roles, key, strict=True)), day, level)
        except InputError as error:
            raise table.fault(line, str(error)) from None
        if is_stray:
            words = " ".join(filter(None, key))[:60]
            raise table.fault(line, f"no other row is labelled {words!r}, so it is no signature")
    check_kinds(table, [(*firsts[key], label) for key, label in labels.items() if label])
    return labels


def _keyed(table: Table, signatures: Sized) -> Iterator[tuple[_Key, int, list[str]]]:
    """People write a label once, on the first of the rows that it is for."""
    if not (roles := _roles(table)):
        yield from (((), line, row) for line, row in table.samples(signatures))
        return
    places = [table.positions[role] for role in roles]
    key = above = own = ("",) * len(roles)
    cells_of, cells, run = itemgetter(*places), None, 0
    spellings: dict[tuple[str, str], str] = {}

    @cache
    def spelt(role: str, cell: str) -> str:
        """As it first was, whatever its letter case, and whether or not 12 became 12.0."""
        text, same = unicodedata.normalize("NFC", cell.strip()), folded(cell)
        if _WHOLE.fullmatch(same) and (number := float(same.replace(",", "."))).is_integer():
            text = same = str(int(number))
        same = same.rstrip(".,;!") if role == "kind" else same
        return spellings.setdefault(("signer" if role == "author" else role, same), text)

    for line, row in table.samples(signatures):
        if cells != (cells := cells_of(row)):
            own = tuple([spelt(role, row[at]) for role, at in zip(roles, places, strict=True)])
        if own != above and not (run == 1 and all(map(_is_blank_or, own, key))):
            # Where the cell above was filled on every row, a blank one is meant to be blank.
            carried = (
                earlier if role in _CARRIED_DOWN and (run == 1 or not cell) else ""
                for role, earlier, cell in zip(roles, key, above, strict=True)
            )
            key, run = tuple(a or b for a, b in zip(own, carried, strict=True)), 0
        above, run = own, run + 1
        yield key, line, row


def _is_blank_or(cell: str, label: str) -> bool:
    return cell in ("", label)
