import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcapture
from sigcapture.model.timing import repair_times
from tests.delivery import Delivery


def repaired(stamps, true_t=None, stroke=None):
    """The repair of stamps for a pen that circles three times a second."""
    stamps = np.asarray(stamps, dtype=float)
    turn = 6 * np.pi * (stamps if true_t is None else true_t)
    stroke = np.zeros(len(stamps), dtype=np.int64) if stroke is None else stroke
    return repair_times(stamps, 100 * np.cos(turn), 60 * np.sin(turn), stroke)


def ticked(t, tick=0.016):
    return np.floor((t + 0.0031) / tick) * tick


@pytest.fixture(scope="module")
def real(svc2004):
    return [sigcapture.read(path) for path in sorted((svc2004 / "Task2").iterdir())[::23]]


@settings(max_examples=300)
@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=40)
    | st.lists(st.sampled_from([0, 0, 0.001, 0.016, 0.016, -0.008, 0.3, 1e9]), max_size=90).map(
        np.cumsum
    ),
    st.integers(0, 99),
    st.sampled_from([0, 1, 1e300]),
)
def test_any_stamps_come_back_finite_and_rising_from_zero(stamps, seed, size):
    rng, count = np.random.default_rng(seed), len(stamps)
    stroke = np.cumsum(rng.random(count) < seed / 200)
    t = repair_times(np.array(stamps, float), *size * rng.normal(size=(2, count)), stroke)
    assert len(t) == count
    assert np.isfinite(t).all()
    assert (np.diff(t) > 0).all()
    assert count == 0 or t[0] == 0


@given(st.floats(20, 2000), st.integers(2, 300), st.integers(0, 99))
def test_regular_times_are_kept_with_their_pauses_and_losses(rate, count, seed):
    rng = np.random.default_rng(seed)
    t = np.cumsum(rng.choice([1, 2, 37.3], count, p=[0.94, 0.04, 0.02])) / rate
    assert repaired(t) == pytest.approx(t - t[0], abs=1e-9)


@given(st.integers(0, 999), st.integers(2, 400), st.booleans())
def test_honest_irregular_times_are_kept(seed, count, whole_milliseconds):
    steps = np.random.default_rng(seed).uniform(0.004, 0.025, count)
    t = np.cumsum(steps.round(3) if whole_milliseconds else steps)
    assert repaired(t) == pytest.approx(t - t[0], abs=1e-9)


def test_one_shared_stamp_moves_no_other_of_a_mouse():
    t = np.cumsum(np.random.default_rng(0).uniform(0.004, 0.025, 200))
    t[100] = t[99]
    assert np.delete(repaired(t), 100) == pytest.approx(np.delete(t - t[0], 100))


@given(st.floats(90, 1000), st.sampled_from([0.016, 0.015625, 0.01, 0.001]), st.floats(0.06, 3))
def test_a_steady_rate_and_a_pause_are_recovered_from_a_coarse_clock(rate, tick, pause):
    t = np.arange(round(2 * rate)) / rate
    t[len(t) // 2 :] += pause
    times = repaired(ticked(t, tick), t)
    assert times == pytest.approx(t, abs=tick)
    assert np.std(np.delete(np.diff(times), len(t) // 2 - 1)) < 0.04 / rate


@pytest.mark.parametrize("step", [0, 0.001, -0.008, -0.025, -5000])
def test_a_clock_that_is_set_back_loses_no_time(step):
    t = np.arange(100) / 100
    assert repaired(t + (t > 0.5) * (step - 0.01), t) == pytest.approx(t)


@pytest.mark.parametrize("error", [-900, 900])
def test_one_wild_stamp_is_mended(error):
    t = np.arange(100) / 100
    assert repaired(t + (t == 0.5) * error, t) == pytest.approx(t, abs=0.002)


@pytest.mark.parametrize("tick", [0.001, 0.016])
@pytest.mark.parametrize("rate", [133, 1000])
def test_stamps_given_in_a_burst_go_back_into_the_stall(rate, tick):
    t = np.arange(2 * rate) / rate
    stamps = ticked(np.where((t > 0.5) & (t < 0.6), 0.6, t), tick)
    assert np.diff(repaired(stamps, t)) == pytest.approx(1 / rate, rel=0.04)


def test_a_lost_report_is_put_where_the_pen_jumps():
    t = np.delete(np.arange(400) / 200, [77, 250])
    assert np.diff(repaired(ticked(t), t)) == pytest.approx(np.diff(t), rel=0.02)


def test_a_million_samples():
    t = np.arange(1_000_000) / 200
    assert np.abs(np.diff(repaired(ticked(t), t)) * 200 - 1).max() < 0.01


def test_svc2004_is_mended_to_its_own_rate(real):
    assert any((np.diff(one.raw.t) <= 0).any() for one in real)
    for one in real:
        steps, raw_steps = np.diff(one.t), np.diff(one.raw.t) / 1000
        assert steps == pytest.approx(np.where(raw_steps < 0.005, 0.01, raw_steps), abs=1e-9)


@pytest.mark.parametrize("dropped", [0, 0.02])
@pytest.mark.parametrize("hover", [False, True])
@pytest.mark.parametrize("tick_ms", [16, 15.625, 1])
@pytest.mark.parametrize("rate", [133, 200])
def test_speed_of_real_signatures_is_within_5_percent(real, rate, tick_ms, hover, dropped):
    errors = Delivery(rate, tick_ms, hover, dropped).speed_errors(real)
    assert np.median(errors) < (0.05 if dropped else 0.005)
