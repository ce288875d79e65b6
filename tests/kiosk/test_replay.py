import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigcapture
from sigcapture.matching.replay import imprint, is_replay
from sigcapture.synthesis.signers import SyntheticSigner
from tests.kiosk.replays import DISGUISES, combined, hurried, resampled


@given(st.integers(0, 10**6), st.sampled_from([*DISGUISES, combined]), st.sampled_from([100, 400]))
def test_a_disguised_copy_is_found_among_others(seed, disguise, rate):
    signer = SyntheticSigner(seed, rate)
    known = np.array([imprint(signer.sign(number)) for number in range(4)])
    copy = disguise(signer.sign(2), np.random.default_rng(seed))
    assert is_replay(copy, known)
    assert not is_replay(copy, known[:0])
    assert not is_replay(signer.forge(), known)
    assert not is_replay(signer.sign(4), known)


def test_a_quick_signature_of_many_short_strokes_is_known_again(svc2004):
    source, rng = sigcapture.read(svc2004 / "Task2" / "U1S5.TXT"), np.random.default_rng(0)
    for disguise in 20 * (hurried, resampled):
        assert is_replay(disguise(source, rng), imprint(source)[None])


@pytest.mark.parametrize("task", ["Task1", "Task2"])
def test_real_copies_are_caught_and_real_repeats_are_not(svc2004, task):
    rng = np.random.default_rng(1)
    for writer in range(1, 21, 2):
        own = [sigcapture.read(svc2004 / task / f"U{writer}S{n}.TXT") for n in range(1, 7)]
        known = np.array([imprint(one) for one in own])
        assert not any(is_replay(own[n], known[:n]) for n in range(len(own)))
        assert all(is_replay(disguise(own[0], rng), known) for disguise in DISGUISES)
