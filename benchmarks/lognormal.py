"""How well and how fast signatures are decomposed: SVC2004, under ``SIGCAPTURE_TEST_DATA``."""

import os
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np
from scipy.signal import butter, find_peaks, sosfiltfilt

import sigcapture
from sigcapture.kinematics.lognormal.decomposition import Decomposition, decompose
from sigcapture.storage.single import save_signature
from tests.commands import result_of
from tests.synthesis.known import recovery_errors, written_by_known_pulses


def main() -> None:
    decompose(sigcapture.SyntheticSigner(1).sign())
    known_pulses()
    for seconds in (5.5, 55):
        signature, _ = written_by_known_pulses(0, count=round(seconds / 0.165))
        best = min(timeit.repeat(partial(decompose, signature), number=1, repeat=3))
        print(f"One synthetic stroke of {signature.duration:.0f} s: {1000 * best:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        save_signature(path := Path(folder, "one.h5"), sigcapture.SyntheticSigner(1).sign())
        best = min(timeit.repeat(partial(result_of, "lognormal", path), number=1, repeat=3))
        print(f"The command, as a process: {best:.2f} s")
    if data := os.environ.get("SIGCAPTURE_TEST_DATA"):
        on_corpus(sorted(Path(data, "corpora", "svc2004").glob("Task*/*")))
    else:
        print("SVC2004: not measured, since SIGCAPTURE_TEST_DATA is not set")


def known_pulses() -> None:
    traces = [written_by_known_pulses(seed) for seed in range(100)]
    found = [decompose(signature).strokes[0].pulses for signature, _ in traces]
    pairs = zip(found, (pulses for _, pulses in traces), strict=True)
    right = [recovery_errors(ours, true) for ours, true in pairs if len(ours) == len(true)]
    print(f"Of 100 synthetic traces of 8 known pulses, {len(right)} gave 8. Median errors:")
    for name in right[0]:
        print(f"  {name}: {np.median([errors[name] for errors in right]):.3f}")


def on_corpus(paths: list[Path]) -> None:
    rows = []
    for signature in map(sigcapture.read, paths):
        start = time.process_time()
        found = decompose(signature)
        snr, seconds = found.snr_db, time.process_time() - start
        inner = sum(len(find_peaks(abs(one.movement.velocity))[0]) for one in found.strokes)
        count = found.pulse_count
        ratios = count / found.speed_peaks, count / max(inner, 1)
        rows.append((snr, snr_by_scipy(found), count, *ratios, 1000 * seconds))
    budgets = {
        "SNR, dB": "must 25",
        "SNR by scipy's filter, dB": "",
        "Pulses": "",
        "Pulses a speed peak": "at most 1.5",
        "The same, less peaks cut by a lift": "",
        "CPU time, ms": "must 40",
    }
    print(f"{len(paths):,} SVC2004 signatures: median (least, 95th percentile, most)")
    for (name, budget), values in zip(budgets.items(), np.transpose(rows), strict=True):
        median, *others = (f"{value:.2f}" for value in np.percentile(values, [50, 0, 95, 100]))
        print(f"  {name:36} {median:>6} ({', '.join(others)})  {budget}")


def snr_by_scipy(found: Decomposition) -> float:
    """A check that shares no filter with the product: it low-passes the positions."""
    sections, wanted, missed = butter(4, 10, fs=100, output="sos"), 0.0, 0.0
    for stroke in found.strokes:
        t, place = stroke.movement.t, stroke.movement.place
        if len(t) > 1:
            passed = sosfiltfilt(sections, np.pad(place, 60, "reflect", reflect_type="odd"))
            velocity = np.gradient(passed, 0.01)[60:-60]
            wanted += np.sum(abs(velocity) ** 2)
            missed += np.sum(abs(velocity - stroke.pulses.velocity(t)) ** 2)
    return 10 * np.log10(wanted / missed)


if __name__ == "__main__":
    main()
