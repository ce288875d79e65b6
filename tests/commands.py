"""Runs ``sigcapture`` as users do."""

import json
import os
import subprocess
import sys


def sigcapture(*arguments, **options):
    """In a process of its own, with no display."""
    screenless = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    options.setdefault("env", {k: v for k, v in os.environ.items() if k not in screenless})
    command = [sys.executable, "-m", "sigcapture", *map(str, arguments)]
    options.setdefault("encoding", "utf-8")
    return subprocess.run(command, capture_output=True, timeout=300, **options)


def result_of(*arguments):
    done = sigcapture(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_refused(done, *words):
    """One line that names the cause, and exit code 2."""
    assert done.returncode == 2, done
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert str(word) in done.stderr
