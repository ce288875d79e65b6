"""What to change, as codes with values. A difference counts only beyond the signer's own."""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np


class Cause(StrEnum):
    UNUSABLE = "unusable"
    # Of the movement. A logarithm of a ratio, unless it says otherwise.
    SLOWNESS = "slowness"
    PRESSURE = "pressure"
    PAUSE = "pause"
    """Seconds more in the air before the stroke."""
    PLACE = "place"
    """A share of the signature's diagonal."""
    COURSE = "course"
    """The stroke takes another path, by this share of the diagonal."""
    EXTRA_LIFT = "extra-lift"
    MISSED_LIFT = "missed-lift"
    EXTRA_STROKE = "extra-stroke"
    MISSED_STROKE = "missed-stroke"
    # Of the picture.
    SIZE = "size"
    WIDTH = "width"
    RISE = "rise"
    """Radians by which the whole signature climbs more."""
    OUTLINE = "outline"


_NOTICEABLE = {
    Cause.SLOWNESS: math.log(1.2),
    Cause.PRESSURE: math.log(1.15),
    Cause.PAUSE: 0.2,
    Cause.PLACE: 0.05,
    Cause.COURSE: 0.03,
    Cause.SIZE: math.log(1.2),
    Cause.WIDTH: math.log(1.2),
    Cause.RISE: math.radians(7),
    Cause.OUTLINE: 0.035,
}
_NOTICEABLE_COUNT = 0.3
_OWN_RANGE = 0.85
"""The quantile of the signer's own differences, in the same direction, that is forgiven."""
_MOST = 2


class Advice(NamedTuple):
    cause: Cause
    part: int | None = None
    """The reference's stroke, from 1; for an outline, the third from the left. None is all."""
    amount: float = 1.0
    """The try's, less the reference's."""
    share: float = 1.0
    """How much of the signature it concerns."""
    towards: complex = 0j
    """Where a misplaced stroke lies from its place, with y up."""


def worth_saying(found: Iterable[Advice], own: Sequence[Sequence[Advice]]) -> tuple[Advice, ...]:
    """The most useful first, and one of each cause.

    ``own`` holds the differences that each of the signer's other signatures shows.
    """
    amounts = [{(one.cause, one.part): one.amount for one in each} for each in own]

    def excess(advice: Advice) -> float:
        theirs = [each.get((advice.cause, advice.part), 0.0) for each in amounts] or [0.0]
        usual = float(np.quantile(np.sign(advice.amount) * np.array(theirs), _OWN_RANGE))
        return abs(advice.amount) / max(_least(advice.cause), usual)

    noticeable = (one for one in found if abs(one.amount) > _least(one.cause))
    weighed = [(times * one.share**0.5, one) for one in noticeable if (times := excess(one)) > 1]
    chosen: dict[Cause, Advice] = {}
    for _, advice in sorted(weighed, key=lambda pair: -pair[0]):
        chosen.setdefault(advice.cause, advice)
    return tuple(chosen.values())[:_MOST]


def _least(cause: Cause) -> float:
    return _NOTICEABLE.get(cause, _NOTICEABLE_COUNT)
