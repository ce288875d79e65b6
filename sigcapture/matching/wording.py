"""Reasons in words."""

from collections.abc import Callable

from sigcapture.matching.verdict import Reason

TEMPLATES = {
    "empty": "Nothing was written.",
    "dot": "A dot or a short mark is not a signature.",
    "line": "A straight line is not a signature.",
    "other_input": "It was not written with the same kind of instrument as the references.",
    "alike": "Shape and movement agree with the references.",
    "unlike": "Shape and movement differ from the references.",
}


def explain(reason: Reason, translate: Callable[[str], str] = str) -> str:
    """One sentence. ``translate`` is given the English template, before its fields are filled."""
    return translate(TEMPLATES[reason.code]).format_map(reason.values)
