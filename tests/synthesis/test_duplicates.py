from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture import SyntheticSigner, decompose, duplicate, enroll, verify
from sigcapture.model.errors import InputError
from sigcapture.synthesis import duplicates
from sigcapture.synthesis.duplicates import Distortion
from tests.samples import assert_same


@given(st.integers(0, 1000), st.sampled_from(Distortion))
def test_duplicates_are_seeded_marked_and_keep_what_was_measured(seed, distortion):
    original = replace(SyntheticSigner(seed).sign(), synthetic=False)
    fitted = decompose(original)
    made = duplicate(fitted, distortion, seed)
    assert_same(made, duplicate(original, distortion.value, seed))
    assert not np.array_equal(made.x, duplicate(fitted, distortion, seed + 1).x)
    assert made.synthetic
    assert (made.channels, made.unit) == (original.channels, original.unit)
    assert made.stroke_count == original.stroke_count


def test_with_no_change_the_original_comes_back(monkeypatch):
    monkeypatch.setattr(duplicates, "_SLIGHT", np.zeros((2, 6)))
    original = SyntheticSigner(2).sign()
    made = duplicate(original)
    for name in ("t", "x", "y", "pressure"):
        wanted = getattr(original, name)[original.contact]
        wanted = wanted - wanted[0] if name == "t" else wanted
        np.testing.assert_allclose(getattr(made, name), wanted, atol=1e-5)


def test_each_distortion_is_further_from_the_signer_than_the_last():
    signer = SyntheticSigner(5)
    template, fitted = enroll(map(signer.sign, range(5))), decompose(signer.sign(9))
    scores = [
        np.median([verify(template, duplicate(fitted, kind, seed)).score for seed in range(9)])
        for kind in Distortion
    ]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > template.matcher.model.accept > scores[-1]


def test_an_unknown_distortion_is_refused():
    with pytest.raises(InputError, match="forgery-like"):
        duplicate(SyntheticSigner(1).sign(), "much")
