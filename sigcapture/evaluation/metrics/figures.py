"""The figures of one matcher against one kind of impostor."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sigcapture.evaluation.metrics import rates
from sigcapture.evaluation.metrics.bounds import can_measure, exact_interval, widest
from sigcapture.evaluation.metrics.groups import members
from sigcapture.evaluation.metrics.intervals import Resampled, Sample
from sigcapture.evaluation.trials.facts import Facts
from sigcapture.matching.models import Model
from sigcapture.model.arrays import Bools, Floats, Ints

FALSE_ACCEPT_TARGETS = (0.0, 0.001, 0.01, 0.05, 0.1)
FALSE_REJECT_TARGETS = (0.0, 0.01, 0.02, 0.05, 0.1)
TRIES = (1, 3, 6)
_SPLIT_TARGET = 0.01


@dataclass(frozen=True, slots=True)
class OperatingPoint:
    fixed: Literal["false_accepts", "false_rejects"]
    target: float
    """The fixed rate is never above it on these trials."""
    threshold: float
    false_accepts: float
    false_rejects: float
    interval: tuple[float, float]
    """Of the rate that is not fixed."""
    fixed_interval: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Decisions:
    """Shares, at the model's own thresholds."""

    accepted: float
    inconclusive: float
    rejected: float


@dataclass(frozen=True, slots=True)
class Transfer:
    """A threshold that is set on the validation writers, and measured on the test writers."""

    set_for: Literal["equal_error", "one_percent_accepted"]
    threshold: float
    validation_false_accepts: float
    validation_false_rejects: float
    test_false_accepts: float
    test_false_rejects: float


@dataclass(frozen=True, slots=True)
class Figures:
    """Rates are from 0 to 1."""

    genuine_trials: int
    impostor_trials: int
    genuine_signatures: int
    impostor_signatures: int
    """One that meets several enrolments of a signer counts once. Bounds rest on these counts."""
    eer: float
    eer_threshold: float
    eer_interval: tuple[float, float]
    per_writer_eer: float | None
    """The mean over signers, each with a threshold chosen after seeing their forgeries."""
    roc_area: float
    cllr: float | None
    """Only where scores are log-likelihood ratios."""
    least_cllr: float
    operating_points: list[OperatingPoint]
    """Without those whose target is finer than one signature."""
    genuine_decisions: Decisions
    impostor_decisions: Decisions
    broken_within: dict[str, dict[int, float]]
    """At the model's threshold and at the EER's, by the numbers of tries that were made."""
    split: list[Transfer]

    @property
    def signatures(self) -> int:
        """Of the side that has fewer."""
        return min(self.genuine_signatures, self.impostor_signatures)


def figures_of(
    facts: Facts,
    scores: Floats,
    is_genuine: Bools,
    is_impostor: Bools,
    model: Model,
    is_calibrated: bool,
    seed: int,
) -> Figures:
    genuine, impostor = scores[is_genuine], scores[is_impostor]
    resampled = Resampled(
        Sample(genuine, facts.person[is_genuine]), Sample(impostor, facts.person[is_impostor]), seed
    )
    equal = rates.equal_error(genuine, impostor)
    count = len(facts.labels)
    sides = (members(facts.trials.signer, count, side) for side in (is_genuine, is_impostor))
    own = [
        rates.equal_error_rate(scores[theirs], scores[others])
        for theirs, others in zip(*sides, strict=True)
        if len(theirs) and len(others)
    ]
    target = np.unique(facts.trials.enrolment[is_impostor], return_inverse=True)[1]
    broken = {}
    for name, threshold in {"model": model.accept, "eer": equal.threshold}.items():
        accepted = np.bincount(target, impostor >= threshold).astype(np.int64)
        broken[name] = _shares_broken(accepted, np.bincount(target))
    halves = facts.split(seed)
    validation, test = ((scores[half & is_genuine], scores[half & is_impostor]) for half in halves)
    true, false = map(facts.trials.signatures_in, (is_genuine, is_impostor))
    return Figures(
        genuine_trials=len(genuine),
        impostor_trials=len(impostor),
        genuine_signatures=true,
        impostor_signatures=false,
        eer=equal.mean,
        eer_threshold=equal.threshold,
        # The true EER lies between the two true rates at any threshold.
        eer_interval=widest(
            resampled.equal_error_rate(),
            exact_interval(equal.false_accepts, false),
            exact_interval(equal.false_rejects, true),
        ),
        per_writer_eer=float(np.mean(own)) if own else None,
        roc_area=rates.error_curve(genuine, impostor).area,
        cllr=rates.log_ratio_cost(genuine, impostor) if is_calibrated else None,
        least_cllr=rates.least_log_ratio_cost(genuine, impostor),
        operating_points=_operating_points(genuine, impostor, resampled, true, false),
        genuine_decisions=decisions_of(genuine, model),
        impostor_decisions=decisions_of(impostor, model),
        broken_within=broken,
        split=_transfers(validation, test, facts.trials.signatures_in(halves[0] & is_impostor)),
    )


def _operating_points(
    genuine: Floats, impostor: Floats, drawn: Resampled, true: int, false: int
) -> list[OperatingPoint]:
    """``true`` and ``false`` count each side's different signatures."""
    points = []
    for rate in (r for r in FALSE_ACCEPT_TARGETS if not r or can_measure(r, false)):
        point = rates.rates_at(genuine, impostor, rates.threshold_for_false_accepts(impostor, rate))
        free = widest(drawn.false_rejects_at(rate), exact_interval(point.false_rejects, true))
        fixed = exact_interval(point.false_accepts, false)
        points.append(OperatingPoint("false_accepts", rate, *point, free, fixed))
    for rate in (r for r in FALSE_REJECT_TARGETS if not r or can_measure(r, true)):
        point = rates.rates_at(genuine, impostor, rates.threshold_for_false_rejects(genuine, rate))
        free = widest(drawn.false_accepts_at(rate), exact_interval(point.false_accepts, false))
        fixed = exact_interval(point.false_rejects, true)
        points.append(OperatingPoint("false_rejects", rate, *point, free, fixed))
    return points


def _shares_broken(accepted: Ints, attempts: Ints) -> dict[int, float]:
    """For each number of tries, over the enrolments that met at least so many forgeries."""
    return {
        tries: rates.share_broken(accepted[met], attempts[met], tries)
        for tries in TRIES
        if (met := attempts >= tries).any()
    }


def decisions_of(scores: Floats, model: Model) -> Decisions:
    accepted, rejected = scores >= model.accept, scores < model.reject
    return Decisions(*(float(part.mean()) for part in (accepted, ~accepted & ~rejected, rejected)))


def _transfers(
    validation: tuple[Floats, Floats], test: tuple[Floats, Floats], forgeries: int
) -> list[Transfer]:
    """``forgeries`` counts the different ones in the validation half."""
    if not all(map(len, (*validation, *test))):
        return []

    def measured(threshold: float) -> tuple[float, float, float, float, float]:
        return *rates.rates_at(*validation, threshold), *rates.rates_at(*test, threshold)[1:]

    found = [Transfer("equal_error", *measured(rates.equal_error(*validation).threshold))]
    if can_measure(_SPLIT_TARGET, forgeries):
        strict = rates.threshold_for_false_accepts(validation[1], _SPLIT_TARGET)
        found.append(Transfer("one_percent_accepted", *measured(strict)))
    return found
