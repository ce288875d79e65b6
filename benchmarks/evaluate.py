"""How long an evaluation takes through the command, Python and the window, and its memory.

Twenty writers are SVC2004's Task 2 under ``SIGCAPTURE_TEST_DATA``, or else synthetic. ``--large``
adds 70,000 synthetic signatures, which takes some minutes; ``--large STUDY`` keeps them there.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sigcapture
from benchmarks.matchers import imported
from sigcapture.exchange.demo import add_synthetic_signers
from sigcapture.study.writer import StudyWriter

REPEATS = 3
BUDGET = "(must 15, aim 5)"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if data := os.environ.get("SIGCAPTURE_TEST_DATA"):
            study, writers = imported(folder / "study", Path(data), "Task2").path, "SVC2004"
        else:
            study, writers = synthetic(folder / "study", 20), "synthetic"
        outputs = (
            "--report",
            folder / "report.html",
            "--scores",
            folder / "scores.csv",
            "--overwrite",
        )
        print(f"Evaluating 20 {writers} writers under the SVC2004 protocol, best of {REPEATS}")
        for title, options in {
            "the command": (),
            "the command, with report and scores": outputs,
            "the command, on one core": ("--cores", 1),
        }.items():
            seconds = min(command(study, *options)[0] for _ in range(REPEATS))
            print(f"  {title}: {seconds:.1f} s {BUDGET}")
        seconds = min(timed(sigcapture.evaluate, study) for _ in range(REPEATS))
        print(f"  Python: {seconds:.1f} s {BUDGET}")
        os.environ["SIGCAPTURE_HOME"] = name
        in_the_window(study)
        if "--large" in sys.argv:
            kept = sys.argv[sys.argv.index("--large") + 1 :]
            large = synthetic(Path(kept[0]) if kept else folder / "large", 1750)
            seconds, megabytes = command(large, *outputs)
            memory = f"{megabytes:,.0f} MB" if megabytes else "memory not measured on this system"
            print("70,000 synthetic signatures, with report and scores:")
            print(f"  {seconds:.0f} s, {memory} (must 2,000 MB)")


def synthetic(path: Path, signers: int) -> Path:
    with StudyWriter(path, create=True) as study:
        add_synthetic_signers(study, signers)
    return path


def timed(work, *arguments) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def command(study: Path, *options) -> tuple[float, float]:
    """Seconds, and the sum of the peak memory of the command and of each of its workers."""
    line = [sys.executable, "-m", "sigcapture", "evaluate", *map(str, (study, *options))]
    started, peaks = time.perf_counter(), {}
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peaks |= peak_megabytes(process.pid)
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"sigcapture evaluate exited with {process.returncode}")
    return time.perf_counter() - started, sum(peaks.values())


def peak_megabytes(pid: int) -> dict[int, float]:
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        peaks = {pid: int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6}
    except (OSError, IndexError):
        return {}
    for child in children:
        peaks |= peak_megabytes(int(child))
    return peaks


def in_the_window(study: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from sigcapture.gui.app import start_qt
    from sigcapture.gui.window import MainWindow

    application, window = start_qt(), MainWindow()

    def longest_stall(condition) -> float:
        longest = 0.0
        while not condition():
            longest = max(longest, timed(lambda: (application.processEvents(), time.sleep(0.005))))
        return longest

    window.show()
    window.workspace.open(study)
    longest_stall(lambda: window.workspace.study)
    page = window.show_page("evaluate")
    started = time.perf_counter()
    page.run()
    stall = longest_stall(lambda: not page.jobs.busy)
    seconds = time.perf_counter() - started
    print(f"  the Evaluate page: {seconds:.1f} s {BUDGET}; longest stall {stall * 1e3:.0f} ms")
    explorer = page.results.explorer
    drag = min(
        timed(lambda at: (explorer.set_threshold(at), window.repaint()), n) for n in range(5)
    )
    print(f"  moving the threshold: {drag * 1e3:.0f} ms")
    started = time.perf_counter()
    explorer.trial_chosen.emit(0)
    view = window.show_page("compare").view
    longest_stall(lambda: view.examination)
    print(f"  opening a trial in Compare: {(time.perf_counter() - started) * 1e3:.0f} ms")
    window.close()


if __name__ == "__main__":
    main()
