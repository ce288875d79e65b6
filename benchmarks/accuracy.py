"""The default matcher on SVC2004 writers 1-20, under ``SIGCAPTURE_TEST_DATA``.

Each writer is judged by weights and thresholds from the other three folds. These are development
figures all the same, since the method was chosen by them.
"""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks.matchers import FOLDS, folds_of, imported
from benchmarks.reexpress import POINTERS, TABLETS, Device
from sigcapture.evaluation.fitting.default import fit
from sigcapture.evaluation.fitting.studies import samples_of
from sigcapture.evaluation.metrics.rates import (
    equal_error_rate,
    least_log_ratio_cost,
    log_ratio_cost,
    threshold_for_false_accepts,
)
from sigcapture.evaluation.trials.holdings import corpus_of, holdings_of
from sigcapture.evaluation.trials.plan import Trials, Truth
from sigcapture.evaluation.trials.protocols import make_trials
from sigcapture.matching import Model, enroll, load_matcher, rate_enrolment, verify
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study


@dataclass(frozen=True)
class Outcome:
    """One value a trial."""

    trials: Trials
    task: np.ndarray
    scores: np.ndarray
    decisions: np.ndarray

    def by_task(self, rival: Truth) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for task in np.unique(self.task):
            scores, truth = self.scores[self.task == task], self.trials.truth[self.task == task]
            yield scores[truth == Truth.GENUINE], scores[truth == rival]

    def eers(self, rival: Truth = Truth.SKILLED) -> np.ndarray:
        return np.array([100 * equal_error_rate(*sides) for sides in self.by_task(rival)])

    def share(self, truth: Truth, decision: str, among: np.ndarray | bool = True) -> float:
        return 100 * np.mean(self.decisions[(self.trials.truth == truth) & among] == decision)

    def in_brief(self) -> str:
        genuine, skilled = (self.share(one, "accept") for one in (Truth.GENUINE, Truth.SKILLED))
        return (
            f"EER {self.eers().mean():.2f}; accepted: genuine {genuine:.1f}, skilled {skilled:.2f}"
        )


@dataclass(frozen=True, eq=False)
class Bench:
    study: Study
    models: dict[str, Model]
    """By signer, one that has not seen them."""

    def signatures(self, takes: np.ndarray) -> list[Signature]:
        return [take.signature for take in self.study.load(takes)]

    def run(
        self,
        references: int = 5,
        device: Device | None = None,
        enrolled_on: Device | None = None,
        seed: int = 0,
    ) -> Outcome:
        """``device`` changes the questioned signatures, and ``enrolled_on`` the references."""
        impostors = 0 if device or enrolled_on else 19
        trials = make_trials(self.study, references=references, impostors=impostors)
        rng, prepare = np.random.default_rng(seed), load_matcher().prepare

        @cache
        def prepared(row: int, change: Device | None) -> object:
            (signature,) = self.signatures(trials.takes[[row]])
            return prepare(change(signature, rng) if change else signature)

        scores, decisions = [], []
        for block in trials.blocks:
            model = self.models[block.owner]
            enrolments = [[prepared(row, enrolled_on) for row in rows] for rows in block.enrolments]
            questioned = [prepared(row, device) for row in block.questioned]
            scores.append(load_matcher(model=model).scores(enrolments, questioned).ravel())
            decisions += map(model.decide, scores[-1])
        tasks = np.array([corpus_of(self.study.dossier(one).signer) for one in trials.signers])
        return Outcome(trials, tasks[trials.signer], np.concatenate(scores), np.array(decisions))


def main() -> None:
    if not (data := os.environ.get("SIGCAPTURE_TEST_DATA")):
        print("Accuracy: not measured, since SIGCAPTURE_TEST_DATA is not set")
        return
    with tempfile.TemporaryDirectory() as folder:
        study = imported(Path(folder, "study"), Path(data), "Task1", "Task2")
        bench = Bench(study, unseen_models(study))
        outcomes = {count: bench.run(count) for count in (1, 2, 3, 5, 10)}
        print("Development figures in %, on writer-disjoint folds")
        show_targets(study, outcomes[5], outcomes[1])
        show_references(outcomes)
        show_devices(bench, outcomes[5])
        show_sittings(bench)
        show_ratings(bench, outcomes[5])
        show_sample(imported(Path(folder, "sample"), Path(data), "sample"))


def unseen_models(study: Study, synthesise: bool = False) -> dict[str, Model]:
    """With ``synthesise``, they see no human forgery."""
    holdings = holdings_of(study)
    signers = [holding.signer.id for holding in holdings]
    folds = folds_of(study, signers)
    samples = [samples_of(study, holding) for holding in holdings]
    if synthesise:
        samples = [replace(one, forgeries=()) for one in samples]
    models = [fit(compress(samples, folds != fold), synthesise) for fold in range(FOLDS)]
    return {signer: models[fold] for signer, fold in zip(signers, folds, strict=True)}


def show_targets(study: Study, five: Outcome, one: Outcome) -> None:
    refused = [
        np.mean(genuine < threshold_for_false_accepts(skilled, 0.01))
        for genuine, skilled in five.by_task(Truth.SKILLED)
    ]
    rows = {
        "Skilled EER, 5 references": (five.eers().mean(), "must 6.0, aim 4.5, DsDTW 9.0"),
        "Skilled EER, 1 reference": (one.eers().mean(), "must 13, aim 7, DsDTW 14.3"),
        "Genuine not accepted at 1%": (100 * np.mean(refused), "must 22, aim 14, DsDTW 28"),
        "Skilled forgeries accepted": (five.share(Truth.SKILLED, "accept"), "must 1.5, aim 1"),
        "Random forgeries accepted": (five.share(Truth.RANDOM, "accept"), "must 0.05, aim 0"),
        "Genuine rejected outright": (five.share(Truth.GENUINE, "reject"), "at most 2"),
    }
    for name, (figure, budget) in rows.items():
        print(f"  {name:28} {figure:5.2f}  ({budget})")
    signers = five.trials.signers
    forged = [
        five.share(Truth.SKILLED, "accept", five.trials.signer == n) for n in range(len(signers))
    ]
    print(f"  Easiest to forge: {study.label(signers[np.argmax(forged)])}, {max(forged):.1f}")
    sides = [five.scores[five.trials.truth == truth] for truth in (Truth.GENUINE, Truth.SKILLED)]
    cost, least = log_ratio_cost(*sides), least_log_ratio_cost(*sides)
    print(f"  Log-likelihood-ratio cost: {cost:.3f} bits; {least:.3f} if perfectly calibrated")


def show_references(outcomes: dict[int, Outcome]) -> None:
    print("references  EER: Task 1, 2, mean, random; accepted: genuine, skilled, random; rejected")
    for count, outcome in outcomes.items():
        figures = [*outcome.eers(), outcome.eers().mean(), outcome.eers(Truth.RANDOM).mean()]
        figures += [outcome.share(truth, "accept") for truth in Truth]
        figures += [outcome.share(Truth.GENUINE, "reject")]
        print(f"{count:10}", *(f"{figure:7.2f}" for figure in figures))


def show_devices(bench: Bench, plain: Outcome) -> None:
    print("On simulated tablets, the EER must move by under 0.5, and 95 of decisions stay the same")
    before = plain.decisions[plain.trials.truth != Truth.RANDOM]
    for name, device in TABLETS.items():
        for which, enrolled_on in (("all", device), ("questioned only", None)):
            # One signature is a quarter of a point, so a single draw of the delivery says little.
            outcomes = [bench.run(5, device, enrolled_on, seed) for seed in range(4)]
            moves = [outcome.eers().mean() - plain.eers().mean() for outcome in outcomes]
            same = min(100 * np.mean(outcome.decisions == before) for outcome in outcomes)
            print(
                f"  {name:30} {which:16} EER {np.mean(moves):+.2f} "
                f"({min(moves):+.2f} to {max(moves):+.2f}), the same at least {same:.1f}"
            )
    for name, device in POINTERS.items():
        print(f"  No pressure, {name}: {bench.run(5, device, device).in_brief()}")


def show_sittings(bench: Bench) -> None:
    """Also a reference that does not belong, in the place of the fifth."""
    fourth, false_alarms, caught = [], [], []
    for holding in holdings_of(bench.study):
        model = bench.models[holding.signer.id]
        forgeries = bench.signatures(holding.takes[holding.forgeries])
        for number, visit in enumerate(holding.visits):
            own = bench.signatures(holding.takes[visit])
            for start in range(0, 6, 2):
                template = enroll(own[start : start + 3], model=model)
                fourth.append(verify(template, own[start + 3]).decision == "accept")
                five = own[start : start + 5]
                false_alarms.append(rate_enrolment(five, model).odd_one_out is not None)
                five[4] = forgeries[10 * number + start]
                caught.append(rate_enrolment(five, model).odd_one_out == 4)
    print(f"A fourth signature accepted after three in one sitting: {100 * np.mean(fourth):.1f}")
    print(
        f"An odd one out is named in {100 * np.mean(false_alarms):.1f} of genuine enrolments; "
        f"a skilled forgery among five is named in {100 * np.mean(caught):.1f}"
    )


def show_ratings(bench: Bench, five: Outcome) -> None:
    trials = five.trials
    ratings = [
        rate_enrolment(bench.signatures(trials.takes[rows]), bench.models[block.owner])
        for block in trials.blocks
        for rows in block.enrolments
    ]
    print("Do ratings predict errors? Among those warned and the rest, then by rising quarter")
    for name, warning, truth, error in (
        ("complexity", "is_too_simple", Truth.SKILLED, "accepted"),
        ("consistency", "is_inconsistent", Truth.GENUINE, "not accepted"),
    ):
        values, warned = (np.array([getattr(r, part) for r in ratings]) for part in (name, warning))
        quarter = values.argsort().argsort() * 4 // len(values)
        groups = [warned, ~warned, *(quarter == number for number in range(4))]
        shares = np.array(
            [five.share(truth, "accept", group[trials.enrolment]) for group in groups]
        )
        figures = (f"{share:.1f}" for share in (shares if error == "accepted" else 100 - shares))
        print(
            f"  {name} ({100 * warned.mean():.0f} warned), {truth.name.lower()} {error}:", *figures
        )


def show_sample(study: Study) -> None:
    print("The shipped model on the sample set, whose five writers guided no choice")
    bench = Bench(study, {signer.id: load_matcher().model for signer in study.signers})
    for count in (5, 1):
        print(f"  {count} references: {bench.run(count).in_brief()}")


if __name__ == "__main__":
    main()
