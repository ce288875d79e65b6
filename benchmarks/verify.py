"""How long a verdict takes: warm, and as a whole process.

On SVC2004 where ``SIGCAPTURE_TEST_DATA`` is set, and otherwise on synthetic signers.
"""

import os
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np

from sigcapture import Signature, enroll, read, verify
from sigcapture.synthesis.signers import SyntheticSigner
from tests.commands import sigcapture


def main() -> None:
    data = os.environ.get("SIGCAPTURE_TEST_DATA")
    folder = Path(data, "corpora", "svc2004") if data else None
    signers = real(folder) if folder else synthetic()
    print("On SVC2004" if folder else "On synthetic signers")
    enrolling, verifying = [], []
    for signatures in signers:
        template = enroll(signatures[:5])
        enrolling.append(milliseconds(partial(enroll, signatures[:5])))
        verifying += [milliseconds(partial(verify, template, one)) for one in signatures[5:]]
    print(
        f"verify, 5 references, warm: median {np.median(verifying):.2f} ms (must 5, aim 2), "
        f"slowest {max(verifying):.2f} ms"
    )
    print(f"enroll, 5 references, warm: median {np.median(enrolling):.2f} ms")
    if folder is None:
        print("As a process: not measured, since SIGCAPTURE_TEST_DATA is not set")
        return
    first, *later = process_seconds(folder / "Task2")
    words = "{:.2f} s, with {:.2f} s of processor time"
    print("sigcapture verify as a process:", words.format(*min(later)), "(must 1.5, aim 0.7)")
    print("The first time, compiling:", words.format(*first))


def real(folder: Path) -> list[list[Signature]]:
    numbers = (1, 2, 3, 4, 5, 11, 12, 21, 22)
    return [
        [read(folder / task / f"U{writer}S{number}.TXT") for number in numbers]
        for task in ("Task1", "Task2")
        for writer in range(1, 21)
    ]


def synthetic() -> list[list[Signature]]:
    return [[*map(one.sign, range(7)), one.forge()] for one in map(SyntheticSigner, range(40))]


def milliseconds(job: partial) -> float:
    return 1000 * min(timeit.repeat(job, timer=time.thread_time, number=1, repeat=3))


def process_seconds(folder: Path) -> list[tuple[float, float]]:
    """Each run's wall and processor time. The first starts with no compiled code."""
    references = [f"--reference={folder / f'U2S{number}.TXT'}" for number in range(1, 6)]
    seconds = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(8):
            start, before = time.perf_counter(), sum(os.times()[2:4])
            done = sigcapture(
                "verify",
                folder / "U2S11.TXT",
                *references,
                env=os.environ | {"SIGCAPTURE_CACHE": cache},
            )
            seconds.append((time.perf_counter() - start, sum(os.times()[2:4]) - before))
            if done.returncode:
                sys.exit(done.stdout + done.stderr)
    return seconds


if __name__ == "__main__":
    main()
