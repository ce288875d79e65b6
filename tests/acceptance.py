"""Checks an installed or frozen sigcapture from outside: every page, and the main commands.

python -m tests.acceptance PATH/TO/sigcapture

It writes with the virtual pen on Linux, and with the mouse on Windows. If SCREENSHOTS names a
folder, a picture of each page is saved there.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from sigcapture import read
from sigcapture.gui.window import PAGES
from sigcapture.storage.single import save_signature
from sigcapture.synthesis.signers import SyntheticSigner
from tests.virtual_pen import VirtualXServer
from tests.windows_desktop import WindowsDesktop

PATIENCE_SECONDS = 300
_TITLE = 170, 0, 500, 150


def main(program: list[str]) -> None:
    desktop = WindowsDesktop() if sys.platform == "win32" else VirtualXServer((1280, 720))
    with tempfile.TemporaryDirectory() as name, desktop as server:
        folder = Path(name)
        folder.chmod(0o777)  # The program may run as another user.
        places = {"SIGCAPTURE_HOME": f"{name}/home", "SIGCAPTURE_CACHE": f"{name}/cache"}
        options = {"env": server.environ() | places, "cwd": folder, "encoding": "utf-8"}

        def start(*arguments):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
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
        count = run("info", "demo")["synthetic"]
        run("export", "demo", "çıktı", "--format", "csv", "--include-unshared")
        run("import", "çıktı", "--into", "çalışma")
        assert 0 < run("info", "çalışma")["synthetic"] <= count
        for number, seed in enumerate((11, 11, 11, 11, 1)):
            with start("record", f"{number}.h5") as recorder:
                try:
                    assert "ready\n" in iter(recorder.stderr.readline, "")
                    server.pen.write(SyntheticSigner(seed).sign(number), (300, 300, 680, 300))
                    assert recorder.wait(PATIENCE_SECONDS) == 0
                finally:
                    recorder.kill()
            if sys.platform == "win32":
                # A mouse that a busy computer moves does not repeat a signature.
                signature = SyntheticSigner(seed).sign(number)
                assert read(folder / f"{number}.h5").stroke_count == signature.stroke_count
                save_signature(folder / f"{number}.h5", signature, overwrite=True)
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
    time.sleep(3)
    for place, page in enumerate(PAGES):
        before = picture_of(server)
        server.pen.tap(80, 88 + 44 * place)
        while picture_of(server).crop(_TITLE) == before.crop(_TITLE):
            assert process.poll() is None, process.stderr.read()
            assert time.monotonic() < deadline, f"the page {page} never opened"
            time.sleep(0.2)
        if pictures := os.environ.get("SCREENSHOTS"):
            time.sleep(5)
            picture_of(server).save(Path(pictures, f"{page}.png"))


def picture_of(server):
    if sys.platform == "win32":
        return server.picture()
    os.environ["XAUTHORITY"] = server.environ()["XAUTHORITY"]
    return ImageGrab.grab(xdisplay=server.environ()["DISPLAY"])


def cached(folder):
    return {path: path.stat().st_mtime_ns for path in (folder / "cache").rglob("*.nb[ci]")}


if __name__ == "__main__":
    main(sys.argv[1:])
