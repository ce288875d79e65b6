"""Checks an installed or frozen sigcapture from outside: demo, record with the pen, verify.

python -m tests.acceptance PATH/TO/sigcapture
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sigcapture.gui.window import PAGES
from sigcapture.synthesis.signers import SyntheticSigner
from tests.virtual_pen import VirtualXServer

PATIENCE_SECONDS = 300


def main(program: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name, VirtualXServer((1280, 720)) as server:
        folder = Path(name)
        folder.chmod(0o777)  # The program may run as another user.
        places = {"SIGCAPTURE_HOME": f"{name}/home", "SIGCAPTURE_CACHE": f"{name}/cache"}
        options = {"env": server.environ() | places, "cwd": folder, "text": True}

        def start(*arguments):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            return subprocess.Popen([*program, *arguments], **pipes, **options)

        def run(*arguments, expected=0):
            started = time.perf_counter()
            with start(*arguments, "--json") as process:
                output, complaints = process.communicate(timeout=PATIENCE_SECONDS)
            assert process.returncode == expected, (arguments, process.returncode, complaints)
            print(f"{arguments[0]}: {time.perf_counter() - started:.1f} s")
            return json.loads(output)

        with start("demo", "demo") as demo:
            try:
                visit_every_page(server, demo, folder)
            finally:
                demo.kill()
        assert run("info", "demo")["synthetic"] > 0
        for number, seed in enumerate((11, 11, 11, 11, 1)):
            with start("record", f"{number}.h5") as recorder:
                try:
                    assert "ready\n" in iter(recorder.stderr.readline, "")
                    server.pen.write(SyntheticSigner(seed).sign(number), (300, 300, 680, 300))
                    assert recorder.wait(PATIENCE_SECONDS) == 0
                finally:
                    recorder.kill()
        references = [word for n in range(3) for word in ("--reference", f"{n}.h5")]
        assert run("verify", "3.h5", *references)["decision"] == "accept"
        compiled = cached(folder)
        assert run("verify", "4.h5", *references, expected=1)["decision"] == "reject"
        assert compiled, "nothing compiled was kept"
        assert cached(folder) == compiled, "the second launch compiled again"
        run("evaluate", "demo", "--report", "report.html")
        run("fit", "demo", "--out", "model.json")
        assert not list(folder.glob("home/logs/*")), next(folder.glob("home/logs/*")).read_text()
    print("passed")


def visit_every_page(server, process, folder):
    """Any page that cannot be built writes to the log of faults."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not any("demo" in path.read_text() for path in folder.glob("home/settings/*.ini")):
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline, "the demo study never opened"
        time.sleep(0.1)
    for place in range(len(PAGES)):
        server.pen.tap(80, 88 + 44 * place)
        time.sleep(1.5)
    assert process.poll() is None, process.stderr.read()
    if screenshot := os.environ.get("SCREENSHOT"):
        subprocess.run(["import", "-window", "root", screenshot], env=server.environ(), check=True)


def cached(folder):
    return {path: path.stat().st_mtime_ns for path in (folder / "cache").rglob("*.nb[ci]")}


if __name__ == "__main__":
    main(sys.argv[1:])
