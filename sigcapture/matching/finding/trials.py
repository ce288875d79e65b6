"""Scoring many trials at once, each on the signatures that are found for it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias, TypeVar

import numpy as np

from sigcapture.matching.finding.found import Found
from sigcapture.matching.finding.guide import Guide
from sigcapture.matching.finding.search import Search
from sigcapture.matching.finding.sketch import misfit
from sigcapture.model.arrays import Floats
from sigcapture.model.signature import Signature

Described = TypeVar("Described")
_Row: TypeAlias = tuple[int, tuple[Found, ...]]


def found_table(
    enrolments: Sequence[Sequence[Search]],
    questioned: Sequence[Search],
    describe: Callable[[Signature], Described],
    table: Callable[[Sequence[Sequence[Described]], Sequence[Described]], Floats],
    is_guided: bool = True,
) -> Floats:
    """``table`` of the descriptions: a row for each enrolment, a column for each questioned one.

    Nearly every recording is read in one way against all of a signer's enrolments, so nearly all
    the trials go into one call.
    """
    if not (enrolments and questioned):
        return np.empty((len(enrolments), len(questioned)))
    if not is_guided:
        alone = [[one.alone.described(describe) for one in some] for some in enrolments]
        return table(alone, [one.alone.described(describe) for one in questioned])
    gap = cache(misfit)
    guides = [Guide(references, gap) for references in enrolments]
    blocks: dict[tuple[_Row, ...], list[tuple[int, Found]]] = defaultdict(list)
    for column, search in enumerate(questioned):
        rows: dict[Found, list[_Row]] = defaultdict(list)
        for row, guide in enumerate(guides):
            found, references, _ = guide.pair(search)
            rows[found].append((row, references))
        for found, its_rows in rows.items():
            blocks[tuple(its_rows)].append((column, found))
    parts = [
        table(
            [[one.described(describe) for one in references] for _, references in against],
            [found.described(describe) for _, found in columns],
        )
        for against, columns in blocks.items()
    ]
    whole = np.empty((len(enrolments), len(questioned), *parts[0].shape[2:]))
    for (against, columns), part in zip(blocks.items(), parts, strict=True):
        whole[np.ix_([row for row, _ in against], [column for column, _ in columns])] = part
    return whole
