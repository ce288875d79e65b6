import pytest

from sigcapture.model.signer import Alias
from sigcapture.model.take import Take
from sigcapture.study.writer import StudyWriter
from tests.samples import squiggle


@pytest.fixture
def writer(tmp_path):
    """An open study of two signers with three takes each."""
    with StudyWriter(tmp_path / "study", create=True) as study:
        for number in range(2):
            owner = study.add_signer(Alias("Test", str(number)))
            study.add_takes(Take(squiggle(10 * number + seed), owner) for seed in range(3))
        yield study


@pytest.fixture
def owner(writer):
    return writer.signers[0].id


@pytest.fixture
def owners_file(writer, owner):
    return writer.path / "signers" / f"{owner}.h5"
