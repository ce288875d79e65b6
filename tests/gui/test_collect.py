import errno

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton

from sigcapture import Signature
from sigcapture.capture.calibration import Box
from sigcapture.capture.profiles import Profiles, current_profile, save_profiles
from sigcapture.exchange.backup import backups
from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.screen_layout import screen_layout
from sigcapture.gui.signer import pen_check
from sigcapture.gui.signer.consent import ConsentScreen
from sigcapture.gui.tasks import in_background
from sigcapture.model.device import Calibration, Device
from sigcapture.study.participants import add_participant
from sigcapture.study.protocol_file import BUILT_IN, load_protocol
from sigcapture.study.protocols import current_protocol
from sigcapture.study.reader import Study
from tests.collecting import (
    attend,
    enrol,
    forgery,
    fresh_signature,
    genuine,
    new_study,
    protocol_of,
)
from tests.pen_events import EventMouse, EventPen, write_on
from tests.system_calls import refusing, watched_calls

STEPS = [genuine(2), {"kind": "rest", "seconds": 600}, genuine(1)]


@pytest.fixture
def collect(window, tmp_path, open_study, until):
    """Opens the page on a study of Ann, who has consented, and whatever ``prepare`` adds."""

    def open_(prepare=lambda study: None, **conditions):
        with new_study(tmp_path / "s", protocol_of(STEPS, [genuine(1)], **conditions)) as study:
            enrol(study, "Ann", shared=True)
            prepare(study)
        open_study(study.path)
        page = window.show_page("collect")
        until(lambda: page.roster.grid.lines)
        page.roster.grid.selectRow(0)
        return page

    return open_


@pytest.fixture
def begin(until):
    def begin_(page):
        page.roster.start.click()
        if isinstance(page.run.window.current, pen_check.PenCheck):
            page.run.window.current.finished.emit()
        until(lambda: page.run.task and page.run.is_idle)
        return page.run

    return begin_


@pytest.fixture
def sign(until):
    def sign_(run, area=None, button=None):
        pad = run.writing.pad
        write_on(pad, fresh_signature(), area or pad.box().adjusted(9, 9, -9, -9).getRect())
        (button or run.writing.done_button).click()
        until(lambda: run.is_idle and pad.signature() is None)

    return sign_


def ink_of(widget):
    """The columns and rows of its dark pixels."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    grey = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return np.nonzero(grey[:, : image.width()] < 90)[::-1]


def calibrate(window, x_mm_a_pixel=0.2, y_mm_a_pixel=0.2):
    calibration = Calibration(
        (x_mm_a_pixel, 0, 0, 0, -y_mm_a_pixel, 200), 0.1, screen_layout(window.screen())
    )
    save_profiles(Profiles().adding(Device("Opaque", calibration=calibration)))


def test_a_new_study_begins_with_its_protocol_and_the_form_loses_nothing(
    window, tmp_path, open_study, until
):
    study = open_study(tmp_path / "new", create=True)
    editor = window.show_page("collect").editor
    assert editor.isVisible()
    for name in BUILT_IN:
        editor.load(name)
        assert editor.protocol == load_protocol(name)
    editor.visits.entries[0].steps.entries[1].numbers["count"].setValue(9)
    editor.details.setPlainText("Occupation: student, staff\n\nTown")
    assert "Genuine × 9" in editor.preview.text()
    editor.name.clear()
    assert not editor.use.isEnabled()
    editor.name.setText("Mine")
    editor.save_to(tmp_path / "mine.toml")
    editor.use.click()
    until(lambda: not editor.isVisible())
    stored = current_protocol(Study(study.path))
    assert stored == load_protocol(tmp_path / "mine.toml")
    assert [detail.choices for detail in stored.details] == [("student", "staff"), ()]


def test_consent_begins_unticked_and_a_refusal_records_nothing(collect, until):
    page = collect(add_participant, input="any")
    page.roster.grid.selectRow(1)
    page.roster.start.click()
    screen = page.run.window.current
    assert isinstance(screen, ConsentScreen)
    assert [box.isChecked() for box in screen.findChildren(QCheckBox)] == [False] * 3
    assert not screen.agree.isEnabled()
    screen.shared.click()
    screen.decline.click()
    until(lambda: page.run.window.headline.text().startswith("Thank you"))
    consent = Study(page.window().workspace.study.path).dossier(page.run.signer).signer.consent
    assert (consent.recorded, consent.shared, consent.time is None) == (False, False, False)
    assert page.run.visit is None
    assert page.panel.status.text().endswith("consent answered")


def test_the_operator_pauses_redoes_and_skips_and_no_ink_is_dropped(collect, begin, sign, until):
    run = begin(page := collect())
    sign(run, button=run.writing.clear_button)
    sign(run)
    page.panel.pause.click()
    assert not run.writing.isVisible()
    assert page.panel.notice.text().startswith("Paused")
    page.panel.pause.click()
    assert not page.panel.notice.text()
    page.panel.redo.click()
    until(lambda: run.writing.progress.text() == "1 of 2")
    sign(run)
    write_on(run.writing.pad, fresh_signature())
    page.panel.skip.click()
    until(lambda: run.window.headline.text() == "Rest your hand." and run.is_idle)
    assert page.panel.status.text() == f"Ann ({run.signer}) · visit 1 · Rest"
    assert f"goes on in {run.seconds_of_rest} s" in page.panel.notice.text()
    page.panel.skip.click()
    until(lambda: run.writing.isVisible() and run.is_idle)
    assert not page.panel.notice.text()
    write_on(run.writing.pad, fresh_signature())
    assert not page.window().close()
    page.panel.end.click()
    until(lambda: page.run is None)
    study = Study(page.window().workspace.study.path)
    assert len(study.takes(run.signer)) == 1
    assert sorted(study.dossier(run.signer).discarded.values()) == [
        "cleared by the signer",
        *["interrupted by the operator"] * 2,
        "redone at the operator's request",
    ]


def test_blind_ink_shows_to_the_operator_only(collect, begin, qtbot, until):
    run = begin(page := collect(ink="blind"))
    write_on(run.writing.pad, fresh_signature(), run.writing.pad.box().getRect())
    until(lambda: len(ink_of(page.panel.mirror)[0]) > 200)
    assert len(ink_of(run.writing.pad)[0]) == 0


def test_on_a_stretched_tablet_a_circle_looks_round(window, collect, begin, until):
    calibrate(window, 0.2, 0.4)
    pad = begin(collect(box_width_mm=100, box_height_mm=60)).writing.pad
    assert pad.box().size().toTuple() == (500, 150)
    turn = np.linspace(0, 2 * np.pi, 100)
    on_screen = Signature(turn / 6, 100 * np.cos(turn), 50 * np.sin(turn))
    write_on(pad, on_screen, (pad.box().center().x() - 100, pad.box().center().y() - 50, 200, 100))
    assert np.ptp(pad.signature().x) == pytest.approx(np.ptp(pad.signature().y), rel=0.01)
    EventPen(pad).send(pad.width() / 2, pad.height() / 2)
    until(lambda: np.ptp(ink_of(pad)[0]) < 110 if len(ink_of(pad)[0]) > 200 else False)
    columns, rows = ink_of(pad)
    assert np.ptp(columns) == pytest.approx(np.ptp(rows), abs=4)


def test_a_doubtful_take_is_put_to_the_operator_and_can_be_redone(collect, begin, sign, until):
    run = begin(page := collect())
    sign(run, area=(2, 2, 150, 60))
    until(lambda: page.doubts.take)
    assert "leaves the box" in page.doubts.reasons.text()
    assert run.writing.progress.text() == "2 of 2"
    page.doubts.redo.click()
    until(lambda: run.writing.progress.text() == "1 of 2" and not page.doubts.isVisible())


def test_a_take_that_cannot_be_saved_stays_on_screen(collect, begin, until):
    run = begin(page := collect())
    write_on(run.writing.pad, fresh_signature(), run.writing.pad.box().getRect())
    with refusing("fsync", code=errno.ENOSPC):
        run.writing.done_button.click()
        until(run.unsaved.text)
    assert "the disk is full" in run.unsaved.text()
    run.end()
    assert run.window.isVisible()
    assert len(ink_of(run.writing.pad)[0]) > 200
    run.unsaved.retry_button.click()
    until(lambda: page.run is None)
    assert len(Study(page.window().workspace.study.path).takes(run.signer)) == 1


@pytest.mark.parametrize("has_drifted", [False, True])
def test_the_pen_check(window, collect, until, has_drifted):
    calibrate(window)
    page = collect()
    page.roster.start.click()
    check, screen = page.run.window.current, window.screen()
    pen = EventPen(check.pad)
    EventMouse(check.pad).tap(5, 5)
    assert "mouse" in check.hint.text()
    pen.tap(5, 5)
    assert "missed" in check.hint.text()
    for _ in pen_check.TARGETS:
        pen.tap(*check.pad.target_point().toTuple())
    width = 560 if has_drifted else 500
    for mark in (QPointF(0, 0), QPointF(width, 0), QPointF(width, 300)):
        pen.tap(*(mark + QPointF(40, 200)).toTuple())
    if has_drifted:
        assert "12 mm off" in check.hint.text()
        next(b for b in check.findChildren(QPushButton) if b.text() == "Record in pixels").click()
    until(lambda: not pen_check.is_due(screen))
    assert (current_profile().calibration is None) == has_drifted
    calibrate(window, 0.3)
    assert pen_check.is_due(screen)


def test_a_tablet_that_was_calibrated_from_a_box_is_checked_on_that_box(window, collect, until):
    def tap_marks(pad, marks):
        for x, y in marks:
            EventPen(pad).tap(40 + 5 * x, 500 - 5 * y)

    save_profiles(Profiles().adding(Device("Desk 1/2")))
    card = window.show_page("tablet").calibration
    card.method.setCurrentIndex(card.method.findData("box"))
    tap_marks(card.start().pad, marks := Box(85.6, 54).marks())
    until(lambda: current_profile().calibration)
    page = collect()
    page.roster.start.click()
    check = page.run.window.current
    for _ in pen_check.TARGETS:
        EventPen(check.pad).tap(*check.pad.target_point().toTuple())
    assert "sheet" not in check.instruction.text() + check.hint.text()
    assert "85.6 × 54 mm" in check.hint.text()
    tap_marks(check.pad, marks[:3])
    assert not pen_check.is_due(window.screen())
    assert current_profile().calibration


def test_the_operator_sees_that_a_fault_stopped_the_visit(collect, begin, until):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run = begin(page := collect())
    with watched_calls(full_disk):
        page.panel.skip.click()
        until(lambda: run.window.headline.text().startswith("We cannot go on"))
    assert page.panel.status.text().endswith("stopped")
    assert page.panel.notice.text().startswith("End the visit")


def test_an_early_visit_asks_for_a_reason_and_a_backup_follows_it(
    collect, tmp_path, qtbot, sign, until
):
    page = collect(lambda study: attend(study, study.signers[0].id, 1), input="any")
    workspace = page.window().workspace
    workspace.back_up(tmp_path / "backup")
    until(lambda: "just now" in page.copies.age.text())
    page.roster.start.click()
    dialog = page.findChild(FormDialog)
    assert not dialog.confirm.isEnabled()
    qtbot.keyClicks(dialog.findChild(QLineEdit), "moving away")
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    until(lambda: page.run and page.run.task and page.run.is_idle)
    sign(page.run)
    before = backups(workspace.study)
    page.run.end()
    until(lambda: backups(workspace.study) != before and not workspace.jobs.busy)
    assert len(Study(tmp_path / "backup").index()) == 4
    until(lambda: "Early visits: 1" in page.summary.rest.text())


def test_a_namesake_is_pointed_out_joined_narrowed_and_withdrawn(collect, until):
    page = collect()
    people, grid, study = page.roster.people, page.roster.grid, page.window().workspace.study
    ann = grid.line.signer
    dialog = people.ask_for_details(study)
    dialog.findChild(QLineEdit).setText("ANN")
    assert any(ann.id in label.text() for label in dialog.findChildren(type(page.copies.age)))
    dialog.confirm.click()
    until(lambda: len(grid.lines) == 2 and grid.line and grid.line.signer.id != ann.id)
    dialog = people.ask_to_join(study, ann)
    dialog.findChild(QComboBox).setCurrentIndex(1)
    dialog.confirm.click()
    until(lambda: len(grid.lines) == 1)
    dialog = people.ask_to_narrow_consent(ann)
    assert not dialog.confirm.isEnabled()
    dialog.findChildren(QCheckBox)[2].click()
    dialog.confirm.click()
    until(lambda: not grid.lines[0].signer.consent.shared)
    people.ask_to_withdraw(study, ann).confirm.click()
    until(lambda: not grid.lines)
    assert "complete" in page.window().workspace.notice.text()
    assert list((study.path / "signers").iterdir()) == []


def test_a_mistaken_join_is_undone(collect, until):
    page = collect(lambda study: enrol(study, "Bob"))
    people, grid, study = page.roster.people, page.roster.grid, page.window().workspace.study
    before = [line.signer for line in grid.lines]
    dialog = people.ask_to_join(study, before[0])
    dialog.findChild(QComboBox).setCurrentIndex(1)
    dialog.confirm.click()
    until(lambda: len(grid.lines) == 1)
    people.ask_to_undo_a_join(study, before[0]).confirm.click()
    until(lambda: len(grid.lines) == 2)
    assert [line.signer for line in grid.lines] == before


def test_a_built_in_protocol_leaves_the_approved_consent_text(collect):
    (page := collect(consent_in={"es": "Grabamos."})).edit_protocol()
    page.editor.load("svc2004")
    assert page.editor.protocol.visits == load_protocol("svc2004").visits
    stored = current_protocol(page.window().workspace.study)
    assert page.editor.protocol.consent_version == stored.consent_version


def test_a_refresh_keeps_the_visit_that_was_clicked(window, open_study, tmp_path, until):
    with new_study(tmp_path / "s", protocol_of([forgery(1)], [genuine(1)], gap_days=0)) as study:
        attend(study, enrol(study), 1)
    open_study(study.path)
    grid = (page := window.show_page("collect")).roster.grid
    until(lambda: grid.lines)
    grid.setCurrentIndex(grid.model().index(0, 3))
    before = grid.lines
    page.refresh()
    until(lambda: grid.lines is not before)
    assert grid.visit.number == 1


def test_a_take_that_was_kept_is_not_put_to_the_operator_again(collect, until):
    def sign_off_the_box(study):
        visit = attend(study, study.signers[0].id, 1, takes=0)
        visit.submit(visit.task, fresh_signature(), left_the_box=True)

    page = collect(sign_off_the_box)
    workspace, replies = page.window().workspace, []
    until(lambda: page.doubts.take)
    with workspace.writer.writing():
        page.doubts.keep.click()
        page.doubts.refresh()
        workspace.change(lambda _: None, lambda _: replies.append(page.doubts.take))
        page.doubts.refresh()
        in_background(page, list, lambda _: replies.append(page.doubts.take), print, saves=True)
    until(lambda: len(replies) == 2)
    assert replies == [None, None]


def test_long_words_and_many_details_fit_the_screen(window, collect, until):
    word = "W" * 80
    details = [{"name": f"{n}{word}"[:80], "choices": [word]} for n in range(20)]
    page = collect(lambda study: enrol(study, word * 2), name=word, details=details)
    study = window.workspace.study
    window.workspace.notice.complain(word * 3)
    assert window.workspace.notice.text() == word * 3
    signer = page.roster.grid.lines[1].signer
    people = page.roster.people
    for ask in (people.ask_for_details, people.ask_to_join, people.ask_to_withdraw):
        dialog = ask(study, signer)
        assert (dialog.width() < 900, dialog.height() < 680) == (True, True)
        dialog.reject()
    assert window.minimumSizeHint().width() <= 1280
