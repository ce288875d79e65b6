import pytest

from sigcapture.formats import read_recording
from sigcapture.formats.options import ReadOptions


@pytest.fixture
def read(tmp_path):
    """The recording in a file of this name and content."""

    def read_(name, content, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_recording(path, ReadOptions(**options))

    return read_
