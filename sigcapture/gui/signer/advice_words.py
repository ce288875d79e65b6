"""Advice in plain words."""

import math

from PySide6.QtCore import QCoreApplication

from sigcapture.training.advice import Advice, Cause


def advice_text(advice: Advice) -> str:
    translate = QCoreApplication.translate
    more, less = _sentences()[advice.cause]
    is_ratio = advice.cause in (Cause.SLOWNESS, Cause.PRESSURE, Cause.SIZE, Cause.WIDTH)
    ratio = math.exp(advice.amount) if is_ratio else 1
    # Half the time is twice the speed, but half the size is only that.
    change = max(ratio, 1 / ratio) - 1 if advice.cause == Cause.SLOWNESS else abs(ratio - 1)
    thirds = (
        translate("advice", "left"),
        translate("advice", "middle"),
        translate("advice", "right"),
    )
    sentence = (more if advice.amount > 0 else less).format(
        stroke=_stroke_name(advice.part),
        percent=5 * round(20 * change),
        seconds=abs(advice.amount),
        way=_way(advice.towards),
        third=thirds[advice.part - 1] if advice.cause == Cause.OUTLINE and advice.part else "",
    )
    return sentence[:1].upper() + sentence[1:]


def _sentences() -> dict[Cause, tuple[str, str]]:
    """For too much, and for too little."""
    translate = QCoreApplication.translate
    one_way = {
        Cause.UNUSABLE: translate("advice", "That is too little, or too long, to compare."),
        Cause.PLACE: translate("advice", "{stroke} sits too {way}."),
        Cause.COURSE: translate("advice", "{stroke} takes another path than theirs."),
        Cause.EXTRA_LIFT: translate("advice", "You lifted the pen in {stroke}; they did not."),
        Cause.MISSED_LIFT: translate("advice", "They lifted the pen after {stroke}; you did not."),
        Cause.EXTRA_STROKE: translate("advice", "You added a stroke next to {stroke}."),
        Cause.MISSED_STROKE: translate("advice", "You left out {stroke}."),
        Cause.OUTLINE: translate("advice", "The {third} part differs most from the picture."),
    }
    return {cause: (sentence, sentence) for cause, sentence in one_way.items()} | {
        Cause.SLOWNESS: (
            translate("advice", "{stroke} is {percent}% too slow."),
            translate("advice", "{stroke} is {percent}% too fast."),
        ),
        Cause.PRESSURE: (
            translate("advice", "You press {percent}% too hard in {stroke}."),
            translate("advice", "You press {percent}% too lightly in {stroke}."),
        ),
        Cause.PAUSE: (
            translate("advice", "You wait {seconds:.1f} s too long before {stroke}."),
            translate("advice", "They wait {seconds:.1f} s longer before {stroke}."),
        ),
        Cause.SIZE: (
            translate("advice", "Yours is {percent}% too large."),
            translate("advice", "Yours is {percent}% too small."),
        ),
        Cause.WIDTH: (
            translate("advice", "Yours is {percent}% too wide for its height."),
            translate("advice", "Yours is {percent}% too narrow for its height."),
        ),
        Cause.RISE: (
            translate("advice", "Yours runs uphill more than theirs."),
            translate("advice", "Yours runs downhill more than theirs."),
        ),
    }


def _stroke_name(number: int | None) -> str:
    translate = QCoreApplication.translate
    names = {
        None: translate("advice", "the whole signature"),
        1: translate("advice", "the first stroke"),
        2: translate("advice", "the second stroke"),
        3: translate("advice", "the third stroke"),
        4: translate("advice", "the fourth stroke"),
        5: translate("advice", "the fifth stroke"),
    }
    return names.get(number) or translate("advice", "stroke {n}").format(n=number)


def _way(towards: complex) -> str:
    translate = QCoreApplication.translate
    if abs(towards.real) > abs(towards.imag):
        return (
            translate("advice", "far right")
            if towards.real > 0
            else translate("advice", "far left")
        )
    return translate("advice", "high") if towards.imag > 0 else translate("advice", "low")
