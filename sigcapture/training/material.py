"""All that a forger's screen is given of the target. What is not here cannot leak."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sigcapture.model.signature import Signature
from sigcapture.model.take import Level
from sigcapture.training.levels import shows_dynamics, shows_shape

# scipy is slow to import, and many visits need no picture.
if TYPE_CHECKING:
    from sigcapture.synthesis.picture import Picture


@dataclass(frozen=True, eq=False)
class Material:
    """The reference comes first, then any others that the forger may look at."""

    name: str = field(default="", repr=False)
    pictures: tuple["Picture", ...] = ()
    movements: tuple[Signature, ...] = ()


def material_for(level: Level, name: str, references: Sequence[Signature]) -> Material:
    if not shows_shape(level):
        return Material(name if level == Level.BLIND else "")
    if shows_dynamics(level):
        return Material(movements=tuple(references))
    from sigcapture.synthesis.picture import picture_of

    pictures = tuple(map(picture_of, references))
    if level != Level.REGAINED:
        return Material(pictures=pictures)
    from sigcapture.synthesis.regained import regain

    return Material(movements=tuple(map(regain, pictures)))
