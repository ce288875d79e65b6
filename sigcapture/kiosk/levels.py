"""Security levels, and the errors that were measured at each."""

import hashlib
import json
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib.resources import files

from sigcapture.matching.models import Model, shipped_model
from sigcapture.storage.rows import to_json

MEASURED_FILE = "kiosk-levels.json"
REFERENCES = 5


class Level(StrEnum):
    RELAXED = "relaxed"
    STANDARD = "standard"
    STRICT = "strict"


# Added to the model's threshold, which is the logarithm of a likelihood ratio.
_STEPS = {Level.RELAXED: -1.0, Level.STANDARD: 0.0, Level.STRICT: 1.0}


@dataclass(frozen=True, slots=True)
class Rates:
    """Shares of people who get in, on writers that the model had not seen."""

    signers_first_try: float
    forgers_first_try: float
    signers_three_tries: float | None = None
    forgers_three_tries: float | None = None


@dataclass(frozen=True, slots=True)
class Measured:
    rates: dict[Level, Rates]
    corpora: list[str]
    """Whose signatures and forgeries they were measured on."""
    people: int
    is_current: bool = True
    """False if the model has changed since."""


def at_level(model: Model, level: Level) -> Model:
    accept = model.accept + _STEPS[level]
    return replace(model, accept=accept, reject=min(model.reject, accept))


def model_digest(model: Model) -> str:
    return hashlib.sha256(to_json([model.accept, model.parameters])).hexdigest()[:16]


def measured(model: Model | None) -> Measured:
    """For the shipped model, or for a fitted one, which knows its own threshold's errors only."""
    if model is None:
        stored = json.loads((files("sigcapture.resources") / MEASURED_FILE).read_bytes())
        rates = {Level(name): Rates(**figures) for name, figures in stored["rates"].items()}
        is_current = stored["model"] == model_digest(shipped_model("default"))
        return Measured(rates, stored["corpora"], stored["people"], is_current)
    match model.provenance:
        case {"unseen": list(unseen), "corpora": list(corpora), "people": int(people)}:
            return Measured(_fitted_rates(unseen), list(map(str, corpora)), people)
    return Measured({}, [], 0)


def _fitted_rates(unseen: list[object]) -> dict[Level, Rates]:
    for figures in unseen:
        match figures:
            case {
                "references": count,
                "genuine_not_accepted": float(refused),
                "forgeries_accepted": float(forged),
            } if count == REFERENCES:
                return {Level.STANDARD: Rates(1 - refused, forged)}
    return {}
