"""``distance_matrix`` against dtaidistance's C code, on one thread each, with synthetic walks."""

import time
import timeit
from collections.abc import Callable

import numpy as np
from dtaidistance import dtw_ndim

from sigcapture.matching.dtw import distance_matrix

CHANNELS = 12
CASES = {
    "20 by 20, 100-600 points": ((20, 100, 600), (20, 100, 600), 0),
    "20 by 20, 80-200 points": ((20, 80, 200), (20, 80, 200), 0),
    "20 by 20, offset by a million": ((20, 100, 600), (20, 100, 600), 1e6),
    "one pair, 300 points": ((1, 300, 301), (1, 300, 301), 0),
    "one pair, 3,000 points": ((1, 3000, 3001), (1, 3000, 3001), 0),
    "10 by 10, 20 against 2,000 points": ((10, 20, 21), (10, 2000, 2001), 0),
}


def main() -> None:
    print("Must be 5 times as fast (aim 10), and within 1e-4.")
    rng = np.random.default_rng(0)
    for name, (*sides, offset) in CASES.items():
        a, b = (
            [
                rng.normal(size=(n, CHANNELS)).cumsum(axis=0) + offset
                for n in rng.integers(*span, count)
            ]
            for count, *span in sides
        )
        print(f"{name:35} {compare(a, b)}")


def compare(a: list[np.ndarray], b: list[np.ndarray]) -> str:
    def theirs() -> np.ndarray:
        return np.array([[dtw_ndim.distance_fast(p, q) ** 2 for q in b] for p in a])

    error = np.abs(distance_matrix(a, b) / theirs() - 1).max()
    ours = seconds(lambda: distance_matrix(a, b))
    return f"{1000 * ours:7.2f} ms  {seconds(theirs) / ours:5.1f} times as fast  error {error:.0e}"


def seconds(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, timer=time.thread_time, number=1, repeat=7))


if __name__ == "__main__":
    main()
