"""Each level through the real windows, judged by what is rendered."""

from contextlib import closing

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QShortcut
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QDialog

from sigcapture.capture.profiles import Profiles, save_profiles
from sigcapture.exchange.backup import back_up
from sigcapture.gui.collect.step_editor import StepRow
from sigcapture.gui.screen_layout import screen_layout
from sigcapture.gui.signer.feedback_card import DEPARTING, DepartureView
from sigcapture.gui.signer.guided_pad import BLUEPRINT, POINTER
from sigcapture.gui.signer.tracing_sheet import paint_tracing_sheet
from sigcapture.gui.theme import INK, PAPER
from sigcapture.model.device import Calibration, Device
from sigcapture.model.take import Kind, Level
from sigcapture.study.consent import withdraw
from sigcapture.study.participants import set_details
from sigcapture.study.protocol_file import load_protocol
from sigcapture.study.reader import Study
from sigcapture.synthesis.picture import picture_of
from sigcapture.synthesis.signers import SyntheticSigner
from sigcapture.training.feedback import Feedback
from tests.alterations import otherwise_written
from tests.collecting import Clock
from tests.forging import NAME, TARGET, begin_practice, pixels, sign, study_for, where
from tests.pen_events import TIP, EventPen

REFERENCE = TARGET.sign(0)
WIDTH_MM, HEIGHT_MM = (np.ptp(axis[REFERENCE.contact]) for axis in (REFERENCE.x, REFERENCE.y))
STRANGER = SyntheticSigner(8).sign()


@pytest.fixture
def visit(window, open_study, until, tmp_path_factory):
    """Begins a visit of one forgery step on the Collect page. Returns the run."""

    def begin(level, reference=REFERENCE, name=NAME, hand="", **keys):
        page = window.show_page("collect")
        if page.run:
            page.run.end()
            until(lambda: page.run is None)
        study, forger, target = study_for(
            tmp_path_factory.mktemp("s"), level, references=[reference], **keys
        )
        with closing(study):
            set_details(study, target, {"name": name})
            set_details(study, forger, {"handedness": hand})
        open_study(study.path)
        page.start_visit(forger, 1)
        if check := getattr(page.run.window.current, "finished", None):
            check.emit()
        until(lambda: page.run.task)
        page.run.window.setFocus()
        page.run.window.grab()  # Lays it out, which would otherwise wait for the event loop.
        return page.run

    return begin


@pytest.fixture
def tablet(window):
    def connect(has_display, across=5.0, down=5.0):
        matrix = 1 / across, 0, 0, 0, -1 / down, 200
        calibration = Calibration(matrix, 0.1, screen_layout(window.screen()))
        save_profiles(Profiles().adding(Device("Tablet", "", has_display, calibration)))

    return connect


def count(widget, colour):
    return int(where(pixels(widget), colour, 30).sum())


def extent(widget, colour):
    return np.ptp(np.argwhere(where(pixels(widget), colour, 40)), axis=0)[::-1]


def differing(first, second):
    return int((np.abs(first - second).max(axis=2) > 60).sum())


def stored(window, run):
    study = window.workspace.study
    return [t for s in study.signers for t in study.takes(s.id) if t.author == run.signer]


def test_a_random_forger_sees_nothing_of_the_target(visit, window, until):
    one = pixels(visit("random").window)
    run = visit("random", STRANGER, "Somebody Else")
    assert np.array_equal(one, pixels(run.window))
    sign(run, STRANGER, until)
    assert [(t.kind, t.level) for t in stored(window, run)] == [("forgery", "random")]


def test_a_blind_forger_sees_the_name_and_no_picture(visit, window, until):
    one = pixels(visit("blind", practice=1).window)
    assert differing(one, pixels(visit("blind", name="<b>Else</b>", practice=1).window)) > 300
    run = visit("blind", STRANGER, practice=1)
    assert np.array_equal(one, pixels(run.window))
    assert run.writing.target.name.text() == NAME
    for number in range(2):
        sign(run, TARGET.forge(number), until)
    assert [t.level for t in stored(window, run)] == ["blind"] * 2


@pytest.mark.parametrize("level", ["static-trained", "static-blueprint"])
def test_a_static_level_shows_the_shape_and_nothing_of_the_movement(visit, until, level):
    def screens(reference):
        run = visit(level, reference, practice=2, feedback=True)
        before = pixels(run.window)
        sign(run, TARGET.forge(1), until)
        assert not run.writing.target.controls.isVisible()
        return before, pixels(run.window)

    true, otherwise, other = map(screens, (REFERENCE, otherwise_written(REFERENCE), STRANGER))
    for moment in (0, 1):
        assert differing(true[moment], other[moment]) > 1000
        assert differing(true[moment], otherwise[moment]) < 20


@pytest.mark.parametrize("practice", [0, 1])
def test_the_static_picture_is_gone_for_the_takes(visit, window, until, practice):
    def for_the_take(reference):
        run = visit("static-trained", reference, practice=practice, feedback=bool(practice))
        if practice:
            sign(run, TARGET.forge(1), until)
        assert count(run.writing.target.picture, INK) > 100
        EventPen(run.writing.pad).tap(100, 100)
        assert run.writing.pad.signature() is None
        run.writing.ready_button.click()
        run.window.setFocus()
        return run, pixels(run.window)

    (_, one), (run, other) = for_the_take(REFERENCE), for_the_take(STRANGER)
    assert np.array_equal(one, other)
    sign(run, TARGET.forge(2), until)
    assert stored(window, run)[-1].kind == Kind.FORGERY


def test_a_static_blueprint_lies_under_the_pen_at_true_size(visit, tablet, window, until):
    tablet(has_display=True)
    run = visit("static-blueprint")
    wanted = 5 * WIDTH_MM, 5 * HEIGHT_MM
    assert extent(run.writing.pad, BLUEPRINT) == pytest.approx(wanted, abs=3)
    assert count(run.writing.pad, POINTER) == 0
    sign(run, TARGET.forge(1), until)
    facts = stored(window, run)[0].provenance
    assert (facts["aid"], facts["true_size"]) == ("under-pen", True)


def test_without_a_display_a_static_blueprint_is_a_printed_sheet(visit, tablet, window, until):
    tablet(has_display=False)
    run = visit("static-blueprint")
    assert count(run.writing.pad, BLUEPRINT) == 0
    assert "sheet" in run.writing.instruction.text()
    run.writing.findChild(QShortcut).activated.emit()
    printing = run.writing.findChild(QDialog)
    assert printing.isVisible()
    printing.reject()
    sign(run, TARGET.forge(1), until)
    facts = stored(window, run)[0].provenance
    assert (facts["aid"], facts["true_size"]) == ("printed-sheet", True)


def test_the_sheet_is_printed_at_true_size(window):
    page = QImage(2100, 2970, QImage.Format.Format_Grayscale8)
    page.fill(255)
    page.setDotsPerMeterX(10_000)
    page.setDotsPerMeterY(10_000)
    paint_tracing_sheet(page, picture_of(REFERENCE))
    dark = np.frombuffer(page.constBits(), np.uint8).reshape(2970, -1) < 160
    assert dark[525].sum() == 1000
    size = np.ptp(np.argwhere(dark[600:]), axis=0) / 10
    assert size == pytest.approx((HEIGHT_MM, WIDTH_MM), abs=0.4)


def test_dynamic_playback_is_beside_the_pad_at_true_size(visit, tablet, window, until):
    tablet(has_display=True)
    run = visit("dynamic-trained", hand="left")
    target, pad = run.writing.target, run.writing.pad
    assert target.transport.playback.playing
    until(lambda: target.mapToGlobal(QPointF()).x() > pad.mapToGlobal(QPointF()).x())
    inked = []
    for share in (0, 0.5, 1):
        target.transport.scrub(share * target.transport.playback.length)
        inked.append(count(target.player, INK))
    assert inked[0] < 10 < inked[1] < 0.8 * inked[2]
    assert extent(target.player, INK) == pytest.approx((5 * WIDTH_MM, 5 * HEIGHT_MM), abs=4)
    assert count(pad, BLUEPRINT) == count(pad, POINTER) == count(pad, INK) == 0
    target.transport.set_speed(0.25)
    target.transport.play()
    sign(run, TARGET.forge(1), until)
    facts = stored(window, run)[0].provenance
    assert (facts["plays"], facts["true_size"]) == ({"1": 1, "0.25": 1}, True)


@pytest.mark.parametrize(("has_display", "aid"), [(True, "under-pen"), (False, "cursor")])
def test_the_pointer_waits_for_the_first_touch_and_keeps_real_time(
    visit, tablet, window, until, has_display, aid
):
    tablet(has_display, across=5, down=5 if has_display else 4)
    run = visit("dynamic-blueprint")
    pad, scale = run.writing.pad, 5 if has_display else 4
    pad.pointer.playback._clock = clock = Clock()
    run.writing.target.transport.set_speed(0.5)
    ink = np.flatnonzero(REFERENCE.contact)
    points = REFERENCE.x + 1j * REFERENCE.y
    middle = complex(*((a[ink].min() + a[ink].max()) / 2 for a in (REFERENCE.x, REFERENCE.y)))

    def pointer_is_at(sample):
        is_pointer = where(pixels(pad), POINTER)  # Drawing it may first settle the layout.
        at = complex(*pad.box().center().toTuple()) + scale * (points[sample] - middle).conjugate()
        return is_pointer[round(at.imag) - 2, round(at.real) - 2]

    clock.now += 3
    assert pointer_is_at(ink[0])
    assert count(pad, BLUEPRINT) > 200
    EventPen(pad).send(30, 30, TIP, 0.5)
    later = ink[len(ink) * 3 // 4]
    clock.now += float(REFERENCE.t[later] - REFERENCE.t[ink[0]])
    until(lambda: pointer_is_at(later))
    assert not pointer_is_at(ink[0])
    run.writing.clear_button.click()
    until(lambda: run.is_idle and pointer_is_at(ink[0]))
    EventPen(pad).send(30, 30)
    sign(run, TARGET.forge(1), until)
    assert stored(window, run)[0].provenance["aid"] == aid


def test_a_regained_playback_begins_as_the_picture_suggests_however_it_was_written(visit):
    def first_part(reference):
        target = visit("regained", reference).writing.target
        target.transport.scrub(target.transport.playback.length / 4)
        return np.argwhere(where(pixels(target.player), INK, 40)).mean(axis=0)

    assert first_part(REFERENCE) == pytest.approx(first_part(otherwise_written(REFERENCE)), abs=10)


def test_feedback_plays_the_try_with_the_target_until_the_goal_is_reached(visit, window, until):
    run = visit("dynamic-blueprint", practice=5, feedback=True, pass_score=80)
    writing = run.writing
    assert count(writing.feedback.trace, DEPARTING) == 0
    sign(run, TARGET.forge(1, Level.STATIC_TRAINED), until)
    assert "too slow" in writing.feedback.advice.text()
    assert count(writing.feedback.trace, DEPARTING) > 20
    writing.target.transport.scrub(1e3)
    assert min(count(writing.target.player, colour) for colour in (INK, POINTER)) > 100
    sign(run, REFERENCE, until)
    assert "reached the goal" in writing.instruction.text()
    writing.ready_button.click()
    assert (writing.feedback.isVisible(), writing.progress.text()) == (False, "1 of 1")
    assert count(writing.target.player, POINTER) == 0
    assert run.window.minimumSizeHint().height() <= 720


def test_the_coloured_trace_has_ink_only_where_the_try_has(window):
    view = DepartureView()
    view.resize(500, 200)

    def inked(departures):
        view.show_feedback(Feedback(REFERENCE, 0, None, (), departures, None))
        return ~where(pixels(view), PAPER, 40)

    in_patches = np.arange(len(REFERENCE)) // 10 % 2
    assert (inked(in_patches) & ~inked(np.ones(len(REFERENCE)))).sum() < 10


def test_other_references_can_be_seen_only_where_the_step_allows(
    window, open_study, until, tmp_path
):
    study, _, target = study_for(tmp_path / "s")
    study.close()
    study = open_study(study.path)
    page = window.show_page("train")
    page.setup.forger.setCurrentIndex(1)
    for allowed in (False, True):
        page.setup.options.others.setChecked(allowed)
        run = begin_practice(page, "static-trained", until)
        assert run.writing.target.other.isVisible() == allowed
        if not allowed:
            run.end()
            until(lambda: page.run is None)
    first = pixels(run.writing.target.picture)
    run.writing.target.other.click()
    assert differing(first, pixels(run.writing.target.picture)) > 300
    sign(run, TARGET.forge(1), until)
    assert len(study.takes(target)[-1].provenance["others_shown"]) == 3


def test_a_target_who_withdraws_leaves_the_screen(visit, window, until):
    run = visit("static-blueprint")
    window.workspace.change(lambda study: withdraw(study, run.task.owner))
    until(lambda: run.task is None)
    assert count(run.writing.pad, BLUEPRINT) == 0
    assert run.window.current is not run.writing


def test_from_an_imported_corpus_to_a_learning_curve(window, open_study, until, small_study):
    study = open_study(small_study)
    back_up(study, copy := small_study.with_name("backup"))
    page = window.show_page("train")
    setup = page.setup
    assert not setup.start.isEnabled()
    setup.add.click()
    setup.findChild(QDialog).confirm.click()
    until(lambda: "agreed to be shown" in setup.notice.text())
    setup.confirm.click()
    dialog = setup.findChildren(QDialog)[-1]
    assert not dialog.confirm.isEnabled()
    dialog.findChild(QCheckBox).click()
    dialog.confirm.click()
    until(setup.start.isEnabled)
    assert (setup.target.count(), setup.confirm.isVisible()) == (2, False)
    setup.takes.setValue(1)
    setup.start.click()
    run = page.run
    run.window.current.recorded.click()
    run.window.current.agree.click()
    until(lambda: run.task)
    assert not window.workspace.may_leave()
    hand = SyntheticSigner(1)
    for number in (50, 51):
        sign(run, hand.forge(number), until)
    assert all(button.accessibleName() for button in run.writing.findChildren(QAbstractButton))
    run.writing.enough_button.click()
    until(lambda: run.is_idle and not run.task.is_try)
    sign(run, hand.forge(52), until)
    until(lambda: [one.kind for one in page.results.curve] == ["practice", "practice", "forgery"])
    assert page.results.ranking.item(0, 3).text() == "3"
    run.end()
    until(lambda: page.run is None and not window.workspace.jobs.busy)
    assert len(Study(copy).index()) == len(study.index()) == 49
    setup.level.setCurrentIndex(setup.level.findData("static-trained"))
    assert "count as: Dynamic trained" in setup.notice.text()
    assert study.dossier(setup.forger.currentData()).signer.consent.recorded


def test_the_step_editor_keeps_a_step_and_drops_what_a_level_forbids(window):
    fields = load_protocol("susig-visual").visits[1].steps[-1].model_dump(mode="json")
    row = StepRow(fields)
    assert row.fields() == fields
    row.level.setCurrentIndex(row.level.findData("blind"))
    assert (row.fields()["feedback"], row.fields()["pass_score"]) == (False, 0)
