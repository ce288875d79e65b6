"""What every matcher does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeVar

import numpy as np

from sigcapture.matching.finding import Found, Guide, Pairing, Search, found_table
from sigcapture.matching.models import Model
from sigcapture.matching.verdict import Verdict
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature

Described = TypeVar("Described")
Combined = TypeVar("Combined")


@dataclass(frozen=True, slots=True, eq=False)
class Enrolled(Generic[Combined]):
    combined: Combined
    guide: Guide | None
    """None for a matcher that must not keep the references' shape."""

    def pair(self, questioned: Search) -> Pairing:
        return self.guide.pair(questioned) if self.guide else Pairing(questioned.alone, ())


class Matcher(ABC, Generic[Described, Combined]):
    """Built from a model, and never changed afterwards, so threads may share one.

    Callers use ``prepare``, ``enroll``, ``compare`` and ``scores``, which find the signature in
    each recording. A subclass sees found signatures only, in ``describe``, ``combine``, ``judge``
    and ``table``. All take usable recordings: ``verifier`` turns the others away.
    """

    version: ClassVar[int]
    keeps_shape: ClassVar[bool] = True
    """If not, each signature is found without the help of the references."""

    def __init__(self, model: Model) -> None:
        if model.version != self.version:
            raise InputError(
                f"the model is of version {model.version} and the {model.matcher} matcher of "
                f"version {self.version}; fit the model again"
            )
        self.model = model

    @abstractmethod
    def describe(self, signature: Signature) -> Described:
        """All the work that needs only one signature."""

    @abstractmethod
    def combine(self, references: Sequence[Described]) -> Combined:
        """All the work that needs only the references."""

    @abstractmethod
    def judge(self, references: Combined, questioned: Described) -> Verdict: ...

    def table(
        self, enrolments: Sequence[Sequence[Described]], questioned: Sequence[Described]
    ) -> Floats:
        """The scores of ``judge``. A subclass may share work between sets of references."""
        every = map(self.combine, enrolments)
        return np.array([[self.judge(some, one).score for one in questioned] for some in every])

    def prepare(self, signature: Signature) -> Search:
        """Keeps the work that needs only this recording, for use in any number of trials."""
        return Search(signature)

    def enroll(self, references: Sequence[Search]) -> Enrolled[Combined]:
        guide = Guide(references) if self.keeps_shape else None
        found = guide.references if guide else [one.alone for one in references]
        return Enrolled(self._combined(found), guide)

    def compare(self, enrolled: Enrolled[Combined], questioned: Search) -> Verdict:
        return self.verdict_on(enrolled, enrolled.pair(questioned))

    def verdict_on(self, enrolled: Enrolled[Combined], pairing: Pairing) -> Verdict:
        """Its reasons speak of the recording, and end with what was set aside."""
        is_as_enrolled = not enrolled.guide or pairing.references is enrolled.guide.references
        references = enrolled.combined if is_as_enrolled else self._combined(pairing.references)
        verdict = self.judge(references, pairing.questioned.described(self.describe))
        reasons = map(pairing.questioned.on_recording, verdict.reasons)
        return replace(verdict, reasons=(*reasons, *pairing.reasons))

    def scores(
        self, enrolments: Sequence[Sequence[Search]], questioned: Sequence[Search]
    ) -> Floats:
        """A row for each set of references, and a column for each questioned signature.

        Give all of one signer's sets in one call: work is shared between those that hold the same
        prepared reference.
        """
        return found_table(enrolments, questioned, self.describe, self.table, self.keeps_shape)

    def _combined(self, references: Sequence[Found]) -> Combined:
        return self.combine([one.described(self.describe) for one in references])
