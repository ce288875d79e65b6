"""How well and how fast sample times are repaired.

The signatures are real (SVC2004, under ``SIGCAPTURE_TEST_DATA``); their delivery is simulated.
"""

import os
import timeit
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

import sigcapture
from sigcapture.model.limits import MAX_SAMPLES
from sigcapture.model.timing import repair_times
from tests.delivery import Delivery

RATES_AND_TICKS = [*product((133, 200, 1000), (16, 15.625, 1)), (60, 15.625)]


def main() -> None:
    for count in (MAX_SAMPLES // 10, MAX_SAMPLES):
        print(f"Repairing {count:,} synthetic samples, 2% lost: {repair_seconds(count):.2f} s")
    if not (folder := os.environ.get("SIGCAPTURE_TEST_DATA")):
        print("Speed errors: not measured, since SIGCAPTURE_TEST_DATA is not set")
        return
    corpus = Path(folder, "corpora", "svc2004")
    every = [sigcapture.read(path) for path in sorted(corpus.glob("*/*"))]
    jobs = [(one.raw.t / 1000, one.x, one.y, one.stroke) for one in every]
    seconds = min(timeit.repeat(lambda: [repair_times(*job) for job in jobs], number=1, repeat=5))
    print(f"Repairing {len(jobs):,} SVC2004 files: {seconds:.2f} s (of 5 s for importing them)")

    # The search for lost samples was tuned on Task 2.
    sources = [sigcapture.read(path) for path in sorted(corpus.glob("Task1/*"))[::3]]
    print(f"RMS error of speed in %, over {len(sources)} signatures: median (90th percentile)")
    print("The median must be under 5 at 133 and 200 Hz, with 16 ms ticks and nothing lost.")
    headings = ("rate, tick", "no hover", "hover", "2% lost", "2% lost, hover")
    print(*(f"{heading:>19}" for heading in headings))
    for rate, tick in RATES_AND_TICKS:
        cells = [f"{rate} Hz, {tick} ms"]
        for dropped, hover in product((0, 0.02), (False, True)):
            errors = 100 * Delivery(rate, tick, hover, dropped).speed_errors(sources)
            cells.append(f"{np.median(errors):.2f} ({np.quantile(errors, 0.9):.1f})")
        print(*(f"{cell:>19}" for cell in cells))


def repair_seconds(count: int) -> float:
    t = np.cumsum(1 + (np.random.default_rng(0).random(count) < 0.02)) / 200
    stroke = np.zeros(count, dtype=np.int64)
    repair = partial(repair_times, t // 0.016 * 0.016, np.sin(9 * t), np.cos(7 * t), stroke)
    return min(timeit.repeat(repair, number=1, repeat=3))


if __name__ == "__main__":
    main()
