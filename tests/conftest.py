import os
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # Offscreen, Qt knows no system fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def home_between_tests(tmp_path_factory):
    """Keep settings and logs away from the user's own, in child processes too."""
    os.environ["SIGCAPTURE_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """It lasts until the test's background work ends, which would else write in the next one's."""
    monkeypatch.setenv("SIGCAPTURE_HOME", str(tmp_path_factory.mktemp("home")))
    yield
    if tasks := sys.modules.get("sigcapture.gui.tasks"):
        from PySide6.QtCore import QCoreApplication, QEvent

        # Closed windows go first, or a reply to one could start more work.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for pool in (tasks._workers, tasks._saver):
            all_idle = threading.Barrier(pool._max_workers + 1, timeout=300)
            for _ in range(pool._max_workers):
                pool.submit(all_idle.wait)
            all_idle.wait()


@pytest.fixture(scope="session")
def qapp(qapp):
    """As users run it. Above all, no worker thread may collect Qt's objects as garbage."""
    from sigcapture.gui.app import start_qt

    return start_qt()


@pytest.fixture(autouse=True)
def tidy_after_windows():
    """One may still be speaking to a signer, and no event loop may run to collect its garbage."""
    yield
    if language := sys.modules.get("sigcapture.gui.language"):
        language.speak("")
    if garbage := sys.modules.get("sigcapture.gui.garbage"):
        garbage.collect_what_is_due()


@pytest.fixture(scope="session")
def svc2004():
    """The folder that holds Task1, Task2 and sample."""
    if not (folder := os.environ.get("SIGCAPTURE_TEST_DATA")):
        pytest.skip("SIGCAPTURE_TEST_DATA is not set")
    return Path(folder) / "corpora" / "svc2004"


@pytest.fixture
def x_server():
    """A private X server of 1280x720 with a virtual pen; start clients with its ``environ()``."""
    from tests.virtual_pen import VirtualXServer, find_xorg

    if find_xorg() is None:
        pytest.skip("Xorg is not installed")
    with VirtualXServer((1280, 720)) as server:
        yield server
