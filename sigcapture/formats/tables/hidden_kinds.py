"""Refuses a table that states no kinds, but seems to hold them in words that are not known."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from sigcapture.formats.recording import Label
from sigcapture.formats.tables.cells import MISSING, folded, is_number
from sigcapture.formats.tables.headings import is_another_matter
from sigcapture.formats.tables.layout import Table
from sigcapture.model.take import Kind

Labelled = tuple[int, Mapping[int, str], Label]
"""A signature's first row: its number, the cells that hold for all its rows, and its label."""

_MOST_KINDS = 3
_CODES = re.compile(r"(?:0|-?1|2)(?:\.0)?")
_DATE = re.compile(r"[0-9][-/.:][0-9]")
_OF_FORGERS = re.compile("forg|fals|fälsch|sahte|impost|imita|attack")


def check_kinds(table: Table, signatures: Sequence[Labelled]) -> None:
    if table.says_kinds or len(signatures) < 2:
        return
    kinds = {label.kind for *_, label in signatures}
    if kinds == {Kind.GENUINE}:
        for at in signatures[0][1].keys() - table.positions.values():
            _check_column(table, at, signatures)
    elif Kind.GENUINE not in kinds and "author" in table.positions:
        _check_forgers(table, signatures)


def _check_column(table: Table, at: int, signatures: Sequence[Labelled]) -> None:
    """Kinds are two or three words or codes, and one signer's signatures have more than one."""
    title = table.title(at)
    values = {folded(cells[at]) for _, cells, _ in signatures}
    said = values - MISSING
    numbers = set(filter(is_number, said))
    is_measured = not all(map(_CODES.fullmatch, numbers)) or any(map(_DATE.search, said - numbers))
    # Two trials of an experiment always differ in something.
    is_unique = len(values) == len(signatures) and (len(values) > 2 or "item" in table.positions)
    is_a_name = is_unique or any(re.search(r"\.\w{3}$", v) for v in said)
    is_other = len(said) > _MOST_KINDS or is_another_matter(title)
    if not said or (
        (is_other or is_measured or is_a_name) and not _OF_FORGERS.search(title.lower())
    ):
        return
    firsts: dict[str, str] = {}
    for line, cells, label in signatures:
        if (first := firsts.setdefault(label.writer, folded(cells[at]))) != folded(cells[at]):
            raise table.fault(
                line,
                f"{cells[at][:20]!r} in the column {title!r} may tell forgeries apart, since "
                f"the signer also has {first[:20]!r}; write genuine or forgery there, or say "
                f"--columns forger={title} or unused={title}",
            )


def _check_forgers(table: Table, signatures: Sequence[Labelled]) -> None:
    """Where nothing is genuine, the commonest forger may be a word for nobody."""
    (usual, most), *others = Counter(label.author for *_, label in signatures).most_common(2)
    if others and most > others[0][1] and all(usual != label.writer for *_, label in signatures):
        raise table.fault(
            next(line for line, _, label in signatures if label.author == usual),
            f"{usual[:20]!r} in the column {table.title(table.positions['author'])!r} may mean "
            "nobody, since no signature would be genuine; leave such cells blank, or add a column "
            "for the kind",
        )
