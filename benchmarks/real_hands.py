"""Taps, rests, pauses and the like, against the verifier and the replay check.

On SVC2004 writers 1-20, under ``SIGCAPTURE_TEST_DATA``, in about half an hour. The
disturbances are simulated, and each writer is judged by a model fitted on the other three folds.
Name ``verdicts`` or ``replays`` to run only that half.
"""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.accuracy import Bench, Outcome, unseen_models
from benchmarks.kiosk_accuracy import getting_in
from benchmarks.matchers import imported
from benchmarks.reexpress import Device
from sigcapture.evaluation.trials.holdings import holdings_of
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.kiosk.levels import Level
from sigcapture.kiosk.standing import TRIES
from sigcapture.matching import Template, enroll
from sigcapture.matching.finding import Search
from sigcapture.matching.replay import imprints_of, is_replay, nearest
from sigcapture.matching.verifier import find_and_verify
from sigcapture.model.signature import Signature
from sigcapture.synthesis.attacks import forged
from sigcapture.synthesis.signers import SyntheticSigner
from tests.disturbances import DISTURBANCES, MISHAPS, halting
from tests.kiosk.replays import DISGUISES, bent_and_resampled, bent_clock, combined

EASIEST_TARGET = 0.1


def main() -> None:
    if not (data := os.environ.get("SIGCAPTURE_TEST_DATA")):
        print("Real hands: not measured, since SIGCAPTURE_TEST_DATA is not set")
        return
    halves = sys.argv[1:] or ["verdicts", "replays"]
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        study = imported(Path(folder, "study"), Path(data), "Task1", "Task2")
        bench = Bench(study, unseen_models(study))
        print("Development figures in %, with five references from an earlier visit")
        if "verdicts" in halves:
            show_clean(bench, clean := bench.run())
            show_disturbed(bench, clean)
        if "replays" in halves:
            show_copies(bench)
            show_repeats(bench)
            show_duplicates(bench)


def show_clean(bench: Bench, clean: Outcome) -> None:
    print(f"Clean: {clean.in_brief()} (the EER must be at most 5.16)")
    print(f"With one reference: {bench.run(1).in_brief()} (at most 10.43)")
    print(f"Of visits with {TRIES} tries: signers who get in; the easiest target, and the next")
    for step in np.arange(0, 8, 0.5):
        raised = Outcome(clean.trials, clean.task, clean.scores - step, clean.decisions)
        signers, forgers = (
            getting_in(bench, raised, Level.STANDARD, truth)[:, 1]
            for truth in (Truth.GENUINE, Truth.SKILLED)
        )
        if step == 0 or forgers.max() <= EASIEST_TARGET:
            second, first = 100 * np.sort(forgers)[-2:]
            print(f"  Threshold +{step}: {100 * signers.mean():.1f}; {first:.0f}, {second:.0f}")
        if forgers.max() <= EASIEST_TARGET:
            break


def show_disturbed(bench: Bench, clean: Outcome) -> None:
    print("Clean accepts that remain (must 95, aim 99), and forgeries accepted (must be under 1.5)")
    print(f"  {'':16} {'in the questioned':>20} {'in the references':>20}")
    accepted = clean.decisions[clean.trials.truth == Truth.GENUINE] == "accept"

    def figures(outcome: Outcome) -> str:
        still = outcome.decisions[outcome.trials.truth == Truth.GENUINE][accepted] == "accept"
        return f"{100 * still.mean():13.1f} {outcome.share(Truth.SKILLED, 'accept'):6.2f}"

    for disturb in DISTURBANCES:
        in_references = every_third(disturb) if disturb in MISHAPS else disturb
        outcomes = bench.run(5, disturb), bench.run(5, None, in_references)
        note = " (in every third reference)" * (disturb in MISHAPS)
        print(f"  {disturb.__name__:16}", *map(figures, outcomes), note, flush=True)
    print(f"  {'halting':16}", figures(bench.run(5, halting)), " (must not be forgiven)")


def every_third(disturb: Device) -> Device:
    turns = cycle((True, False, False))
    return lambda signature, rng: disturb(signature, rng) if next(turns) else signature


def signers_of(bench: Bench) -> Iterator[tuple[list[Signature], Template]]:
    """Each one's genuine signatures, and a template of the first five."""
    for holding in holdings_of(bench.study):
        own = bench.signatures(holding.takes[np.concatenate(holding.visits)])
        yield own, enroll(own[:5], model=bench.models[holding.signer.id])


def remembered(template: Template, attempt: Signature) -> np.ndarray:
    return np.array(imprints_of(template.enrolled.pair(Search(attempt)).questioned))


def show_copies(bench: Bench) -> None:
    ways = (*DISTURBANCES, bent_clock, bent_and_resampled, *DISGUISES, combined)
    rng, counts = np.random.default_rng(0), {way: Counter() for way in ways}
    for own, template in signers_of(bench):
        references = np.concatenate(list(map(imprints_of, template.enrolled.guide.references)))
        known = np.concatenate([references, *(remembered(template, one) for one in own[5:])])
        for way in ways:
            for reference in own[:5]:
                pairing, verdict = find_and_verify(template, way(reference, rng))
                is_caught = pairing is not None and is_replay(pairing, known, len(references))
                gets_in = verdict.decision == "accept" and not is_caught
                counts[way].update(made=1, caught=is_caught, got_in=gets_in)
    print("Copies of a reference: how many were made, known for a replay, and got in (must be 0)")
    for way, count in counts.items():
        print(
            f"  {way.__name__:18} {count['made']} {count['caught']} {count['got_in']}", flush=True
        )


def show_repeats(bench: Bench) -> None:
    print("Genuine signatures taken for a replay of the signer's 19 others (must be no real one)")
    real = list(signers_of(bench))
    steady = [list(map(SyntheticSigner(seed).sign, range(20))) for seed in range(20)]
    rng, ways = np.random.default_rng(0), cycle(DISTURBANCES)
    for name, signers, is_disturbed in (
        ("real", real, False),
        ("real, disturbed", real, True),
        ("synthetic", [(own, enroll(own[:5])) for own in steady], False),
    ):
        found = []
        for own, template in signers:
            attempts = [next(ways)(one, rng) if is_disturbed else one for one in own]
            known = [remembered(template, one) for one in attempts]
            for place, one in enumerate(attempts):
                others = np.concatenate(known[:place] + known[place + 1 :])
                found.append(nearest(template.enrolled.pair(Search(one)), others))
        timed = min(one.gap for each in found for one in each.by_time)
        gaps, pressures = zip(*(one for each in found for one in each.by_length), strict=True)
        print(
            f"  {name:16} {sum(one.is_replay for one in found)} of {len(found)}; least gaps: "
            f"by time {timed:.2%}, by length {min(gaps):.2%}, "
            f"in pressure {min(filter(None, pressures)):.1%}",
            flush=True,
        )


def show_duplicates(bench: Bench) -> None:
    print("Distorted duplicates: accepted by the verifier; getting in where the source is known")
    accepted, caught, has_pressure = [], [], []
    for own, template in signers_of(bench):
        for source in own[10:]:
            known = remembered(template, source)
            pairing, verdict = find_and_verify(template, forged(source, "distorted"))
            accepted.append(verdict.decision == "accept")
            caught.append(is_replay(pairing, known))
            has_pressure.append(source.pressure is not None)
    accepted, caught, has_pressure = map(np.array, (accepted, caught, has_pressure))
    for name, these in (("all", ...), ("pressure", has_pressure), ("no pressure", ~has_pressure)):
        shares = accepted[these].mean(), (accepted & ~caught)[these].mean()
        print("  {:12} {:.1%}; {:.1%}".format(name, *shares))


if __name__ == "__main__":
    main()
