"""Who gets into the kiosk, on SVC2004 writers 1-20.

Each writer is judged by a model fitted on the other three folds. With ``--write``, the figures
become those that the operator's panel shows for the shipped model.
"""

import json
import os
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

from benchmarks.accuracy import Bench, Outcome, unseen_models
from benchmarks.matchers import imported
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.kiosk.levels import MEASURED_FILE, Level, Rates, at_level, model_digest
from sigcapture.kiosk.standing import TRIES
from sigcapture.matching.models import shipped_model

PEOPLE = 20


def main() -> None:
    if not (data := os.environ.get("SIGCAPTURE_TEST_DATA")):
        print("Kiosk accuracy: not measured, since SIGCAPTURE_TEST_DATA is not set")
        return
    with tempfile.TemporaryDirectory() as folder:
        study = imported(Path(folder, "study"), Path(data), "Task1", "Task2")
        bench = Bench(study, unseen_models(study))
        rates = show_levels(bench, bench.run())
    if "--write" in sys.argv:
        measured = {
            "model": model_digest(shipped_model("default")),
            "corpora": ["SVC2004"],
            "people": PEOPLE,
            "rates": {level: asdict(figures) for level, figures in rates.items()},
        }
        path = Path(__file__).parents[1] / "resources" / MEASURED_FILE
        path.write_text(json.dumps(measured, indent=1) + "\n")


def show_levels(bench: Bench, outcome: Outcome) -> dict[Level, Rates]:
    print("Who gets in, in %, with five references from an earlier visit (development figures)")
    print("At the standard level, in three tries: signers must be 90 or more, forgers 4 or less")
    rates = {}
    for level in Level:
        signers, forgers = (
            getting_in(bench, outcome, level, t) for t in (Truth.GENUINE, Truth.SKILLED)
        )
        (first, three), (forged, forged_three) = signers.mean(axis=0), forgers.mean(axis=0)
        rates[level] = Rates(*np.round([first, forged, three, forged_three], 4).tolist())
        print(
            f"  {level:9} signers {100 * first:.1f} at once, {100 * three:.1f} in three tries "
            f"{interval(signers[:, 1])}; forgers {100 * forged:.2f}, {100 * forged_three:.2f} "
            f"{interval(forgers[:, 1])}; worst signer {100 * signers[:, 1].min():.0f}, "
            f"easiest target {100 * forgers[:, 1].max():.0f}"
        )
    return rates


def getting_in(bench: Bench, outcome: Outcome, level: Level, truth: Truth) -> np.ndarray:
    """For each signer, the shares at once and in three tries.

    Three tries are three signatures in a row, from every start, against every enrolment.
    """
    trials, shares = outcome.trials, []
    numbers = trials.takes["number"][trials.questioned]
    for place, signer in enumerate(trials.signers):
        these = np.flatnonzero((trials.signer == place) & (trials.truth == truth))
        these = these[np.lexsort((numbers[these], trials.enrolment[these]))]
        scores = outcome.scores[these].reshape(len(set(trials.enrolment[these])), -1)
        accepted = scores >= at_level(bench.models[signer], level).accept
        within = np.any([np.roll(accepted, -later, axis=1) for later in range(TRIES)], axis=0)
        shares.append((accepted.mean(), within.mean()))
    return np.array(shares)


def interval(shares: np.ndarray) -> str:
    """95%, by resampling signers."""
    means = np.random.default_rng(0).choice(shares, (2000, len(shares))).mean(axis=1)
    return "({:.1f}-{:.1f})".format(*100 * np.quantile(means, [0.025, 0.975]))


if __name__ == "__main__":
    main()
