"""Kills a study's writer at random moments, and checks the study after each.

A program of its own, since it forks. Arguments: the folder and the number of kills.
"""

import itertools
import os
import random
import signal
import sys
import time
from pathlib import Path

from sigcapture.model.signer import Alias
from sigcapture.model.take import Take
from sigcapture.study import writer
from sigcapture.study.check import check
from sigcapture.study.reader import Study
from tests.samples import squiggle

KILLS_A_STUDY = 20


def write_until_killed(folder, round_, acknowledgements):
    with writer.StudyWriter(folder, create=True) as study:
        os.write(acknowledgements, b"!")
        for count in itertools.count():
            if not study.signers or (round_ + count) % 9 == 0:
                study.add_signer(Alias("Test", f"{round_}-{count}"))
            take = Take(squiggle(1000 * round_ + count), random.choice(study.signers).id)
            study.add_takes([take])
            os.write(acknowledgements, f"{take.id}\n".encode())


def main(root, kills):
    writer.PART_BYTES = 12_000  # so that kills also fall between one file and the next
    rng, acknowledged, total, interrupted = random.Random(1), set(), 0, 0
    for round_ in range(kills):
        folder = root / str(round_ // KILLS_A_STUDY)
        if not folder.exists():
            acknowledged = set()
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                write_until_killed(folder, round_, writing)
            finally:
                os._exit(1)
        os.close(writing)
        assert os.read(reading, 1) == b"!"
        time.sleep(rng.uniform(0, 0.025))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        with os.fdopen(reading) as pipe:
            new = pipe.read().split()
        acknowledged.update(new)
        total += len(new)
        interrupted += any(folder.rglob("*.saving"))
        study = Study(folder)
        assert not study.damage
        assert acknowledged <= {id_.decode() for id_ in study.index()["id"]}
        if (round_ + 1) % KILLS_A_STUDY == 0:
            assert not check(study).problems
    print(total, interrupted)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
