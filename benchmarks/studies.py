"""Saving a take, and opening and browsing a study of 70,000 synthetic signatures.

``--signatures N`` tries another size. The study is built once and kept in the temporary folder.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sigcapture.model.signer import new_signer_id
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.reader import Study, holds_a_study
from sigcapture.study.writer import StudyWriter

TAKES_EACH = 46
REPEATS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--signatures", type=int, default=70_000)
    parser.add_argument("--window", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.window:
        print(json.dumps(in_the_window(options.window)))
        return
    path = large_study(options.signatures)
    with tempfile.TemporaryDirectory() as folder:
        print(f"Saving a take in a new study: {saving(Path(folder, 'study'))} (must 20, aim 5)")
        print(f"Saving a take in the large study: {saving(path)} (must 20, aim 5)")
        os.environ.update(SIGCAPTURE_HOME=folder, QT_QPA_PLATFORM="offscreen")
        print(f"A study of {len(Study(path).index()):,} signatures (must 2 s, 400 MB; aim 0.5 s)")
        print(f"  opened from Python: {best(lambda: Study(path).index()):.2f} s")
        for command in ("info", "check"):
            seconds = best(lambda command=command: python("sigcapture", command, path), 1)
            print(f"  sigcapture {command}: {seconds:.2f} s")
        runs = [json.loads(python("benchmarks.studies", "--window", path)) for _ in range(REPEATS)]
        for name in runs[0]:
            print(f"  {name.format(min(run[name] for run in runs))}")


def best(work, repeats: int = REPEATS) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return min(once() for _ in range(repeats))


def python(module: str, *arguments) -> str:
    line = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


def large_study(signatures: int) -> Path:
    """Participants who have been through SUSIG Visual, with forty synthetic signers' takes."""
    from sigcapture.model.event import Event, EventKind
    from sigcapture.study.protocol_file import load_protocol
    from sigcapture.study.protocols import set_protocol
    from sigcapture.synthesis.signers import SyntheticSigner

    path = Path(tempfile.gettempdir(), f"sigcapture-benchmark-{signatures}")
    count = -(-signatures // TAKES_EACH)
    if holds_a_study(path) and len(Study(path).signers) >= count:
        return path
    pool = [[SyntheticSigner(seed).sign(n) for n in range(TAKES_EACH)] for seed in range(40)]
    places = [(v, s, n + 1) for v in (1, 2) for s, size in ((1, 2), (2, 10)) for n in range(size)]
    with StudyWriter(path, create=True) as study, study.in_bulk():
        version = set_protocol(study, protocol := load_protocol("susig-visual"))
        consent = {
            "recorded": True,
            "shown_to_forgers": True,
            "text_version": protocol.consent_version,
        }
        for place in range(count):
            owner = new_signer_id()
            takes = [
                Take(signature, owner, Kind.FORGERY, level=Level.DYNAMIC_TRAINED, recorded_at=1.7e9)
                for signature in pool[place % len(pool)]
            ]
            for index, (visit, step, number) in enumerate(places):
                kind = Kind.GENUINE if step == 2 else Kind.PRACTICE
                where = {"visit": visit, "step": step, "number": number, "protocol": version}
                takes[index] = replace(takes[index], kind=kind, author=owner, level=None, **where)
            events = [
                Event(EventKind.ADDED),
                Event(EventKind.DETAILS, data={"name": f"Synthetic {place}"}),
                Event(EventKind.CONSENT, data=consent),
                *(
                    Event(EventKind.VISIT_BEGUN, data={"visit": v, "protocol": version})
                    for v in (1, 2)
                ),
            ]
            study.append(owner, takes, events)
    return path


def saving(path: Path) -> str:
    """A hundred takes of one signer at 200 Hz, so that their files grow full and new ones begin."""
    from sigcapture.model.signer import Alias
    from sigcapture.study.consent import withdraw
    from sigcapture.synthesis.signers import SyntheticSigner

    signer = SyntheticSigner(time.time_ns(), rate=200)
    with StudyWriter(path, create=True) as study:
        owner = study.add_signer(Alias("Benchmark", new_signer_id()))
        takes = [Take(signer.sign(number), owner) for number in range(100)]
        times = sorted(1e3 * best(lambda take=take: study.add_takes([take]), 1) for take in takes)
        withdraw(study, owner)
    return f"median {statistics.median(times):.1f} ms, slowest of 100 {times[-1]:.1f} ms"


def in_the_window(path: Path) -> dict[str, float]:
    from sigcapture.gui.app import MainWindow, start_qt

    application, window = start_qt(), MainWindow()

    def wait_for(condition) -> None:
        while not condition():
            application.processEvents()
            time.sleep(0.002)

    def open_and_collect() -> None:
        window.workspace.open(path)
        wait_for(lambda: window.workspace.study and window.show_page("collect").roster.grid.lines)

    def browse() -> None:
        wait_for(lambda: window.show_page("browse").detail.take)

    def scroll() -> None:
        bar = page.grid.verticalScrollBar()
        bar.setValue(bar.value() + 997)
        page.grid.viewport().repaint()

    window.resize(1280, 720)
    window.show()
    figures = {"opened in the window, with Collect filled: {:.2f} s": best(open_and_collect, 1)}
    figures["then Browse, with its first take: {:.2f} s"] = best(browse, 1)
    page = window.show_page("browse")
    frames = []
    for _ in range(200):
        frames.append(best(scroll, 1))
        application.processEvents()
    figures["a frame of scrolling: {:.1f} ms"] = 1e3 * statistics.median(frames)
    for name, box in (("filtering", page.filters.kind), ("sorting", page.filters.order)):
        figures[name + ": {:.0f} ms"] = 1e3 * best(lambda box=box: box.setCurrentIndex(2), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    figures["peak memory: {:.0f} MB"] = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    window.close()
    return figures


if __name__ == "__main__":
    main()
