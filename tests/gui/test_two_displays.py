"""The real application on two offscreen displays: the operator's, and the signer's."""

import pytest

from sigcapture.study.participants import set_details
from tests.displays import window_on
from tests.forging import study_for

SIZES = {"Desk": (1280, 720), "Wacom One 13": (1280, 720)}
COLLECT, TRAIN = "window.show_page('collect')", "window.show_page('train')"
DISPLAYS = 'control("The signer\'s display")'


@pytest.fixture
def app(tmp_path):
    study, forger, _ = study_for(tmp_path / "s", practice=2, feedback=True)
    with study:
        set_details(study, forger, {"language": "es"})
    with window_on(tmp_path, SIZES) as window:
        window.ask(f"window.workspace.open(Path({str(study.path)!r}))")
        window.wait_for(f"window.workspace.writer is not None and len({COLLECT}.roster.grid.lines)")
        window.forger = forger
        yield window


def practise(app):
    app.ask(f"{TRAIN}.setup.choose({app.forger!r})")
    app.ask(f"{TRAIN}.setup.start.click()")
    app.wait_for(f"{TRAIN}.run.task is not None")
    return app.ask(f"{TRAIN}.run.window.x()")


def test_the_display_that_is_chosen_for_visits_is_legible_and_holds_for_practice(app):
    assert app.ask(f"{DISPLAYS}.currentText()") == "Sign on Wacom One 13"
    needed = app.ask(f"{DISPLAYS}.fontMetrics().horizontalAdvance({DISPLAYS}.currentText())")
    assert app.ask(f"{DISPLAYS}.width()") > needed
    app.ask(f"{DISPLAYS}.setCurrentIndex(0), {DISPLAYS}.activated.emit(0)")
    assert practise(app) == 0


def test_the_chosen_display_is_remembered_at_the_next_launch(app, tmp_path):
    app.ask(f"{DISPLAYS}.setCurrentIndex(0), {DISPLAYS}.activated.emit(0)")
    app.ask("__import__('sigcapture').gui.settings.settings().sync()")
    with window_on(tmp_path, SIZES) as again:
        again.ask(f"window.workspace.open(Path({str(tmp_path / 's')!r}))")
        assert again.wait_for(f"{DISPLAYS}.currentText()") == "Sign on Desk"


def test_the_operator_follows_a_spanish_forgers_practice_in_english(app):
    assert practise(app) == 1280
    shown = "{0}.progress.text(), {0}.feedback.figure.text()".format(f"{TRAIN}.run.writing")
    assert app.ask(shown) == ["Práctica 1 de 10", "Parecido –"]
    watched = f"{TRAIN}.panel.status.text(), {TRAIN}.panel.feedback.figure.text()"
    assert app.ask(watched) == ["Practice 1 of 10", "Similarity –"]
    assert app.ask(f"{TRAIN}.run.writing.tr('Done')") == "Listo"


def test_the_operator_is_not_told_that_a_try_is_a_forgery(app):
    app.ask(f"{COLLECT}.start_visit({app.forger!r}, 1)")
    app.wait_for(f"{COLLECT}.run.task is not None")
    assert app.ask(f"{COLLECT}.panel.status.text()").endswith("Practice 1 of 2")
