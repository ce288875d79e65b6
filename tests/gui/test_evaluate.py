from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox

from sigcapture import SyntheticSigner
from sigcapture.evaluation.metrics.rates import rates_at
from sigcapture.matching.models import shipped_model
from sigcapture.model.signer import Alias
from sigcapture.model.take import Take
from sigcapture.study.consent import withdraw
from sigcapture.study.writer import StudyWriter


@pytest.fixture
def page(window, open_study, small_study):
    open_study(small_study)
    page = window.show_page("evaluate")
    page.options.matchers["default"].setChecked(False)
    page.options.matchers["kholmatov"].setChecked(True)
    return page


def test_from_a_dragged_threshold_to_an_error_in_compare(window, page, until, qtbot):
    page.run()
    until(lambda: page.evaluation)
    assert "Synthetic" in page.results.warnings.text()
    assert "Operating points" in page.results.figures.toPlainText()
    explorer, plots = page.results.explorer, page.results.explorer.plots
    before, viewport, places = plots.line.value(), plots.canvas.viewport(), [None]

    def has_settled():
        window.grab()
        places.append(plots.canvas.mapFromScene(plots.scores.vb.mapViewToScene(QPointF(before, 1))))
        return places[-3:] == places[-1:] * 3

    until(has_settled)
    qtbot.mouseMove(viewport, start := places[-1])
    qtbot.mousePress(viewport, Qt.MouseButton.LeftButton, pos=start)

    def dragged():
        qtbot.mouseMove(viewport, start - QPoint(100 + dragged.calls % 2, 0))
        dragged.calls += 1
        return plots.line.value() < before

    dragged.calls = 0
    until(dragged)
    qtbot.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=start - QPoint(100, 0))
    sides = (page.evaluation.scores_of("kholmatov", kind) for kind in ("genuine", "skilled"))
    assert f"{rates_at(*sides, plots.line.value()).false_accepts:.0%}" in explorer.accepts.text()
    errors = explorer.false_accepts
    middle = errors.visualItemRect(errors.item(0)).center()
    qtbot.mouseClick(errors.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    until(lambda: not page.isVisible())
    view = window.show_page("compare").view
    until(lambda: view.examination)
    worst = page.evaluation.scores_of("kholmatov", "skilled").max()
    assert view.examination.verdict.score == pytest.approx(worst, abs=1e-4)
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() <= 720
    for kind in (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox):
        for control in [*page.findChildren(kind), *view.parent().parent().findChildren(kind)]:
            is_qts_own = control.window() is not window or control.objectName()
            assert is_qts_own or control.accessibleName() or control.text()


def test_saving_replaces_only_what_the_dialog_asked_about(window, page, until, tmp_path):
    notice = window.workspace.notice
    page.run()
    until(lambda: page.evaluation)
    page.save_report(tmp_path / "r.html")
    until(lambda: "r.html" in notice.text())
    assert "kholmatov" in (tmp_path / "r.html").read_text(encoding="utf-8")
    (tmp_path / "s-random.txt").write_text("mine")
    page.save_scores("bob", tmp_path / "s.txt")
    until(lambda: "already exists" in notice.text())
    assert (tmp_path / "s-random.txt").read_text() == "mine"


def test_cancelling_and_refusals_are_said(window, page, until):
    notice = window.workspace.notice
    page.run()
    page.jobs.cancel()
    until(lambda: "Cancelled" in notice.text())
    page.options.protocol.setCurrentText("susig-multi-tablet")
    page.run()
    until(lambda: "second device" in notice.text())
    assert page.evaluation is None
    page.options.protocol.setCurrentText("susig-highly-skilled")
    page.run()
    until(lambda: page.evaluation)
    assert "one kind is missing" in page.results.warnings.text()
    page.options.matchers["kholmatov"].setChecked(False)
    page.run()
    assert "Tick at least one" in notice.text()


def test_long_names_do_not_widen_the_window(window, page, open_study, until, tmp_path):
    with StudyWriter(tmp_path / "long", create=True) as study:
        for seed, corpus in enumerate(("A" * 120, "B")):
            owner, hand = study.add_signer(Alias(corpus, "1")), SyntheticSigner(seed)
            study.append(owner, [Take(hand.sign(n), owner, visit=1, number=n) for n in range(6)])
    open_study(study.path)
    page.options.model.use(replace(shipped_model("kholmatov"), accept=9.0))
    page.options.corpus.setCurrentIndex(1)
    page.run()
    until(lambda: page.evaluation)
    assert page.evaluation.corpus == "A" * 120
    page.options.use_list(tmp_path / ("list" * 40))
    window.grab()
    assert window.minimumSizeHint().width() <= 1280


def test_another_study_clears_the_results(page, open_study, until, tmp_path):
    page.run()
    until(lambda: page.evaluation)
    open_study(tmp_path / "other", create=True)
    assert page.evaluation is None


def test_a_withdrawal_clears_the_results(window, page, until):
    page.run()
    until(lambda: page.evaluation)
    signer = page.evaluation.trials.signers[0]
    window.workspace.change(lambda study: withdraw(study, signer))
    until(lambda: page.evaluation is None)
