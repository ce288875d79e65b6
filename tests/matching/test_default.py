"""The default matcher, its alignment and its rating of enrolments, on synthetic signers."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture import Signature, enroll, verify
from sigcapture.matching import load_matcher, rate_enrolment
from sigcapture.matching.alignment import align
from sigcapture.matching.wording import explain
from sigcapture.model.device import Device
from sigcapture.synthesis.signers import SyntheticSigner

SIGNER, OTHER = SyntheticSigner(1), SyntheticSigner(2)
OWN = [SIGNER.sign(number) for number in range(14)]
LATER = SIGNER.sign(0, visit=2)


@pytest.fixture(scope="module")
def template():
    return enroll(OWN[:5])


def altered(one, part=slice(None), **changes):
    columns = {
        name: getattr(one, name) for name in ("t", "x", "y", "contact", "pressure")
    } | changes
    return Signature(**{k: None if v is None else v[part] for k, v in columns.items()})


def codes(verdict):
    assert all(explain(reason).endswith(".") for reason in verdict.reasons)
    return [reason.code for reason in verdict.reasons]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 13])
@pytest.mark.parametrize("changes", [{}, {"pressure": None}], ids=["pressure", "none"])
def test_the_signer_is_accepted_and_others_are_not(count, changes):
    template = enroll(altered(one, **changes) for one in OWN[:count])
    genuine, forged, other = (
        verify(template, altered(one, **changes)) for one in (OWN[-1], SIGNER.forge(), OTHER.sign())
    )
    assert (genuine.decision, codes(genuine)[0]) == ("accept", "alike")
    assert forged.decision != "accept"
    assert ("few_references" in codes(forged)) == (count < 3)
    assert (other.decision, codes(other)) == ("reject", ["other_signature"])


@given(st.floats(1e-3, 1e4), st.floats(-1e4, 1e4))
def test_units_and_place_do_not_move_the_score(template, size, place):
    moved = altered(LATER, x=(LATER.x + place) * size, y=(LATER.y - place) * size)
    assert verify(template, moved).score == pytest.approx(verify(template, LATER).score, abs=0.01)


@pytest.mark.parametrize("rate", [60, 133, 1000])
def test_the_rate_hardly_moves_the_score(template, rate):
    usual, other = (verify(template, SyntheticSigner(1, r).sign(0, visit=2)) for r in (100, rate))
    assert other.score == pytest.approx(usual.score, abs=1.5)


def test_another_slant_is_forgiven(template):
    assert verify(template, altered(OWN[-1], x=OWN[-1].x + 0.3 * OWN[-1].y)).decision == "accept"


def test_a_part_of_a_signature_is_not_accepted(template):
    verdict = verify(template, altered(OWN[-1], slice(len(OWN[-1]) * 3 // 4)))
    assert verdict.decision != "accept"
    assert "incomplete" in codes(verdict)


def test_reasons_name_what_was_changed(template):
    one = OWN[-1]
    slow = verify(template, altered(one, t=one.t * 1.6))
    (share,) = (reason.values["share"] for reason in slow.reasons if reason.code == "slower")
    assert share == pytest.approx(0.6, abs=0.15)
    assert "pressure_curve" in codes(verify(template, altered(one, pressure=1 - one.pressure)))


def test_the_force_is_compared_on_one_device_only(template):
    light = replace(OWN[-1], pressure=OWN[-1].pressure / 3)
    assert "pressure_level" in codes(verify(template, light))
    assert "pressure_level" not in codes(verify(template, replace(light, device=Device("Other"))))


def test_noisy_copies_count_as_one_reference():
    rng = np.random.default_rng(0)
    copies = [altered(OWN[0], x=OWN[0].x + rng.normal(0, 0.02, len(OWN[0]))) for _ in range(6)]
    template = enroll(copies[:5])
    assert verify(template, copies[5]).decision == "accept"
    assert verify(template, LATER) == verify(enroll(copies[0]), LATER)


def test_someone_elses_reference_does_not_widen_the_band():
    own, mixed = enroll(OWN[:4]), enroll([*OWN[:2], OTHER.sign(), *OWN[2:4]])
    assert verify(mixed, SIGNER.forge()).score == pytest.approx(verify(own, SIGNER.forge()).score)


def test_a_table_of_scores_agrees_with_single_verdicts():
    matcher = load_matcher()
    every = [*OWN, OTHER.sign(), altered(LATER, pressure=None), SIGNER.forge()]
    prepared = list(map(matcher.prepare, every))
    sets = [[0], [0, 1, 2, 3], [2, 2, 3], [0, 1, 14], range(12)]
    table = matcher.scores([[prepared[n] for n in one] for one in sets], prepared[13:])
    expected = [
        [verify(enroll(every[n] for n in one), q).score for q in every[13:]] for one in sets
    ]
    np.testing.assert_allclose(table, expected)


@given(st.integers(0, 2**32 - 1), st.integers(15, 400), st.floats(0.13, 59), st.floats(0, 0.9))
def test_any_scribble_gets_a_finite_score_and_is_not_accepted(template, seed, count, seconds, air):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(2, count)).cumsum(axis=1)
    t, pressure = np.sort(rng.uniform(0, seconds, count)), rng.random(count).round()
    verdict = verify(template, Signature(t, x, y, rng.random(count) > air, pressure))
    assert np.isfinite(verdict.score)
    assert verdict.decision != "accept"
    assert codes(verdict)


def test_an_alignment_leads_back_to_recorded_time():
    one = OWN[0]
    knots = [0, one.t[-1] / 2, one.t[-1]], [0, one.t[-1] / 2, 1.2 * one.t[-1]]
    alignment = align(one, altered(one, t=np.interp(one.t, *knots), pressure=None))
    error = alignment.questioned_time - np.interp(alignment.reference_time, *knots)
    assert np.median(np.abs(error)) < 0.01
    assert "pressure" not in alignment.residuals


def test_an_alignment_shows_where_the_signatures_differ():
    one = OWN[0]
    moment = one.t[one.contact][40]
    bump = np.exp(-(((one.t - moment) / 0.04) ** 2)) * one.y.std() * 2
    alignment = align(one, altered(one, x=one.x + bump, y=one.y + bump))
    worst = alignment.questioned_time[alignment.departure.argmax()]
    assert worst == pytest.approx(moment, abs=0.1)


def test_a_rating_names_the_odd_one_out():
    assert rate_enrolment(OWN[:5]).warnings == ()
    rating = rate_enrolment([*OWN[:2], OTHER.sign(), *OWN[2:4]])
    assert rating.odd_one_out == 2
    assert list(map(explain, rating.warnings)) == ["Signature 3 is unlike the others."]


def test_more_is_asked_of_a_simple_signature():
    def initials(seed):
        t, (a, b) = np.linspace(0, 1, 100), np.random.default_rng(seed).normal(0, 0.05, 2)
        return Signature(t, (1 + a) * np.cos(12 * t) + 3 * t, np.sin(12 * t + b) + a * t)

    references, weights = list(map(initials, range(3))), load_matcher().model.parameters["weights"]
    tiers = [one | {"forger": one["forger"] | {"simplicity": 0}} for one in weights]
    lenient = replace(load_matcher().model, parameters={"weights": tiers})
    wary, plain = (verify(enroll(references, model=m), initials(9)) for m in (None, lenient))
    assert wary.score < plain.score - 1
    assert "simple" in codes(wary)
    assert verify(enroll(OWN[:3], model=lenient), LATER) == verify(enroll(OWN[:3]), LATER)


def test_a_rating_warns_of_a_simple_or_unsteady_signature():
    t = np.linspace(0, 1, 100)
    loop = rate_enrolment([Signature(t, np.cos(7 * t) + t, np.sin(7 * t))])
    assert ([reason.code for reason in loop.warnings], loop.consistency) == (["too_simple"], None)
    pair = rate_enrolment([OWN[0], SIGNER.forge()])
    assert [reason.code for reason in pair.warnings] == ["inconsistent"]
