"""How well advice names a known fault, how true playback's clock is, and how soon feedback shows.

Advice is measured on real signatures (SVC2004, under ``SIGCAPTURE_TEST_DATA``); the rest is
synthetic, in real windows on a private X server.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

import sigcapture
from sigcapture.exchange.demo import add_synthetic_signers
from sigcapture.gui.app import start_qt
from sigcapture.gui.window import MainWindow
from sigcapture.model.take import Level
from sigcapture.training.coach import coach_for
from tests.alterations import WAYS, seeded_cases
from tests.forging import begin_practice, study_for, write_in_box
from tests.pen_script import scribble
from tests.virtual_pen import VirtualXServer, find_xorg

CASES, OTHER_SIGNERS = 200, 30
TRIES = {5: 8, 50: 2}


def main() -> None:
    if folder := os.environ.get("SIGCAPTURE_TEST_DATA"):
        corpus = Path(folder, "corpora", "svc2004", "Task2")
        measure_advice(corpus, range(1, 11), "1-10, which guided the thresholds")
        measure_advice(corpus, range(11, 21), "11-20")
    else:
        print("Advice: not measured, since SIGCAPTURE_TEST_DATA is not set")
    if find_xorg() is None:
        print("Playback and feedback: not measured, since Xorg is not installed")
        return
    sys.stdout.flush()
    with VirtualXServer((1280, 720)) as server, tempfile.TemporaryDirectory() as home:
        program = "from benchmarks.training import measure_windows; measure_windows()"
        environment = server.environ() | {"SIGCAPTURE_HOME": home}
        subprocess.run([sys.executable, "-c", program], env=environment, check=True)


def measure_advice(corpus: Path, writers: range, name: str) -> None:
    def read(writer: int, numbers: range) -> list[sigcapture.Signature]:
        return [sigcapture.read(corpus / f"U{writer}S{number}.TXT") for number in numbers]

    own = [read(writer, range(1, 11)) for writer in writers]
    coaches = [coach_for(Level.DYNAMIC_TRAINED, each) for each in own]
    named = Counter(
        case.way
        for place, case in seeded_cases([each[0] for each in own], CASES)
        if any(map(case.is_named_by, coaches[place].feedback(case.signature).advice))
    )
    ways = ", ".join(f"{way} {named[way]}" for way in WAYS)
    advised = sum(bool(c.feedback(each[0]).advice) for c, each in zip(coaches, own, strict=True))
    print(f"SVC2004 Task 2, writers {name}")
    print(f"  Stroke and cause named: {named.total() / CASES:.1%} of {CASES} (must 90%); {ways}")
    print(f"  Unaltered references that got advice: {advised} of {len(own)} (must 0)")
    for kind, numbers in (
        ("later genuine signatures", range(11, 21)),
        ("forgeries", range(21, 41)),
    ):
        pairs = zip(coaches, writers, strict=True)
        told = [coach.feedback(one) for coach, writer in pairs for one in read(writer, numbers)]
        median = statistics.median(one.similarity for one in told)
        share = statistics.fmean(bool(one.advice) for one in told)
        print(f"  Their {kind}: median similarity {median:.0f}, {share:.0%} got advice")


def until(condition) -> None:
    """In a real event loop, which lets other threads run while it waits."""
    loop, timer = QEventLoop(), QTimer(interval=10)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    timer.stop()


class Stopwatch(QObject):
    """Stops when a widget is first painted with the condition true."""

    def __init__(self, widget, condition) -> None:
        super().__init__()
        self._widget, self._condition, self._stopped = widget, condition, None

    def time(self, action):
        """Seconds by the clock, and of the processor."""
        self._widget.installEventFilter(self)
        started = _now()
        action()
        until(lambda: self._stopped)
        self._widget.removeEventFilter(self)
        return np.subtract(self._stopped, started)

    def eventFilter(self, watched, event) -> bool:
        if event.type() == QEvent.Type.Paint and not self._stopped and self._condition():
            # Behind the painting itself.
            QTimer.singleShot(0, self, self._stop)
        return False

    def _stop(self) -> None:
        self._stopped = self._stopped or _now()


def _now() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


def measure_windows() -> None:
    start_qt()
    window = MainWindow()
    window.show()
    references = [scribble(5.005, strokes=5, seed=seed) for seed in range(10)]
    study, *_ = study_for(Path(os.environ["SIGCAPTURE_HOME"], "study"), references=references)
    with study:
        add_synthetic_signers(study, OTHER_SIGNERS)
    window.workspace.open(study.path)
    until(lambda: window.workspace.writer)
    page = window.show_page("train")
    page.setup.forger.setCurrentIndex(1)
    page.setup.tries.setValue(100)
    for level in (Level.STATIC_TRAINED, Level.DYNAMIC_TRAINED):
        run = begin_practice(page, level, until)
        for seconds, budget in ((5, "must 100"), (50, "ten times as long")):
            tries = [scribble(seconds, strokes=seconds, seed=20 + n) for n in range(TRIES[seconds])]
            delays, processor = np.array([feedback_ms(run, one) for one in tries]).T
            print(
                f"Done to feedback painted, {level}, {seconds} s at 200 Hz: "
                f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms "
                f"({budget}); {statistics.median(processor):.0f} ms of processor time"
            )
        if level == Level.DYNAMIC_TRAINED:
            measure_playback(run.writing.target, references[0])
        run.end()
        until(lambda: page.run is None)
    window.close()


def feedback_ms(run, signature):
    writing, lesson = run.writing, run.task.lesson
    write_in_box(writing.pad, signature)
    until(lambda: True)
    before = lesson.feedback
    watch = Stopwatch(writing.feedback.trace, lambda: run.is_idle and lesson.feedback is not before)
    return 1e3 * watch.time(writing.done_button.click)


def measure_playback(target, signature) -> None:
    transport = target.transport
    transport.load(signature)
    until(lambda: True)
    watch = Stopwatch(target.player, lambda: target.player._position >= transport.playback.length)
    late = watch.time(transport.play)[0] - signature.duration
    print(f"A {signature.duration:.3f} s signature played in {late * 1e3:+.1f} ms more (must 16.7)")


if __name__ == "__main__":
    main()
