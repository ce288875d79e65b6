import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep each test's settings and logs away from the user's own, in child processes too."""
    monkeypatch.setenv("SIGCAPTURE_HOME", str(tmp_path_factory.mktemp("home")))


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
