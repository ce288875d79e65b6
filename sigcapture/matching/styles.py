"""Sorting out a signer's references before their band is trusted."""

from collections.abc import Sequence

from sigcapture.matching.movement import Movement
from sigcapture.matching.overlay import mismatch

_COPY = 0.03
"""Half of the closest that any signer of SVC2004 came to repeating themselves."""
_ANOTHER_SIGNATURE = 0.25
"""One pair in a thousand by the same signer is further apart, and one by two signers closer."""


def distinct(references: Sequence[Movement]) -> list[Movement]:
    """Copies show nothing of how a signer varies, so they count as one reference."""
    kept: list[Movement] = []
    for reference in references:
        if all(mismatch(reference, other) > _COPY for other in kept):
            kept.append(reference)
    return kept


def styles_of(references: Sequence[Movement]) -> list[list[Movement]]:
    """The distinct references, in groups that are one signature each. Usually there is one.

    A band across a full name and initials, or across someone else's, would let forgers in.
    """
    styles: list[list[Movement]] = []
    for reference in distinct(references):
        joined, apart = [], []
        for style in styles:
            if any(mismatch(reference, other) < _ANOTHER_SIGNATURE for other in style):
                joined += style
            else:
                apart.append(style)
        styles = [*apart, [*joined, reference]]
    return styles
