"""No figure says more than its signatures can show."""

import os
import re
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import sigcapture
from sigcapture.evaluation.metrics.bounds import exact_interval
from sigcapture.evaluation.metrics.figures import figures_of
from sigcapture.evaluation.metrics.rates import error_curve
from sigcapture.evaluation.reporting import charts
from sigcapture.evaluation.reporting.report import write_report
from sigcapture.evaluation.reporting.tables import percent, span
from sigcapture.exchange.demo import add_synthetic_signers
from tests import commands

NONE_IN_SIX = 1 - 0.025 ** (1 / 6)


@pytest.fixture
def six_a_side(writer, add_signer):
    for seed in (1, 2):
        add_signer(seed)
    return writer.path


@given(st.integers(1, 5000), st.floats(0, 1))
def test_the_exact_interval_is_clopper_and_pearsons(count, share):
    errors = round(share * count)
    wanted = binomtest(errors, count).proportion_ci()
    assert exact_interval(errors / count, count) == pytest.approx(wanted, abs=1e-8)


@pytest.mark.parametrize("protocol", ["4-vs-1", "svc2004"])
def test_no_error_in_six_is_no_proof_however_often_each_is_tried(six_a_side, protocol):
    figures = commands.result_of("evaluate", six_a_side, "--protocol", protocol)
    skilled = figures["matchers"]["default"]["skilled"]
    assert (skilled["genuine_signatures"], skilled["impostor_signatures"]) == (6, 6)
    assert (skilled["eer"], skilled["eer_interval"]) == (0, pytest.approx([0, NONE_IN_SIX]))
    assert [point["target"] for point in skilled["operating_points"]] == [0, 0]
    for point in skilled["operating_points"]:
        assert point["interval"] == point["fixed_interval"] == pytest.approx([0, NONE_IN_SIX])
    assert [one["set_for"] for one in skilled["split"]] == ["equal_error"]
    assert list(skilled["broken_within"]["model"]) == ["1", "3"]


def test_the_terminal_and_the_report_show_the_bound_and_no_finer_figure(six_a_side, tmp_path):
    options = "--protocol", "4-vs-1", "--attack", "distorted", "--detector"
    done = commands.sigcapture("evaluate", six_a_side, *options, "--report", tmp_path / "r.html")
    assert re.search(r"default +0% +0\.0–46\.0% +\S+ +0% +–\n", done.stdout)
    for text in (done.stdout, (tmp_path / "r.html").read_text(encoding="utf-8")):
        assert "6 genuine and 6 forged" in text
        assert not re.search(r"0\.00%|–0\.0%|At most|1% accepts|Within 6", text)


def test_a_curve_ends_at_one_signature(evaluation):
    """Of 80 forgeries and 40 genuine signatures, each of which is in ten trials."""
    figures, rng = evaluation.results["protected"].skilled, np.random.default_rng(0)
    curve = error_curve(rng.normal(1, 1, 400), rng.normal(0, 1, 800))
    across, up = charts.det_points(curve, figures)
    assert (across.min(), up.min()) == pytest.approx(charts.deviate([1 / 80, 1 / 40]))
    assert charts.roc_points(curve, figures)[0].min() == across.min()


def test_a_hundred_forgeries_give_the_figures_at_one_percent(writer):
    add_synthetic_signers(writer, 2, forgeries=100)
    skilled = sigcapture.evaluate(writer, "4-vs-1", "protected").results["protected"].skilled
    targets = [p.target for p in skilled.operating_points if p.fixed == "false_accepts"]
    assert targets == [0, 0.01, 0.05, 0.1]
    assert skilled.split[1].set_for == "one_percent_accepted"
    assert skilled.split[1].validation_false_accepts <= 0.01


def test_the_interval_holds_the_true_rate_in_small_studies(evaluation):
    """Normal scores 4.11 apart have an EER of 2%. Each signature keeps its score in all trials."""
    facts, trials, model = evaluation.facts, evaluation.trials, evaluation.models["protected"]
    sides, held = (trials.truth == 0, trials.truth == 1), 0
    for seed in range(40):
        noise = np.random.default_rng(seed).normal(size=len(trials.takes))
        scores = noise[trials.questioned] + 4.11 * sides[0]
        low, high = figures_of(facts, scores, *sides, model, False, 0).eer_interval
        held += low <= 0.02 <= high
    assert held >= 38


def test_rounding_never_flatters():
    assert span((0.00999, 0.01001)) == "0.9–1.1%"
    assert span((0, 0.00001)) == "0.0–0.1%"
    assert [percent(rate, 6) for rate in (0, 0.002, 1 / 6)] == ["0%", "0.20%", "17%"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are Unicode")
def test_a_folder_whose_name_is_not_unicode_gets_its_report(six_a_side, writer, tmp_path):
    writer.close()
    study = six_a_side.rename(tmp_path / os.fsdecode(b"caf\xe9"))
    write_report(sigcapture.evaluate(study, "4-vs-1"), tmp_path / "r.html")
    assert r"caf\udce9" in (tmp_path / "r.html").read_text(encoding="utf-8")
