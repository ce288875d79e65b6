import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import sigcapture
from sigcapture.evaluation.fitting.published import fit_back_end, gather_examples
from sigcapture.evaluation.metrics.rates import equal_error_rate, rates_at
from sigcapture.evaluation.reporting import overview
from sigcapture.evaluation.reporting.outlook import Outlook
from sigcapture.evaluation.scoring import runner
from sigcapture.evaluation.scoring.desk import Desk
from sigcapture.evaluation.scoring.worker import Worker
from sigcapture.evaluation.trials.protocols import make_trials
from sigcapture.matching import load_matcher
from sigcapture.matching.table import READY
from sigcapture.matching.verdict import REFUSED_SCORE
from sigcapture.model.device import Device
from sigcapture.model.errors import CancelledError, InputError
from sigcapture.model.signer import Alias
from sigcapture.model.take import Level
from sigcapture.study.opening import open_study
from tests.commands import assert_refused, result_of
from tests.commands import sigcapture as command

DOT = sigcapture.Signature([0, 0.01, 0.02], [0, 0, 1], [0, 1, 0])


def test_every_matchers_scores_are_those_of_verify(writer, add_signer):
    for seed in (1, 2):
        add_signer(seed, (4, 1), 1)
    done = sigcapture.evaluate(writer, matchers=READY, references=3)
    trials = done.trials
    for trial in (0, 4, len(trials) - 1):
        rows = [trials.questioned[trial], *trials.enrolments[trials.enrolment[trial]]]
        questioned, *references = (take.signature for take in writer.load(trials.takes[rows]))
        for name, scores in done.scores.items():
            verdict = sigcapture.verify(sigcapture.enroll(references, name), questioned)
            assert scores[trial] == pytest.approx(verdict.score, abs=1e-4), name


def test_the_figures_follow_from_the_scores(evaluation):
    result, trials = evaluation.results["protected"], evaluation.trials
    genuine, skilled = (evaluation.scores_of("protected", kind) for kind in ("genuine", "skilled"))
    assert (result.skilled.genuine_trials, result.skilled.impostor_trials) == (400, 800)
    assert result.random.impostor_trials == 120
    assert result.skilled.eer == equal_error_rate(genuine, skilled)
    own = list(map(equal_error_rate, genuine.reshape(4, -1), skilled.reshape(4, -1)))
    assert [signer.eer for signer in result.by["signer"]] == own
    assert result.skilled.per_writer_eer == pytest.approx(np.mean(own))
    at_model = rates_at(genuine, skilled, result.accept_threshold)
    assert result.skilled.impostor_decisions.accepted == at_model.false_accepts
    assert result.skilled.broken_within["model"][1] == pytest.approx(at_model.false_accepts)
    assert result.skilled.cllr is None
    assert len(trials) == json.loads(json.dumps(evaluation.as_dict(), allow_nan=False))["trials"]


def test_the_split_is_seeded_and_shares_no_hand(evaluation):
    facts, trials = evaluation.facts, evaluation.trials
    halves = facts.split(0)
    hands = [{*trials.takes["owner"][trials.questioned[half]]} for half in halves]
    assert [len(one) for one in hands] == [2, 2]
    assert not hands[0] & hands[1]
    assert (facts.split(0)[0] == halves[0]).all()
    assert any((facts.split(seed)[0] != halves[0]).any() for seed in range(1, 6))
    scores, (equal,) = evaluation.scores["protected"], evaluation.results["protected"].skilled.split
    sides = (scores[halves[0] & (trials.truth == truth)] for truth in (0, 1))
    assert rates_at(*sides, equal.threshold).mean == pytest.approx(
        (equal.validation_false_accepts + equal.validation_false_rejects) / 2
    )
    refused = scores[halves[1] & (trials.truth == 0)] < equal.threshold
    assert equal.test_false_rejects == refused.mean()


def test_the_two_tasks_writer_is_one_person(writer, add_signer):
    for seed, (task, name) in enumerate([(1, "U1"), (2, "U1"), (1, "U2")], 1):
        add_signer(seed, alias=Alias(f"SVC2004 Task {task}", name))
    done = sigcapture.evaluate(writer, "4-vs-1", "baseline-dtw")
    assert len(done.facts.people) == 2
    assert overview.warnings_of(done)[0].startswith("Models were fitted on 3 of these 3 signers")


def test_results_by_condition_and_by_forger(writer, add_signer):
    forger = add_signer(1)[0].owner
    when = {n: {"recorded_at": 86_400.0 * (0 if n < 7 else 8)} for n in range(1, 10)}
    special = {
        9: {"device": Device("Other"), "visit": 3},
        10: {"author": forger, "level": Level.BLIND},
    }
    add_signer(2, changes=when | special)
    by = sigcapture.evaluate(writer, "4-vs-1", "baseline-dtw").results["baseline-dtw"].by
    counts = {k: {g.name: (g.genuine_trials, g.impostor_trials) for g in v} for k, v in by.items()}
    assert counts["level"] == {"random": (6, 2), "blind": (6, 1), "static-trained": (6, 5)}
    assert counts["visit_gap"] == {"1": (5, 6), "2": (1, 6)}
    assert counts["day_gap"] == {"7 to 29 days": (2, 6)}
    assert counts["forger"] == {"Lab 1": (0, 1)}
    assert [count for name, count in counts["device"].items() if "→ Other" in name] == [(1, 0)]


def test_what_cannot_be_matched_is_rejected_or_not_enrolled_and_reported(writer, add_signer):
    untimed = sigcapture.Signature(None, np.arange(20), np.arange(20) % 3)
    add_signer(1, changes={1: {"signature": DOT}, 8: {"signature": untimed}})
    done = sigcapture.evaluate(writer, "1-vs-1", "protected")
    table = done.scores["protected"].reshape(4, -1)
    assert np.isnan(table[0]).all()
    assert (table[1:, 1] == REFUSED_SCORE).all()
    assert (len(done.refused), done.not_enrolled) == (2, 6)
    assert done.results["protected"].skilled.genuine_trials == 9
    assert "cannot be enrolled: 6" in " ".join(overview.warnings_of(done))


@pytest.mark.parametrize("name", [name for name in READY if name != "default"])
def test_a_fitted_model_keeps_its_targets_and_knows_its_signers(writer, add_signer, name):
    for seed in (1, 2):
        add_signer(seed, (5, 4), 4)
    model = fit_back_end(name, writer, gather_examples(name, writer))
    add_signer(3, (5, 1), 0)
    result = sigcapture.evaluate(writer, "4-vs-1", models=model).results[name]
    assert result.fitted_on == ["Lab 1", "Lab 2"]
    assert result.skilled.impostor_decisions.accepted == 0
    # The hashes alone know them under another corpus's name.
    hashes = [mark for mark in model.provenance["signers"] if not mark.startswith("Lab")]
    renamed = replace(model, provenance={"signers": hashes})
    assert len(sigcapture.evaluate(writer, "4-vs-1", models=renamed).results[name].fitted_on) == 2


@pytest.mark.parametrize("exported", [False, True])
def test_a_worker_gives_the_same_scores(writer, add_signer, tmp_path, exported):
    for seed in (1, 2):
        add_signer(seed)
    path = writer.path
    if exported:
        writer.close()
        result_of(
            "export",
            writer.path,
            path := tmp_path / "flat.h5",
            "--format",
            "hdf5",
            "--include-unshared",
        )
    study = open_study(path)
    matcher, run = load_matcher("kholmatov"), runner._Run(make_trials(study))
    job, worker = run._job(1, 0)[1], Worker()
    try:
        worker.set_up(study.path, [matcher.model])
        assert (worker.do(job).tables[0] == Desk(study, [matcher]).do(job).tables[0]).all()
    finally:
        worker.close()


def test_work_goes_on_without_a_worker(four, evaluation, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    again = sigcapture.evaluate(four, matchers=list(evaluation.scores), references=1, cores=2)
    assert (again.scores["protected"] == evaluation.scores["protected"]).all()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_cancelling_stops_at_once_and_leaves_no_process(four):
    def children():
        return set(Path(f"/proc/self/task/{os.getpid()}/children").read_text().split())

    before, started = children(), []

    def cancel(done, total):
        if new := children() - before:
            started.append(new)
            raise CancelledError

    with pytest.raises(CancelledError):
        sigcapture.evaluate(four, matchers=["protected", "kholmatov"], cores=2, progress=cancel)
    assert [len(new) for new in started] == [1]
    assert children() <= before


def test_an_outlook_answers_any_threshold(evaluation):
    outlook, scores = Outlook(evaluation, "protected", "skilled"), evaluation.scores["protected"]
    trials, sides = (
        evaluation.trials,
        [evaluation.scores_of("protected", k) for k in ("genuine", "skilled")],
    )
    for threshold in (-99, *np.quantile(scores, [0.2, 0.7], method="lower"), 99):
        assert outlook.rates_at(threshold) == pytest.approx(rates_at(*sides, threshold))
        wrong = (
            (trials.truth == 1) & (scores >= threshold),
            (trials.truth == 0) & (scores < threshold),
        )
        for listed, is_wrong in zip(outlook.errors_at(threshold), wrong, strict=True):
            assert sorted(trials.questioned[listed]) == sorted(set(trials.questioned[is_wrong]))
            assert is_wrong[listed].all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"protocol": "x"}, "no protocol"),
        ({"matchers": "x"}, "no matcher"),
        ({"references": 0}, "at least one reference"),
        ({"references": 11}, "10 of the 11"),
        ({"protocol": "4-vs-1", "references": 5}, "fixes the references at 4"),
        ({"protocol": "4-vs-1", "comparisons": "x"}, "names its own trials"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_named(four, options, cause):
    with pytest.raises(InputError, match=cause):
        sigcapture.evaluate(four, **options)


def test_what_lacks_its_trials_is_refused_before_any_matching(
    writer, add_signer, tmp_path, monkeypatch
):
    add_signer(1, forgeries=0)
    add_signer(2, forgeries=0)
    (listed := tmp_path / "list.txt").write_text("u1_1.txt u2_1.txt")
    monkeypatch.setattr(Desk, "do", lambda *_: pytest.fail("the work had begun"))
    with pytest.raises(InputError, match="the detector needs"):
        sigcapture.evaluate(writer, detector=True)
    with pytest.raises(InputError, match="an attack needs"):
        sigcapture.evaluate(writer, attacks="regained", comparisons=listed)


def test_files_that_cannot_be_read_are_named(writer, add_signer, tmp_path):
    for seed in (1, 2):
        add_signer(seed)
    writer.close()
    first, second = writer.folder.signers_path.iterdir()
    first.write_text("damaged")
    assert first.name in command("evaluate", writer.path, "--matcher", "protected").stdout
    second.write_text("damaged")
    assert_refused(command("evaluate", writer.path), writer.folder.signers_path)
    assert_refused(command("fit", writer.path, "--out", tmp_path / "m"), writer.folder.signers_path)


def test_the_shipped_thresholds_still_fit_the_kinematics(svc2004, tmp_path):
    """If not, fit them again with ``python -m benchmarks.matchers --ship``."""
    result_of("import", svc2004 / "Task1", svc2004 / "Task2", "--into", tmp_path / "svc")
    names = ["baseline-dtw", "kholmatov", "multi-expert", "protected"]
    done = sigcapture.evaluate(tmp_path / "svc", matchers=names, impostors=0)
    for name, result in done.results.items():
        assert len(result.fitted_on) == 40
        assert 0.005 < result.skilled.impostor_decisions.accepted < 0.015, name
        assert result.skilled.genuine_decisions.rejected < 0.03, name
