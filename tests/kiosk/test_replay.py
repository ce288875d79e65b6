import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigcapture
from sigcapture.kiosk.gate import Gate
from sigcapture.matching.finding import find_references, find_signature
from sigcapture.matching.replay import imprint, imprints_of, is_replay
from sigcapture.synthesis.signers import SyntheticSigner
from tests.disturbances import DISTURBANCES, at_a_counter, pause_in_air, tap_before
from tests.kiosk.replays import (
    DISGUISES,
    bent_and_resampled,
    bent_clock,
    combined,
    hurried,
    resampled,
    scaled,
)
from tests.kiosk.rig import ADA, HANDS, PASSPHRASE

FIXTURES = Path(__file__).parents[1] / "fixtures"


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
        assert all(is_replay(disguise(own[0], rng), known) for disguise in (*DISGUISES, bent_clock))


@pytest.mark.parametrize(
    ("name", "source", "disguise"),
    [
        ("Task1/U16", 0, bent_clock),
        ("Task1/U18", 2, bent_and_resampled),
        ("Task2/U16", 4, combined),
        ("Task2/U20", 3, scaled),
    ],
    ids=["steady hand", "steady hand, resampled", "with a pause", "with a tap"],
)
def test_a_copy_is_known_among_the_signers_other_attempts(svc2004, name, source, disguise):
    own = [sigcapture.read(svc2004 / f"{name}S{number}.TXT") for number in range(1, 21)]
    found = [*find_references(own[:5]), *(find_signature(one).questioned for one in own[5:])]
    known, rng = np.concatenate(list(map(imprints_of, found))), np.random.default_rng(0)
    for _ in range(10):
        assert is_replay(find_signature(disguise(own[source], rng), own[:5]), known)


@given(st.integers(0, 10**6), st.sampled_from([*DISTURBANCES, bent_clock, bent_and_resampled]))
def test_nothing_that_the_verifier_forgives_hides_a_copy(seed, disturb):
    signer, rng = SyntheticSigner(seed), np.random.default_rng(seed)
    own = [replace(signer.sign(number), pressure=None) for number in range(3)]
    known = np.array(list(map(imprint, find_references(own))))
    for copy in (disturb(own[1], rng), disturb(bent_clock(own[1], rng), rng)):
        assert is_replay(find_signature(copy, own), known)
    fresh = disturb(signer.sign(3), rng)
    assert not is_replay(fresh, np.array([imprint(signer.sign(number)) for number in range(3)]))


@pytest.mark.parametrize("disturb", [*DISTURBANCES, bent_and_resampled])
def test_the_kiosk_knows_a_disturbed_copy_of_a_reference_and_of_an_attempt(rig, disturb):
    rng = np.random.default_rng(0)
    rig.station.attempt(ADA.id, disturb(earlier := rig.genuine(), rng))
    assert rig.cause() == "match"
    for source in (earlier, rig.store.references(rig.store.who(ADA.id))[2].signature):
        rig.station.attempt(ADA.id, disturb(source, rng))
        assert rig.cause() == "replay"


def test_a_redrawn_path_with_the_signers_pressure_is_a_copy():
    signer = SyntheticSigner(5)
    known = np.array([imprint(signer.sign(number)) for number in range(4)])
    assert is_replay(sigcapture.duplicate(signer.sign(1), "genuine-like"), known)


def test_a_store_of_0_2_0_keeps_its_model_and_its_imprints(rig, tmp_path):
    folder = shutil.copytree(FIXTURES / "kiosk-model-version-2", tmp_path / "old")
    rig.store.key = Gate(folder).open(PASSPHRASE).key
    rig.reopen(folder)
    rig.store.check()
    assert rig.store.settings.model.version == 2
    rng, attempts = (
        np.random.default_rng(0),
        list(filter(None, map(rig.store.attempt, rig.store.ledger.recent))),
    )
    assert len(attempts) == 5
    for attempt in attempts:
        for disguise in (lambda one, _: one, tap_before, pause_in_air):
            rig.office.unlock(ADA.id)
            rig.station.attempt(ADA.id, disguise(attempt.signature, rng))
            assert rig.cause() == "replay"
    rig.office.unlock(ADA.id)
    rig.station.attempt(ADA.id, HANDS[ADA.id].forge())
    assert rig.cause() == "mismatch"
    for number in range(20, 26):
        rig.station.attempt(ADA.id, at_a_counter(HANDS[ADA.id].sign(number), rng))
        assert rig.cause() == "match"
