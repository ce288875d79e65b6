import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture import enroll, verify
from sigcapture.matching.usability import unusable_reason
from sigcapture.model.errors import InputError
from sigcapture.model.take import Level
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


@pytest.mark.parametrize("level", Level)
def test_forgeries_at_each_level(level):
    signer = SyntheticSigner(3)
    forgery = signer.forge(1, level)
    assert_same(forgery, signer.forge(1, level.value))
    assert forgery.synthetic
    assert unusable_reason(forgery) is None
    template = enroll(map(signer.sign, range(5)))
    assert verify(template, forgery).score < verify(template, signer.sign(0, visit=2)).score


def test_visits_differ_more_than_signatures_of_one_visit():
    def score(signer, visit):
        return verify(enroll(signer.sign(0)), signer.sign(1, visit)).score

    signers = list(map(SyntheticSigner, range(12)))
    assert np.mean([score(one, 1) - score(one, 2) for one in signers]) > 0


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match="regained"):
        SyntheticSigner(1).forge(0, "perfect")
