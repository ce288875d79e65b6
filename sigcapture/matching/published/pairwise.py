"""What the published matchers share: each pair is measured once, then a small back end decides."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

import numpy as np

from sigcapture.matching.matcher import Described, Matcher
from sigcapture.matching.models import Model
from sigcapture.matching.verdict import Reason, Verdict
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError

USUAL_REFERENCES = 5
"""Scores from fewer are moved onto this number's scale, so that the same thresholds hold."""

Profile = TypeVar("Profile")
Measure: TypeAlias = Callable[[Any, Any], Any]


class PairwiseMatcher(Matcher[Described, tuple[int, Profile]], Generic[Described, Profile]):
    """``parameters["scales"]`` has a slope and an offset for 1, 2, 3 and 4 references."""

    version = 1
    width: ClassVar[int] = 1
    """How many features a trial has."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        try:
            probes = [self._scaled(np.ones((1, self.width)), count + 1) for count in range(5)]
            is_sound = bool(np.isfinite(probes).all())
        except (LookupError, TypeError, ValueError):
            is_sound = False
        if not is_sound:
            raise InputError(f"the {model.matcher} model's parameters are damaged; fit it again")

    @abstractmethod
    def measure(self, reference: Described, questioned: Described) -> Any: ...

    @abstractmethod
    def profile(self, references: Sequence[Described], measure: Measure) -> Profile: ...

    @abstractmethod
    def features(self, profile: Profile, questioned: Described, measure: Measure) -> Floats:
        """Each grows as the signature departs from the references."""

    @abstractmethod
    def reasons(self, features: Floats) -> tuple[Reason, ...]: ...

    def likeness(self, features: Floats) -> Floats:
        """The back end: a score for each row of features."""
        return -features[:, 0]

    def combine(self, references: Sequence[Described]) -> tuple[int, Profile]:
        return len(references), self.profile(references, self.measure)

    def judge(self, references: tuple[int, Profile], questioned: Described) -> Verdict:
        count, profile = references
        features = self.features(profile, questioned, self.measure)
        score = float(self._scaled(features[None], count)[0])
        return Verdict(score, self.model.decide(score), self.reasons(features))

    def table(
        self, enrolments: Sequence[Sequence[Described]], questioned: Sequence[Described]
    ) -> Floats:
        rows = zip(self.feature_table(enrolments, questioned), enrolments, strict=True)
        return np.array([self._scaled(row, len(references)) for row, references in rows])

    def feature_table(
        self, enrolments: Sequence[Sequence[Described]], questioned: Sequence[Described]
    ) -> Floats:
        """As ``table``, with the features on a third axis. Back ends are fitted on these."""
        measure = cache(self.measure)
        profiles = [self.profile(references, measure) for references in enrolments]
        return np.array([[self.features(p, one, measure) for one in questioned] for p in profiles])

    def _scaled(self, features: Floats, count: int) -> Floats:
        scales = self.model.parameters["scales"]
        slope, offset = scales[count - 1] if count < USUAL_REFERENCES else (1.0, 0.0)
        return float(slope) * self.likeness(features) + float(offset)
