"""``sigcapture kiosk`` in a process of its own, which a test can ask about and kill."""

import json
import subprocess
import sys
from pathlib import Path

from tests.kiosk.rig import PASSPHRASE
from tests.remote_window import PATIENCE_SECONDS, RemoteWindow, serve

_MODULE = "tests.kiosk.remote_kiosk"


class RemoteKiosk(RemoteWindow):
    """Expressions see the ``Launch`` as ``window``."""

    def __init__(self, environment, pen, *arguments):
        self.pen, self.results = pen, []
        self._process = subprocess.Popen(
            [sys.executable, "-m", _MODULE, "kiosk", *map(str, arguments), "--passphrase-stdin"],
            cwd=Path(__file__).parents[2],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        print(PASSPHRASE, file=self._process.stdin, flush=True)
        said = []
        while (line := self._process.stderr.readline()) != "ready\n":
            said.append(line)
            assert line, f"it ended before it was ready: {''.join(said)}"

    def type(self, name, text):
        self.wait_for(f"bool(control({name!r}))")
        self.ask(
            f"__import__('PySide6.QtTest').QtTest.QTest.keyClicks(control({name!r}), {text!r})"
        )

    def ending(self):
        """The exit code, once it has ended by itself."""
        code = self._process.wait(PATIENCE_SECONDS)
        self.results += map(json.loads, self._process.stdout)
        self.errors = self._process.stderr.read()
        return code

    def _answer(self, expression):
        answer = super()._answer(expression)
        while "result" in answer:
            self.results.append(answer)
            answer = json.loads(self._process.stdout.readline())
        return answer


if __name__ == "__main__":
    from PySide6.QtCore import QObject

    from sigcapture.cli import main
    from sigcapture.gui.kiosk.launch import Launch

    start = Launch.start
    Launch.start = lambda launch, granted: (serve(QObject(launch)), start(launch, granted))
    main()
