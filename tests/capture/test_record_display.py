"""Which display ``sigcapture record`` fills."""

import subprocess
import sys

from tests.commands import assert_refused, sigcapture
from tests.displays import with_displays

DISPLAYS = {"eDP-1": (1280, 720), "Wacom One 13": (1920, 1080)}
REPORTING = """
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from sigcapture.cli import main
from sigcapture.gui.record import RecordWindow
def look(window, presses):
    if not window.isActiveWindow():
        QTimer.singleShot(10, lambda: look(window, presses))
    elif presses:
        QTest.keyClick(window, Qt.Key.Key_F8)
        QTimer.singleShot(10, lambda: look(window, presses - 1))
    else:
        print(window.screen().name(), window.pad.width())
        window.close()
build = RecordWindow.__init__
def build_reporting(window, *arguments):
    build(window, *arguments)
    window.ready.connect(lambda: look(window, {presses}))
RecordWindow.__init__ = build_reporting
main()
"""


def test_it_is_chosen_by_option_or_by_key_and_remembered(tmp_path):
    def place(*options, presses=0, displays=DISPLAYS):
        command = [sys.executable, "-c", REPORTING.format(presses=presses), "record"]
        done = subprocess.run(
            [*command, tmp_path / "one.h5", *options],
            env=with_displays(tmp_path, displays),
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 1, done.stderr
        return done.stdout.strip()

    assert place("--display", "wacom one 13") == "Wacom One 13 1920"
    assert place(displays={"eDP-1": (1280, 720)}) == "eDP-1 1280"
    assert place() == "Wacom One 13 1920"
    assert place(presses=1) == place() == "eDP-1 1280"


def test_an_unknown_one_is_refused_with_those_that_there_are(tmp_path):
    environment = with_displays(tmp_path, DISPLAYS)
    done = sigcapture("record", tmp_path / "one.h5", "--display", 3, env=environment)
    assert_refused(done, "1 (Wacom One 13), 2 (eDP-1)")
