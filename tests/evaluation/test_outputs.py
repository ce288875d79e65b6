import csv
import os
import re
import shlex
import stat
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pyeer import eer_stats

import sigcapture
from sigcapture.evaluation.reporting.report import write_report
from sigcapture.evaluation.reporting.score_files import write_scores
from sigcapture.matching.models import shipped_model
from sigcapture.model.errors import InputError
from sigcapture.model.signer import Alias
from tests import commands
from tests.commands import assert_refused, result_of


def columns(path):
    return [line.split(" ") for line in path.read_text().splitlines()]


@pytest.mark.parametrize(
    ("layout", "is_genuine"),
    [
        ("bob", lambda cells: cells[0] == "1"),
        ("bob-4", lambda cells: len(cells) == 4 and cells[0] == cells[1]),
        ("bob-5", lambda cells: len(cells) == 5 and cells[0] == cells[2]),
    ],
)
def test_bobs_layouts_keep_skilled_and_random_apart(evaluation, tmp_path, layout, is_genuine):
    assert len(write_scores(evaluation, tmp_path / "s.txt", layout)) == 4
    for name, kind in (("s-protected.txt", "skilled"), ("s-protected-random.txt", "random")):
        lines = columns(tmp_path / name)
        for wanted, side in ((True, "genuine"), (False, kind)):
            found = [float(cells[-1]) for cells in lines if is_genuine(cells) == wanted]
            assert found == evaluation.scores_of("protected", side).tolist()


def test_a_csv_file_holds_one_kind_of_impostor_since_bob_goes_by_the_ids(evaluation, tmp_path):
    assert len(write_scores(evaluation, tmp_path / "s.csv")) == 4
    for name, kind in (("s-protected.csv", "skilled"), ("s-protected-random.csv", "random")):
        with (tmp_path / name).open() as file:
            rows = list(csv.DictReader(file))
        for wanted, side in ((True, "genuine"), (False, kind)):
            same = (r for r in rows if (r["bio_ref_subject_id"] == r["probe_subject_id"]) == wanted)
            found = [float(row["score"]) for row in same]
            assert found == evaluation.scores_of("protected", side).tolist()


def test_the_file_for_bob_vuln_marks_attacks(evaluation, tmp_path):
    with write_scores(evaluation, tmp_path / "s.csv", "bob-vuln")[1].open() as file:
        rows = list(csv.DictReader(file))
    found = {}
    for row in rows:
        key = row["bio_ref_subject_id"] == row["probe_subject_id"], row["probe_attack_type"]
        found.setdefault(key, []).append(float(row["score"]))
    kinds = {(True, ""): "genuine", (False, "dynamic-trained"): "skilled", (False, ""): "random"}
    assert found == {k: evaluation.scores_of("protected", v).tolist() for k, v in kinds.items()}


def test_pyeer_finds_our_eer_in_our_files(evaluation, tmp_path):
    write_scores(evaluation, tmp_path / "s.txt", "pyeer")
    sides = (np.loadtxt(tmp_path / f"s-protected-{kind}.txt") for kind in ("genuine", "skilled"))
    eer = eer_stats.get_eer_values(*eer_stats.calculate_roc(*sides)[1:])[3]
    assert evaluation.results["protected"].skilled.eer == pytest.approx(eer, abs=1 / 800)


def test_nothing_is_overwritten_unasked(evaluation, tmp_path):
    (last := tmp_path / "s-protected-random.txt").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        write_scores(evaluation, tmp_path / "s.txt")
    with pytest.raises(InputError, match="already exists"):
        write_report(evaluation, last)
    assert (list(tmp_path.iterdir()), last.read_text()) == ([last], "mine")


def test_labels_stay_text_and_the_report_stands_alone(writer, add_signer, tmp_path):
    add_signer(1, alias=Alias("=1+1, <script>", "a b"))
    add_signer(2, (2, 0))
    done = sigcapture.evaluate(writer, matchers="protected")
    write_report(done, tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|src=|href=\"[^#]|url\(|\bnan\b", page)
    assert page.index("Synthetic signatures") < page.index("<h1>") < page.index("2 of the 5")
    assert page.count("<figure>") == 3
    (path,) = write_scores(done, tmp_path / "s.csv")
    assert all(
        re.fullmatch(r"\w[\w-]*(,[\w.-]*){5}", line) for line in path.read_text().split("\n")[:-1]
    )
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "lines", [["u1_1.txt u1_10.txt"], ["u1_1.txt u2_1.txt", "u1_1.txt u1_7.txt"]]
)
def test_the_command_answers_a_list_in_its_order(writer, add_signer, tmp_path, lines):
    takes = {t.provenance["file"]: t.signature for seed in (1, 2) for t in add_signer(seed)}
    (listed := tmp_path / "list.txt").write_text("\n".join(lines))
    outputs = "--scores", tmp_path / "s", "--report", tmp_path / "r.html"
    result_of("evaluate", writer.path, "--comparisons", listed, *outputs)
    pairs = ([takes[name] for name in line.split()] for line in lines)
    scores = [sigcapture.verify(sigcapture.enroll(a), b).score for a, b in pairs]
    assert np.loadtxt(tmp_path / "s", ndmin=1) == pytest.approx(scores, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "named", "cause"),
    [
        ("", "none", "no such file"),
        ("--report s-random.txt", "s-random.txt", "already exists"),
        ("--scores s.txt", "s-random.txt", "already exists"),
        ("--scores s.txt --layout pyeer", "s-random.txt", "already exists"),
        ("--scores s.csv --matcher all", "s-protected.csv", "already exists"),
        ("--scores t --report t-random", "t-random", "both the scores and the report"),
        ("--scores gone/s", "gone", "folder does not exist"),
        ("--scores . --overwrite", ".", "a folder"),
        ("--matcher all --matcher typo", "typo", "no matcher"),
    ],
)
def test_the_command_refuses_before_it_opens_the_study(tmp_path, options, named, cause):
    taken = {tmp_path / "s-random.txt", tmp_path / "s-protected.csv"}
    for path in taken:
        path.write_text("mine")
    done = commands.sigcapture("evaluate", "none", *options.split(), cwd=tmp_path)
    assert_refused(done, named, cause)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(taken, "mine")


@pytest.mark.skipif(sys.platform == "win32", reason="has no named pipes among its files")
@pytest.mark.parametrize("command", ["evaluate none --scores", "fit none --out", "record"])
def test_no_command_puts_a_file_in_place_of_a_pipe(tmp_path, command):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert_refused(commands.sigcapture(*command.split(), pipe, "--overwrite"), pipe, "a pipe")
    assert pipe.is_fifo()


@pytest.mark.skipif(sys.platform == "win32", reason="has no limit on a file's size")
def test_the_figures_outlast_a_file_that_cannot_be_written(four, tmp_path):
    import resource

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    arguments = "evaluate", four.path, "--matcher", "protected", "--protocol", "4-vs-1"
    commands.result_of(*arguments)  # So that compiled code is kept while there is room.
    done = commands.sigcapture(*arguments, "--report", tmp_path / "r.html", preexec_fn=fill_up)
    assert_refused(done, "r.html: not saved")
    assert "Skilled forgeries" in done.stdout
    assert not list(tmp_path.iterdir())


def test_the_report_says_which_choices_gave_its_figures(writer, add_signer, evaluation, tmp_path):
    add_signer(1)
    stricter = replace(shipped_model("protected"), accept=9.0)
    done = sigcapture.evaluate(
        writer, "4-vs-1", "kholmatov", models=stricter, corpus="Lab", practice=True
    )
    said = "corpus: Lab · practice counts as forgeries · own model for protected."
    write_report(done, tmp_path / "r.html")
    assert said in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert (done.as_dict()["own_models"], evaluation.as_dict()["own_models"]) == (["protected"], [])


def test_the_examples_in_the_manual_run(writer, add_signer, tmp_path, monkeypatch, capsys):
    for seed in (1, 2):
        add_signer(seed)
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs" / "evaluating.md").read_text(encoding="utf-8")
    (shell,), code = (re.findall(f"```{kind}\n(.*?)```", manual, re.S) for kind in ("sh", "python"))
    for line in shell.splitlines():
        done = commands.sigcapture(*shlex.split(line)[1:])
        assert done.returncode == 0, done.stderr
        assert done.stdout.startswith("Note: Synthetic")
    exec("\n".join(code), {})
    assert capsys.readouterr().out
    assert (tmp_path / "report.html").exists()
