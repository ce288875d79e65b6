import importlib.util
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


@pytest.fixture
def lacking_a_library(monkeypatch, tmp_path):
    """The set-up script on a Debian without one of Qt's libraries, for a user without sudo."""
    path = Path(__file__).parent.parent / "packaging" / "system_packages.py"
    spec = importlib.util.spec_from_file_location("system_packages", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(module, "QT", {"libnot-there.so.1": ("libnot-there1", "", "")})
    (tmp_path / "apt-get").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    return module


def test_a_missing_library_is_named_with_the_exact_command(lacking_a_library):
    with pytest.raises(SystemExit, match=r"sudo apt-get install -y \S+ libnot-there1$"):
        lacking_a_library.ensure(for_tests=False)
