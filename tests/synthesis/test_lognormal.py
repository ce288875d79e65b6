import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigcapture
from sigcapture import Signature, SyntheticSigner, decompose
from sigcapture.cli.long_files import refuse_if_too_long
from sigcapture.formats.options import ReadOptions
from sigcapture.kinematics.lognormal import movement, solver
from sigcapture.model.errors import InputError, LimitError
from sigcapture.storage.single import save_signature
from tests import commands
from tests.samples import squiggle
from tests.synthesis.known import recovery_errors, written_by_known_pulses


def test_the_equations_agree_with_numerical_integration():
    signature, pulses = written_by_known_pulses(0, rate=1000)
    place = signature.x + 1j * signature.y
    path = pulses.path(signature.t)
    np.testing.assert_allclose(path - path[0], place, atol=1e-3)
    velocity = np.gradient(place, signature.t)
    np.testing.assert_allclose(pulses.velocity(signature.t), velocity, atol=0.1)


def test_the_solvers_derivatives_are_those_of_its_model():
    pulse, nothing = np.array([[2.0, 30.2, 1.6, 0.27, 0.4, 1.1]]), np.zeros(90, complex)
    slopes, spare, spans = *np.zeros((2, 1, 90, 6), complex), np.zeros((1, 2), np.int64)
    left, _ = solver._evaluate(pulse, nothing, slopes, spans, 1.0)
    first, end = spans[0]
    for k, nudge in enumerate(1e-7 * np.eye(6)):
        moved, _ = solver._evaluate(pulse + nudge, nothing, spare, spans, 1.0)
        found = slopes[0, : end - first, k]
        np.testing.assert_allclose(found, (left - moved)[first:end] / 1e-7, atol=1e-4)


@pytest.mark.parametrize("rate", [100, 1000])
@pytest.mark.parametrize("seed", range(4))
def test_known_pulses_are_recovered(seed, rate):
    signature, true = written_by_known_pulses(seed, rate=rate)
    (stroke,) = decompose(signature).strokes
    assert len(stroke.pulses) == len(true)
    errors = recovery_errors(stroke.pulses, true)
    limits = {"D, share": 0.1, "middle, s": 0.006, "width, share": 0.15, "angles, rad": 0.3}
    for name, limit in limits.items():
        assert errors[name].max() < limit, name


@pytest.mark.parametrize("seed", range(4))
def test_so_is_their_skew_where_the_filter_has_not_blurred_it(seed, monkeypatch):
    monkeypatch.setattr(movement, "CUTOFF_HZ", 45)
    signature, true = written_by_known_pulses(seed)
    errors = recovery_errors(decompose(signature).strokes[0].pulses, true)
    for name, limit in {"t0, s": 0.015, "mu": 0.06, "sigma": 0.012}.items():
        assert np.median(errors[name]) < limit, name


@given(st.integers(0, 10_000), st.floats(-4, 4))
def test_the_fit_is_close_and_sparing_in_any_unit(seed, power):
    written = SyntheticSigner(seed).sign()
    found = decompose(replace(written, x=(written.x + 70) * 10**power, y=written.y * 10**power))
    assert found.snr_db > 25
    assert found.pulse_count <= 1.5 * found.speed_peaks
    assert abs(found.pulse_count - decompose(written).pulse_count) <= 1
    size = np.ptp(found.signature.x)
    for stroke in found.strokes:
        assert np.abs(stroke.path - stroke.movement.place).max() < 0.05 * size


@given(st.integers(0, 10_000), st.integers(2, 60), st.integers(1, 9))
def test_any_scribble_gives_finite_pulses(seed, count, each):
    scribble = squiggle(seed, count, stroke=np.arange(count) // (each + 1))
    found = decompose(scribble)
    assert np.isfinite(found.snr_db)
    assert all(np.isfinite(stroke.path).all() for stroke in found.strokes)
    assert np.isfinite(sigcapture.duplicate(found, "forgery-like").x).all()


def test_real_signatures(svc2004):
    found = [decompose(sigcapture.read(path)) for path in sorted(svc2004.glob("Task*/*"))[::31]]
    assert min(one.snr_db for one in found) >= 25
    assert max(one.pulse_count / one.speed_peaks for one in found) <= 1.5


@pytest.mark.parametrize(
    ("signature", "error", "words"),
    [
        (Signature(None, [0, 1], [0, 1]), InputError, "no times"),
        (Signature([], [], []), InputError, "no ink"),
        (Signature([0], [1], [1]), InputError, "no times|does not move"),
        (Signature([0, 0.1, 0.2], [1, 1, 1], [2, 2, 2]), InputError, "does not move"),
        (Signature([0, 30, 61], [0, 1, 2], [0, 1, 0]), LimitError, "60 s"),
        (Signature([0, 0.1, 0.2], [0, 1e300, -1e300], [0, 1, 0]), InputError, "too large"),
        (squiggle(count=2400, stroke=np.arange(2400) // 2), LimitError, "1,000"),
        ("a.txt", InputError, "not str"),
    ],
)
def test_what_has_no_pulses_is_refused(signature, error, words):
    with pytest.raises(error, match=words):
        decompose(signature)


def test_the_command(tmp_path):
    signature = SyntheticSigner(3).sign()
    save_signature(tmp_path / "one.h5", signature)
    result, found = commands.result_of("lognormal", tmp_path / "one.h5"), decompose(signature)
    assert result["snr_db"] == pytest.approx(found.snr_db, abs=0.01)
    assert result["pulses"] == len(result["parameters"]) == found.pulse_count
    assert result["parameters"][0]["D"] == pytest.approx(found.strokes[0].pulses.length[0])
    assert result["synthetic"]
    save_signature(tmp_path / "still.h5", Signature([0, 0.1], [1, 1], [1, 1]))
    done = commands.sigcapture("lognormal", tmp_path / "still.h5")
    commands.assert_refused(done, "still.h5", "does not move")


@pytest.mark.parametrize("seconds", [999, 50])
def test_a_long_table_is_refused_by_its_ends_before_its_middle_is_read(tmp_path, seconds):
    rows = [f"{t:.5f},{t:.5f},{t % 1:.5f}\n" for t in np.linspace(0, seconds, 50_000)]
    rows[25_000] = "spoilt,spoilt,spoilt\n"
    (path := tmp_path / "long.csv").write_text("".join(["t,x,y\n", *rows]))
    cause = "999.0 s or more, past the limit of 60 s" if seconds > 60 else "spoilt"
    commands.assert_refused(commands.sigcapture("lognormal", path), "long.csv", cause)


@pytest.mark.parametrize("suffix", ["json", "inkml"])
def test_a_long_file_of_one_line_is_refused_by_its_ends(tmp_path, suffix):
    rows = [(n % 700, n % 300, n * 10) for n in range(99_901)]
    rows[50_000] = "spoilt", 0, 0
    if suffix == "json":
        text = json.dumps([dict(zip(("x", "y", "time_ms"), row, strict=True)) for row in rows])
    else:
        channels = '<channel name="X"/><channel name="Y"/><channel name="T" units="ms"/>'
        points = ", ".join(" ".join(map(str, row)) for row in rows)
        text = f"<ink><traceFormat>{channels}</traceFormat><trace>{points}</trace></ink>"
    (path := tmp_path / f"long.{suffix}").write_text(text)
    with pytest.raises(LimitError, match=r"999\.0 s or more"):
        refuse_if_too_long(path, ReadOptions())
