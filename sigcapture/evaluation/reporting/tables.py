"""Tables of words, which the terminal, the report and the window each lay out in their own way."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from sigcapture.evaluation.metrics.bounds import FEW_SIGNATURES

Translate: TypeAlias = Callable[[str], str]
"""Is given each English template, before its fields are filled."""

ATTACKS = {
    "skilled": "Skilled forgeries",
    "random": "Random forgeries",
    "pooled": "Skilled and random together",
}


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1
    """So many are aligned to the left. The others hold numbers."""


def percent(rate: float | None, signatures: int) -> str:
    """A rate that rests on few signatures gets no decimals, unless it would pass for 0 or 100%."""
    if rate is None:
        return "–"
    is_coarse = signatures < FEW_SIGNATURES and (rate in (0, 1) or 0.01 <= rate <= 0.99)
    return f"{rate:.0%}" if is_coarse else f"{rate:.2%}"


def percents(signatures: int, *rates: float | None) -> list[str]:
    return [percent(rate, signatures) for rate in rates]


def span(interval: tuple[float, float]) -> str:
    """Rounded outwards, so that it never claims more than was found."""
    low, high = (round(1000 * end, 6) for end in interval)
    return f"{math.floor(low) / 10:.1f}–{math.ceil(high) / 10:.1f}%"
