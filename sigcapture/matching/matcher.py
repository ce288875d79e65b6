"""What every matcher does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

import numpy as np

from sigcapture.matching.models import Model
from sigcapture.matching.verdict import Verdict
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature

Prepared = TypeVar("Prepared")
Enrolled = TypeVar("Enrolled")


class Matcher(ABC, Generic[Prepared, Enrolled]):
    """Built from a model, and never changed afterwards, so threads may share one.

    A matcher is given usable signatures only: ``enroll`` and ``verify`` turn the others away.
    """

    version: ClassVar[int]

    def __init__(self, model: Model) -> None:
        if model.version != self.version:
            raise InputError(
                f"the model is of version {model.version} and the {model.matcher} matcher of "
                f"version {self.version}; fit the model again"
            )
        self.model = model

    @abstractmethod
    def prepare(self, signature: Signature) -> Prepared:
        """All the work that needs only one signature, for use in any number of trials."""

    @abstractmethod
    def enroll(self, references: Sequence[Prepared]) -> Enrolled:
        """All the work that needs only the references."""

    @abstractmethod
    def compare(self, enrolled: Enrolled, questioned: Prepared) -> Verdict: ...

    def scores(
        self, enrolments: Sequence[Sequence[Prepared]], questioned: Sequence[Prepared]
    ) -> Floats:
        """A row for each set of references, and a column for each questioned signature.

        Give all of one signer's sets in one call: a matcher may share work between those that
        hold the same prepared reference.
        """
        table = np.empty((len(enrolments), len(questioned)))
        for row, references in zip(table, enrolments, strict=True):
            enrolled = self.enroll(references)
            row[:] = [self.compare(enrolled, one).score for one in questioned]
        return table
