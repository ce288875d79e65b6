from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcapture
from sigcapture import Signature
from sigcapture.gui.signer.advice_words import advice_text
from sigcapture.matching.table import READY
from sigcapture.model.device import Device
from sigcapture.model.take import Level
from sigcapture.synthesis.signers import SyntheticSigner
from sigcapture.training.advice import Advice, Cause
from sigcapture.training.coach import coach_for
from sigcapture.training.material import material_for
from tests.alterations import otherwise_written, rebuilt, seeded_cases
from tests.disturbances import far_tap, rest_at_start, tap_before
from tests.pen_script import scribble

HAND = SyntheticSigner(3)
OWN = [HAND.sign(number) for number in range(5)]
ORIGINAL = OWN[0]
POINTS = ORIGINAL.x + 1j * ORIGINAL.y
STATIC = Level.STATIC_TRAINED, Level.STATIC_BLUEPRINT, Level.REGAINED


def changed(t=ORIGINAL.t, points=POINTS, stroke=ORIGINAL.stroke, pressure=ORIGINAL.pressure):
    return rebuilt(ORIGINAL, t, points, stroke, pressure)


def words(signature, level=Level.DYNAMIC_TRAINED):
    return [advice_text(one) for one in coach_for(level, OWN).feedback(signature).advice]


def share_named(references):
    coaches = [coach_for(Level.DYNAMIC_TRAINED, each) for each in references]
    originals = [each[0] for each in references]
    assert not any(c.feedback(one).advice for c, one in zip(coaches, originals, strict=True))
    cases = seeded_cases(originals, 200)
    told = [(case, coaches[place].feedback(case.signature).advice) for place, case in cases]
    return np.mean([any(map(case.is_named_by, advice)) for case, advice in told])


def test_advice_names_what_was_altered_in_real_signatures(svc2004):
    def own(writer):
        return [sigcapture.read(svc2004 / "Task2" / f"U{writer}S{n}.TXT") for n in range(1, 11)]

    assert share_named([own(writer) for writer in range(11, 21)]) >= 0.9


def test_advice_names_what_was_altered_in_synthetic_signatures():
    hands = map(SyntheticSigner, range(6))
    assert share_named([[hand.sign(n) for n in range(3)] for hand in hands]) >= 0.9


def test_advice_in_words():
    second = ORIGINAL.stroke == 1
    steps = np.diff(ORIGINAL.t, prepend=0)
    assert words(changed(t=np.cumsum(np.where(second, 1.4, 1) * steps))) == [
        "The second stroke is 40% too slow."
    ]
    assert words(changed(t=ORIGINAL.t / 1.5))[0] == "The whole signature is 50% too fast."
    assert words(changed(points=POINTS + 6j * second)) == ["The second stroke sits too high."]
    assert words(changed(points=POINTS * 1.5)) == ["Yours is 50% too large."]
    assert words(changed(pressure=ORIGINAL.pressure / 2)) == [
        "You press 50% too lightly in the whole signature."
    ]
    waited = ORIGINAL.t + 0.8 * (np.arange(len(ORIGINAL)) >= second.argmax())
    assert words(changed(t=waited)) == ["You wait 0.8 s too long before the second stroke."]


def test_lifts_and_strokes_that_only_one_of_the_two_has():
    first, second, *_, last = ORIGINAL.strokes()
    joined = ORIGINAL.stroke.copy()
    joined[first.stop : second.stop] = 0
    assert words(changed(stroke=joined))[0].startswith("They lifted the pen after the first")
    without = np.where(np.arange(len(ORIGINAL)) >= last.start, -1, ORIGINAL.stroke)
    coach = coach_for(Level.DYNAMIC_TRAINED, OWN)
    assert coach.feedback(changed(stroke=without)).advice[0][:2] == (
        Cause.MISSED_STROKE,
        ORIGINAL.stroke_count,
    )
    lacking = coach_for(Level.DYNAMIC_TRAINED, [changed(stroke=without)])
    assert lacking.feedback(ORIGINAL).advice[0].cause == Cause.EXTRA_STROKE


@pytest.mark.parametrize("level", [Level.DYNAMIC_TRAINED, Level.STATIC_TRAINED])
def test_a_tap_or_a_rest_in_the_try_or_the_target_costs_nothing(level):
    rng, attempt = np.random.default_rng(0), HAND.forge(1)
    clean = coach_for(level, OWN).feedback(attempt)
    coach = coach_for(level, [far_tap(one, rng) for one in OWN])
    feedback = coach.feedback(recording := far_tap(rest_at_start(attempt, rng), rng))
    assert feedback.similarity == pytest.approx(clean.similarity, abs=2)
    assert [one.cause for one in feedback.advice] == [one.cause for one in clean.advice]
    assert (feedback.attempt, len(feedback.departures)) == (recording, len(recording))
    assert {one.kind for one in feedback.found.set_aside} == {"tap", "rest"}


def test_advice_numbers_the_strokes_as_the_forger_sees_them():
    coach = coach_for(
        Level.DYNAMIC_TRAINED, [tap_before(ORIGINAL, np.random.default_rng(0)), *OWN[1:]]
    )
    (advice,) = coach.feedback(changed(points=POINTS + 6j * (ORIGINAL.stroke == 1))).advice
    assert advice_text(advice) == "The third stroke sits too high."


def test_pressure_is_not_compared_across_tablets():
    assert not words(replace(changed(pressure=ORIGINAL.pressure / 2), device=Device("Another")))


@pytest.mark.parametrize("cause", Cause)
@pytest.mark.parametrize("amount", [-0.5, 0.5])
def test_every_cause_has_words(cause, amount):
    assert advice_text(Advice(cause, 2, amount, 1, 1j)).endswith(".")


@pytest.mark.parametrize("level", STATIC)
def test_below_the_dynamic_levels_feedback_depends_on_the_pictures_alone(level):
    attempt = HAND.forge(1)
    true = coach_for(level, OWN).feedback(attempt)
    other = coach_for(level, list(map(otherwise_written, OWN))).feedback(attempt)
    assert (true.similarity, true.own_lowest) == (other.similarity, other.own_lowest)
    assert list(map(advice_text, true.advice)) == list(map(advice_text, other.advice))
    np.testing.assert_allclose(true.departures, other.departures, atol=0.01)
    perfect = coach_for(level, OWN).feedback(otherwise_written(ORIGINAL))
    assert (perfect.similarity, perfect.advice) == (100, ())


def test_a_regained_movement_depends_on_the_picture_alone():
    true, other = (
        material_for(Level.REGAINED, "", [one]).movements[0]
        for one in (ORIGINAL, otherwise_written(ORIGINAL))
    )
    assert true.duration == pytest.approx(other.duration, rel=0.1)
    assert (true.x[0], true.y[0]) == pytest.approx((other.x[0], other.y[0]), abs=1)


def test_advice_on_shape():
    level = Level.STATIC_TRAINED
    wide = changed(points=1.25 * POINTS.real + 0.8j * POINTS.imag)
    assert "too wide for its height" in words(wide, level)[0]
    assert words(changed(points=POINTS * np.exp(0.3j)), level) == [
        "Yours runs uphill more than theirs."
    ]


@pytest.mark.parametrize(
    ("level", "matcher"),
    [(Level.STATIC_TRAINED, "default"), *((Level.DYNAMIC_TRAINED, name) for name in READY)],
)
def test_similarity_runs_from_a_stranger_to_the_signer(level, matcher):
    coach = coach_for(level, OWN, matcher)
    own, forged, stranger = (
        np.mean([coach.feedback(make(n)).similarity for n in range(6, 10)])
        for make in (HAND.sign, HAND.forge, lambda n: SyntheticSigner(n).sign())
    )
    assert 100 >= own > 80
    assert own > forged > stranger >= 0


@pytest.mark.parametrize("level", [Level.STATIC_TRAINED, Level.DYNAMIC_TRAINED])
def test_the_trace_is_coloured_where_it_departs(level):
    ink = np.flatnonzero(ORIGINAL.contact)
    spoilt = np.isin(np.arange(len(ORIGINAL)), ink[-20:])
    wobble = spoilt * (2 * np.exp(0.6j * np.arange(len(ORIGINAL))) - 3j)
    departures = coach_for(level, OWN).feedback(changed(points=POINTS + wobble)).departures
    assert departures[spoilt].mean() > max(0.3, 2 * departures[ORIGINAL.contact & ~spoilt].mean())


def test_the_try_is_laid_on_the_reference_whatever_its_size_and_place():
    laid = coach_for(Level.DYNAMIC_TRAINED, OWN).feedback(changed(points=7 * POINTS + 99)).laid
    for name in ("t", "x", "y"):
        found, wanted = (getattr(one, name)[one.contact] for one in (laid, ORIGINAL))
        np.testing.assert_allclose(found, wanted, atol=1e-4)


@settings(max_examples=25)
@given(
    st.sampled_from([Level.STATIC_TRAINED, Level.DYNAMIC_TRAINED]),
    *[st.tuples(st.floats(0.02, 3), st.just(100), st.integers(1, 40), st.integers(0, 9))] * 2,
)
def test_any_try_at_any_lone_reference_gets_finite_feedback(level, reference, attempt):
    feedback = coach_for(level, [scribble(*reference)]).feedback(scribble(*attempt))
    assert 0 <= feedback.similarity <= 100
    assert len(list(map(advice_text, feedback.advice))) <= 2
    assert ((feedback.departures >= 0) & (feedback.departures <= 1)).all()


def test_similarity_keeps_rising_among_poor_forgeries():
    coach, forged = coach_for(Level.DYNAMIC_TRAINED, OWN), HAND.forge(1)
    points = forged.x + 1j * forged.y
    tries = [rebuilt(forged, k * forged.t, points, forged.stroke, None) for k in (2.5, 1.6, 1)]
    assert (np.diff([coach.feedback(one).similarity for one in tries]) > 0).all()


def test_a_dot_is_said_to_be_too_little():
    assert words(Signature([0], [1], [1])) == ["That is too little, or too long, to compare."]


@pytest.mark.parametrize("way", [1, 1j, -1 - 1j])
def test_a_large_stray_stroke_is_coloured_and_the_rest_is_not(way):
    own = HAND.sign(7)
    points = own.x + 1j * own.y
    line = points.mean() + np.ptp(own.x) * (0.3j + way * np.linspace(0.2, 2, 40))
    points, stroke = np.append(points, line), np.append(own.stroke, [own.stroke_count] * 40)
    t = np.append(own.t, own.t[-1] + 0.2 + np.arange(40) / 100)
    attempt = rebuilt(own, t, points, stroke, None)
    feedback = coach_for(Level.STATIC_TRAINED, OWN).feedback(attempt)
    assert (feedback.departures[:-40][own.contact] > 0.1).mean() < 0.1
    assert (feedback.departures[-40:] > 0.1).mean() > 0.8
    assert [one.cause for one in feedback.advice] == [Cause.OUTLINE]
