import pytest

from sigcapture.model.signer import Alias
from sigcapture.model.take import Take
from sigcapture.study.writer import StudyWriter
from sigcapture.synthesis.signers import SyntheticSigner


@pytest.fixture(scope="session")
def never_forged(tmp_path_factory):
    """Eight synthetic signers with two signatures at each of two visits."""
    with StudyWriter(tmp_path_factory.mktemp("never forged"), create=True) as study:
        for seed in range(8):
            owner, signer = study.add_signer(Alias("Test", str(seed))), SyntheticSigner(seed)
            places = [(number, 1 + number // 2) for number in range(4)]
            takes = [Take(signer.sign(n, v), owner, visit=v, number=n + 1) for n, v in places]
            study.append(owner, takes)
    return study.path
