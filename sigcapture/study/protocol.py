"""What a study asks of each participant: visits made of steps."""

import hashlib
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from sigcapture.matching.table import READY
from sigcapture.model.languages import LANGUAGES
from sigcapture.model.signer import DEMOGRAPHICS
from sigcapture.model.take import Level
from sigcapture.training.levels import shows_shape

# For the preview only: writing, and reaching for Done.
_SECONDS_A_SIGNATURE, _SECONDS_A_FORGERY, _SECONDS_TO_STUDY_A_TARGET = 8, 15, 30
_MOST_TAKES = 100_000


def _as_keyword(value: object) -> object:
    """People type "Static Trained" and "warm_up"."""
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


_Keyword = BeforeValidator(_as_keyword)
_Count = Annotated[int, Field(ge=1, le=500)]
_ConsentText = Annotated[str, Field(min_length=1, max_length=20_000)]
_Name = Annotated[str, Field(min_length=1, max_length=80)]


class _Strict(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False
    )


class Signing(_Strict):
    """The participant's own signature. Warm-up takes are stored as practice."""

    kind: Literal["warm-up", "genuine"]
    count: _Count


class Rest(_Strict):
    kind: Literal["rest"]
    seconds: Annotated[int, Field(ge=1, le=3600)]


class Forging(_Strict):
    kind: Literal["forgery"]
    level: Annotated[Level, _Keyword]
    count: _Count
    """For each target."""
    targets: Annotated[int, Field(ge=1, le=50)] = 1
    practice: Annotated[int, Field(ge=0, le=500)] = 0
    """Tries before the takes, for each target."""
    other_references: bool = False
    """Whether the forger may look at the target's other signatures of the same visit."""
    feedback: bool = False
    pass_score: Annotated[int, Field(ge=0, le=100)] = 0
    """Practice ends early at this similarity. With 0 it never does."""
    matcher: Annotated[str, _Keyword] = "default"
    """What scores the tries at a dynamic level."""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if (self.feedback or self.other_references) and not shows_shape(self.level):
            key = "feedback" if self.feedback else "other_references"
            raise ValueError(f"{key} would show a {self.level} forger what the signature is like")
        if self.feedback and not self.practice:
            raise ValueError("feedback is given on practice tries, and practice is 0")
        if self.pass_score and not self.feedback:
            raise ValueError("pass_score needs feedback")
        if self.matcher not in READY:
            raise ValueError(f"matcher {self.matcher!r} is none of {', '.join(READY)}")
        return self


Step: TypeAlias = Annotated[Signing | Rest | Forging, Field(discriminator="kind")]


def _with_tidy_kind(step: object) -> object:
    if isinstance(step, dict) and "kind" in step:
        return {**step, "kind": _as_keyword(step["kind"])}
    return step


class VisitPlan(_Strict):
    gap_days: Annotated[float, Field(ge=0, le=3650)] = 0
    """The least time since the visit before."""
    steps: Annotated[
        tuple[Annotated[Step, BeforeValidator(_with_tidy_kind)], ...],
        Field(min_length=1, max_length=100),
    ]

    @property
    def seconds(self) -> int:
        """A rough length."""
        return sum(map(_seconds_of, self.steps))


class Detail(_Strict):
    """Something more to ask of each participant."""

    name: _Name
    choices: tuple[_Name, ...] = ()


class Protocol(_Strict):
    name: _Name
    consent: _ConsentText
    consent_in: dict[Annotated[str, _Keyword], _ConsentText] = {}
    """Approved translations of it, by language."""
    ink: Annotated[Literal["visual", "blind"], _Keyword] = "visual"
    input: Annotated[Literal["pen", "finger", "mouse", "any"], _Keyword] = "pen"
    box_width_mm: Annotated[float, Field(ge=20, le=400)] = 120
    box_height_mm: Annotated[float, Field(ge=10, le=300)] = 50
    seed: Annotated[int, Field(ge=0, le=2**31 - 1)] = 0
    details: Annotated[tuple[Detail, ...], Field(max_length=20)] = ()
    visits: Annotated[tuple[VisitPlan, ...], Field(min_length=1, max_length=50)]

    @cached_property
    def consent_version(self) -> str:
        texts = " ".join([self.consent, *(text for _, text in sorted(self.consent_in.items()))])
        return hashlib.sha256(" ".join(texts.split()).encode()).hexdigest()[:8]

    @property
    def takes_each(self) -> tuple[int, int]:
        """The genuine signatures and the forgeries that one participant gives."""
        steps = [step for visit in self.visits for step in visit.steps]
        return (
            sum(s.count for s in steps if isinstance(s, Signing) and s.kind == "genuine"),
            sum(s.count * s.targets for s in steps if isinstance(s, Forging)),
        )

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.visits[0].gap_days:
            raise ValueError("visit 1 has gap_days, but the gap belongs to the visit after it")
        if (takes := sum(self.takes_each)) > _MOST_TAKES:
            raise ValueError(f"{takes:,} takes a person are past the limit of {_MOST_TAKES:,}")
        if unknown := self.consent_in.keys() - LANGUAGES.keys():
            raise ValueError(f"consent_in: {unknown.pop()!r} is none of {', '.join(LANGUAGES)}")
        names = [
            "name",
            "language",
            *DEMOGRAPHICS,
            *(detail.name.casefold() for detail in self.details),
        ]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the detail {repeated[0]!r} is asked for twice")
        for number, visit in enumerate(self.visits, start=1):
            if all(isinstance(step, Rest) for step in visit.steps):
                raise ValueError(f"visit {number} has nothing but rests")
        return self


def _seconds_of(step: Step) -> int:
    match step:
        case Signing():
            return step.count * _SECONDS_A_SIGNATURE
        case Rest():
            return step.seconds
        case Forging():
            tries = step.count + step.practice
            return step.targets * (_SECONDS_TO_STUDY_A_TARGET + tries * _SECONDS_A_FORGERY)
