"""Finding the signature within a recording: what is set aside, and what keeps counting."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigcapture
from sigcapture import Signature, enroll, verify
from sigcapture.matching import load_matcher, rate_enrolment
from sigcapture.matching.alignment import align
from sigcapture.matching.finding import find_references, find_signature
from sigcapture.matching.table import READY
from sigcapture.matching.wording import explain
from sigcapture.study.doubts import doubts_about
from sigcapture.synthesis.signers import SyntheticSigner
from tests import disturbances as hands
from tests.commands import result_of
from tests.disturbances import Ink, followed, ink_of, recorded

SIGNER = SyntheticSigner(1)
OWN = [SIGNER.sign(number) for number in range(5)]
LATER = SIGNER.sign(0, visit=2)
SEEDS = st.integers(0, 2**32 - 1)
NAMED_BY = {
    hands.tap_before: "tap",
    hands.tap_after: "tap",
    hands.far_tap: "tap",
    hands.tap_between: "tap",
    hands.rest_at_start: "rest",
    hands.rest_at_end: "rest",
    hands.pause_in_air: "pause",
    hands.pause_on_paper: "pause",
    hands.mirrored: "mirrored",
    hands.upside_down: "upside_down",
    hands.untimed_lifts: "untimed_lifts",
    hands.false_start: "stray_before",
    hands.at_a_counter: "taps",
}


@pytest.fixture(scope="module")
def template():
    return enroll(OWN)


def codes(verdict):
    assert all(explain(reason).endswith(".") for reason in verdict.reasons)
    return [reason.code for reason in verdict.reasons]


def with_dot(signature, across, up, samples=8):
    """Afterwards, at these shares of its width and its height."""
    ink = ink_of(signature)
    x, y = ink.place.real, ink.place.imag
    place = complex(x.min() + across * np.ptp(x), y.min() + up * np.ptp(y))
    along = np.linspace(0, 1, samples)
    dot = Ink(
        0.01 * np.arange(samples), place + 0.3j * along, 0.5 + 0 * along, 0 * ink.stroke[:samples]
    )
    return recorded(signature, followed(ink, dot, 0.2))


def test_a_clean_recording_is_its_own_signature(template):
    assert find_signature(LATER, OWN).questioned.signature is LATER
    assert [one.signature for one in find_references(OWN)] == OWN
    assert codes(verify(template, LATER)) == ["alike"]


@pytest.mark.parametrize(("disturb", "code"), NAMED_BY.items(), ids=[f.__name__ for f in NAMED_BY])
@given(seed=SEEDS)
def test_what_is_set_aside_is_named_and_hardly_moves_the_score(template, disturb, code, seed):
    verdict = verify(template, disturb(LATER, np.random.default_rng(seed)))
    assert verdict.decision == "accept"
    assert verdict.score == pytest.approx(verify(template, LATER).score, abs=1.5)
    assert code in codes(verdict)


@pytest.mark.parametrize("disturb", hands.DISTURBANCES)
@pytest.mark.parametrize("rate", [60, 200])
def test_at_any_rate_the_signer_gets_in_and_a_forger_does_not(disturb, rate):
    rng = np.random.default_rng(rate)
    for hand in (SyntheticSigner(seed, rate) for seed in (2, 3, 4)):
        clean = [hand.sign(number) for number in range(5)]
        marked = [disturb(one, rng) if number % 2 else one for number, one in enumerate(clean)]
        for references in (clean, marked):
            template = enroll(references)
            assert verify(template, disturb(hand.sign(7), rng)).decision == "accept"
            assert verify(template, disturb(hand.forge(), rng)).decision != "accept"


@pytest.mark.parametrize("disturb", [hands.tap_before, hands.far_tap, hands.mirrored])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_marks_in_every_reference_do_not_move_the_score(disturb, count):
    rng = np.random.default_rng(count)
    marked = enroll(disturb(one, rng) for one in OWN[:count])
    clean = verify(enroll(OWN[:count]), LATER)
    assert verify(marked, LATER).score == pytest.approx(clean.score, abs=0.01)


def test_a_mirrored_first_reference_is_turned_to_the_others():
    verdict = verify(enroll([hands.mirrored(OWN[0], None), *OWN[1:]]), LATER)
    assert verdict.score == pytest.approx(verify(enroll(OWN), LATER).score, abs=0.01)
    assert explain(verdict.reasons[-1]).endswith("to face like the others: 1.")


@pytest.mark.parametrize("count", [1, 5])
def test_a_far_dot_in_the_references_does_not_help_a_forger_who_has_one_too(count):
    marked = enroll([*(with_dot(one, 3, 0.5) for one in OWN[:count]), *OWN[count:]])
    verdict = verify(marked, with_dot(SIGNER.forge(), 3, 0.5))
    assert verdict.score == pytest.approx(verify(enroll(OWN), SIGNER.forge()).score, abs=0.01)
    assert {"tap", "reference_strays"} <= set(codes(verdict))


@pytest.mark.parametrize("place", [(1.08, 0.1), (0.4, 1.1)], ids=["full stop", "i's dot"])
def test_a_dot_that_the_signer_always_makes_keeps_counting(place):
    template = enroll(with_dot(one, *place, samples=4) for one in OWN)
    dotted = with_dot(LATER, *place, samples=4)
    verdict = verify(template, dotted)
    assert codes(verdict) == ["alike"]
    assert verify(template, LATER).score < verdict.score - 1
    for elsewhere in ((0.7, 0.5), (place[0] + 0.02, place[1])):
        tapped = verify(template, with_dot(dotted, *elsewhere))
        assert tapped.score == pytest.approx(verdict.score, abs=0.5)
        assert "tap" in codes(tapped)


def test_halting_throughout_still_counts(template):
    rng = np.random.default_rng(0)
    verdict = verify(template, hands.halting(LATER, rng))
    assert verdict.score < verify(template, hands.pause_in_air(LATER, rng)).score - 3
    assert codes(verdict).count("pause") == 1


def test_a_flourish_may_be_left_off(template):
    ink = ink_of(LATER)
    verdict = verify(template, recorded(LATER, ink.part(slice(len(ink.t) * 88 // 100))))
    assert (verdict.decision, codes(verdict)[-1]) == ("accept", "lacks_ending")


def test_a_signature_that_was_written_twice_is_not_chosen_from(template):
    twice = followed(ink_of(SIGNER.forge()), ink_of(LATER), 0.5)
    assert verify(template, recorded(LATER, twice)).decision != "accept"


def test_a_tap_makes_no_signature_of_a_mark(template):
    t = np.linspace(0, 1, 100)
    tiny = Signature(t, np.sin(9 * t) / 2, np.cos(7 * t) / 2, unit="mm")
    assert codes(verify(template, with_dot(tiny, 30, 10))) == ["dot"]


@pytest.mark.parametrize("matcher", READY)
def test_every_matcher_judges_what_was_found(matcher):
    rng = np.random.default_rng(0)
    template = enroll((hands.far_tap(one, rng) for one in OWN), matcher)
    verdict = verify(template, hands.tap_after(LATER, rng))
    assert verdict.score == pytest.approx(verify(enroll(OWN, matcher), LATER).score, abs=0.01)
    assert "tap" in codes(verdict)


@pytest.mark.parametrize("matcher", ["default", "kholmatov", "protected"])
def test_a_table_of_disturbed_trials_agrees_with_single_verdicts(matcher):
    rng, chosen = np.random.default_rng(1), load_matcher(matcher)
    sets = [OWN, [with_dot(one, 1.08, 0.1) for one in OWN[:3]], [hands.untimed_lifts(OWN[0], rng)]]
    questioned = [with_dot(LATER, 1.08, 0.1), *(way(LATER, rng) for way in hands.DISTURBANCES)]
    table = chosen.scores(
        [list(map(chosen.prepare, one)) for one in sets], list(map(chosen.prepare, questioned))
    )
    templates = [enroll(one, matcher) for one in sets]
    np.testing.assert_allclose(table, [[verify(t, q).score for q in questioned] for t in templates])


def test_ratings_checks_the_detector_and_alignments_use_it_too():
    rng = np.random.default_rng(2)
    marked = hands.far_tap(hands.rest_at_start(LATER, rng), rng)
    rating, clean = (rate_enrolment([*OWN[:4], one]) for one in (marked, LATER))
    assert rating.agreement == pytest.approx(clean.agreement, abs=0.5)
    assert doubts_about(marked, "any", OWN, False) == []
    detected = (sigcapture.detect_forgery(OWN, one).score for one in (marked, LATER))
    assert next(detected) == pytest.approx(next(detected), abs=0.3)
    steps = align(LATER, marked)
    assert np.ptp(steps.questioned_time - steps.reference_time) < 0.05


def test_a_file_whose_time_starts_again_at_each_stroke_gets_the_true_verdict(tmp_path):
    def saved(name, signature):
        columns = 1000 * signature.raw.t, signature.x, signature.y, signature.stroke
        rows = np.column_stack(columns)[signature.contact]
        np.savetxt(tmp_path / name, rows, "%.3f", ",", header="time_ms,x,y,stroke", comments="")
        return tmp_path / name

    references = [f"--reference={saved(f'{n}.csv', one)}" for n, one in enumerate(OWN)]
    true, untimed = (
        result_of("verify", saved("asked.csv", one), *references)
        for one in (LATER, hands.untimed_lifts(LATER, None))
    )
    assert untimed["score"] == pytest.approx(true["score"], abs=1)
    assert untimed["reasons"][-1]["code"] == "untimed_lifts"


@given(SEEDS, st.integers(2, 60), st.sampled_from([0.001, 0.01, 0.3]), st.floats(0, 1))
def test_any_mix_of_dots_rests_and_lifts_gets_a_verdict(template, seed, count, step, stillness):
    rng = np.random.default_rng(seed)
    moves = (
        rng.normal(size=(2, count)) * (rng.random(count) > stillness) * rng.choice([1, 50], count)
    )
    stroke = np.cumsum(rng.random(count) < rng.random())
    one = Signature(
        np.cumsum(step * rng.choice([1, 1, 1, 3], count)), *moves.cumsum(axis=1), stroke=stroke
    )
    verdict = verify(template, one)
    assert (verdict.decision != "accept", np.isfinite(verdict.score)) == (True, True)
    if verdict.score > -1000:
        moved = replace(one, x=one.x + 1)
        assert np.isfinite(verify(enroll([one, moved]), hands.cut_short(LATER, rng)).score)
        assert np.isfinite(verify(enroll(one), moved).score)


@pytest.mark.parametrize("task", ["Task1", "Task2"])
def test_real_signatures_keep_their_accepts(svc2004, task):
    rng, matcher = np.random.default_rng(0), load_matcher()
    kept = np.zeros(9)
    for writer in range(1, 21):
        own = [sigcapture.read(svc2004 / task / f"U{writer}S{n}.TXT") for n in range(6, 14)]
        ways = (lambda one, _: one, *hands.DISTURBANCES[:8])
        questioned = [matcher.prepare(way(one, rng)) for way in ways for one in own[5:]]
        scores = matcher.scores([list(map(matcher.prepare, own[:5]))], questioned)
        kept += (scores >= matcher.model.accept).reshape(len(ways), -1).sum(axis=1)
    assert (kept >= 0.95 * kept[0]).all()
    assert kept[0] > 40
