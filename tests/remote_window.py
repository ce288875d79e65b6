"""The real application in a process of its own, which a test can ask about and kill.

The child evaluates one expression a line on its GUI thread, and answers in JSON.
"""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

PATIENCE_SECONDS = 60


class RemoteWindow:
    def __init__(self, server):
        self.pen = server.pen
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.remote_window"],
            cwd=Path(__file__).parent.parent,
            env=server.environ(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.wait_for("window.windowHandle().isExposed()")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def ask(self, expression):
        """``window`` is the main window, and ``control(name)`` the visible widget of that name."""
        answer = self._answer(expression)
        assert "error" not in answer, answer
        return answer["value"]

    def _answer(self, expression):
        print(expression, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def wait_for(self, expression):
        """It may fail meanwhile, as when it names something that does not exist yet."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := self._answer(expression).get("value")):
            assert time.monotonic() < deadline, (expression, self._answer(expression))
            time.sleep(0.02)
        return value

    def area_of(self, name, margin=0):
        left, top, width, height = self.wait_for(f"area(control({name!r}))")
        return left + margin, top + margin, width - 2 * margin, height - 2 * margin

    def tap(self, name, at=None):
        """With the pen: in the middle, or ``at`` pixels from the left."""
        left, top, width, height = self.area_of(name)
        x, y = left + (width / 2 if at is None else at), top + height / 2
        self.pen.move(x, y)
        self.pen.press(x, y, 0.5)
        self.pen.release()
        self.pen.sync()


def serve(workspace):
    from PySide6.QtCore import QObject, QPoint, Signal
    from PySide6.QtWidgets import QApplication

    def control(name):
        named = (w for w in QApplication.allWidgets() if w.accessibleName() == name)
        return next((w for w in named if w.isVisible() and w.isEnabled()), None)

    def area(widget):
        # So that the server has shown and hidden all that it was told to before the pen comes.
        QApplication.sync()
        return widget and [*widget.mapToGlobal(QPoint()).toTuple(), *widget.size().toTuple()]

    class Listener(QObject):
        heard = Signal(str)

        def listen(self):
            for line in questions:
                self.heard.emit(line.decode())
            self.heard.emit("")

        def answer(self, line):
            if not line:
                QApplication.exit(1)
                return
            try:
                reply = {"value": eval(line, names)}
            except Exception as error:
                reply = {"error": repr(error)}
            print(json.dumps(reply, default=str), flush=True)

    names = {"window": workspace.parent(), "control": control, "area": area, "Path": Path}
    # On Windows, a library that loads waits for any read of standard input to end.
    questions = os.fdopen(os.dup(0), "rb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    listener = Listener(workspace)
    listener.heard.connect(listener.answer)
    threading.Thread(target=listener.listen, daemon=True).start()


if __name__ == "__main__":
    from sigcapture.gui.app import run_window

    sys.exit(run_window(serve))
