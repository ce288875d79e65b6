import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture.exchange.demo import SIGNERS, ensure_demo
from sigcapture.matching.usability import unusable_reason
from sigcapture.model.errors import InputError
from sigcapture.model.signer import Alias
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter
from sigcapture.synthesis.signers import SyntheticSigner
from tests.samples import assert_same


@given(st.integers(0, 10_000), st.integers(0, 40))
def test_every_seed_gives_a_usable_signature_that_is_marked_and_repeatable(seed, number):
    signature = SyntheticSigner(seed).sign(number)
    assert_same(signature, SyntheticSigner(seed).sign(number))
    assert not np.array_equal(signature.x, SyntheticSigner(seed).sign(number + 1).x)
    for each in (signature, SyntheticSigner(seed).forge(number)):
        assert each.synthetic
        assert unusable_reason(each) is None


def test_the_demo_is_written_once_and_is_all_synthetic(tmp_path):
    first = Study(ensure_demo(tmp_path / "demo"))
    assert len(first.signers) == SIGNERS
    assert first.index()["synthetic"].all()
    assert len(Study(ensure_demo(tmp_path / "demo")).index()) == len(first.index())


def test_the_demo_is_never_written_into_a_real_study(tmp_path):
    with StudyWriter(tmp_path, create=True) as study:
        study.add_signer(Alias("Real", "1"))
    with pytest.raises(InputError, match="real study"):
        ensure_demo(tmp_path)
