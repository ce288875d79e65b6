import pytest

from sigcapture.kiosk import keys
from tests.kiosk.rig import ADA, BEN, Rig


@pytest.fixture(autouse=True)
def quick_and_apart(monkeypatch):
    """A cheap passphrase hash, and never the user's own keyring, in child processes too."""
    monkeypatch.setattr(keys, "SCRYPT_COST", 6)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")


@pytest.fixture
def rig(tmp_path, quick_and_apart):
    made = Rig(tmp_path / "store")
    made.enrol(ADA)
    made.enrol(BEN)
    yield made
    made.store.close()
