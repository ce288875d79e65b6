"""A protocol's pen, finger or mouse on the signer's screen, and the pen check's saving."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from sigcapture.capture.profiles import Profiles, current_profile, save_profiles
from sigcapture.gui.screen_layout import screen_layout
from sigcapture.gui.signer.pen_check import PenCheck
from sigcapture.gui.tasks import in_background
from sigcapture.model.device import Calibration, Device
from sigcapture.model.take import Take
from sigcapture.study.participants import set_details
from tests.collecting import enrol, forgery, fresh_signature, genuine, new_study, protocol_of
from tests.forging import pixels
from tests.pen_events import EventMouse, EventPen

WARM_UP = {"kind": "warm-up", "count": 2}


@pytest.fixture(scope="module")
def glass(qapp):
    return QTest.createTouchDevice()


@pytest.fixture
def begin(window, open_study, until, tmp_path):
    def begin_(instrument, step=WARM_UP, language="", **keys):
        with new_study(tmp_path / "s", protocol_of([step], input=instrument, **keys)) as study:
            study.add_takes([Take(fresh_signature(3), enrol(study))])
            set_details(study, signer := enrol(study), {"language": language})
        open_study(study.path)
        (page := window.show_page("collect")).start_visit(signer, 1)
        if isinstance(check := page.run.window.current, PenCheck):
            check.finished.emit()
        until(lambda: page.run.task and page.run.is_idle)
        pixels(page.run.window)  # Lays it out.
        return page

    return begin_


@pytest.fixture
def stroke(glass):
    def with_(instrument, pad):
        start = pad.box().center().toPoint()
        if instrument == "finger":
            for action, across in (("press", 0), ("move", 40), ("release", 40)):
                events = QTest.touchEvent(pad, glass, False)
                getattr(events, action)(0, start + QPoint(across, 0), pad)
                events.commit()
        else:
            (EventPen if instrument == "pen" else EventMouse)(pad).tap(*start.toTuple())

    return with_


def calibrate(window, has_display):
    calibration = Calibration((0.2, 0, 0, 0, -0.2, 200), 0.1, screen_layout(window.screen()))
    save_profiles(Profiles().adding(Device("Tablet", "", has_display, calibration)))


@pytest.mark.parametrize("step", [WARM_UP, genuine(1), forgery(1, "dynamic-blueprint")])
@pytest.mark.parametrize("instrument", ["finger", "mouse"])
def test_the_signer_is_told_what_to_write_with(begin, window, instrument, step):
    calibrate(window, has_display=False)
    said = begin(instrument, step).run.writing.instruction.text()
    assert instrument in said
    assert "pen" not in said
    assert "cursor" not in said


def test_they_are_told_in_their_language(begin):
    said = begin("finger", forgery(1), "es", ink="blind").run.writing.instruction.text()
    assert said.startswith("Use el dedo.")
    assert said.endswith("No se verá la tinta.")


@pytest.mark.parametrize(
    ("required", "wrong"),
    [(a, b) for a in ("pen", "finger", "mouse") for b in ("pen", "finger", "mouse") if a != b],
)
def test_another_instrument_leaves_no_ink_and_both_screens_say_why(
    begin, stroke, until, required, wrong
):
    page = begin(required)
    writing = page.run.writing
    box = writing.pad.box()
    stroke(wrong, writing.pad)
    pixels(page.run.window)
    assert (writing.pad.signature(), writing.pad.box()) == (None, box)
    assert writing.instrument.isVisible()
    assert required in writing.instrument.text()
    assert f"arrived as a {wrong}" in page.panel.notice.text()
    # A touch just after a pen's counts as a palm.
    until(lambda: stroke(required, writing.pad) or writing.pad.signature())
    assert writing.pad.signature().input == required
    assert writing.instrument.text() == page.panel.notice.text() == ""


def test_a_pen_neither_blocks_nor_wipes_a_finger(begin, stroke):
    pad = begin("finger").run.writing.pad
    EventPen(pad).send(20, 20)
    stroke("finger", pad)
    stroke("pen", pad)
    assert (pad.signature().input, pad.signature().stroke_count) == ("finger", 1)


def test_the_operator_can_allow_what_a_driver_mislabels(begin, window, qtbot, until):
    run = begin("pen", genuine(2)).run
    with qtbot.waitActive(run.window):
        run.window.activateWindow()
    qtbot.keyClick(run.window, Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    area = run.writing.pad.box().adjusted(9, 9, -9, -9).getRect()
    EventMouse(run.writing.pad).write(fresh_signature(), area)
    run.writing.done_button.click()
    until(lambda: run.is_idle)
    assert list(window.workspace.study.dossier(run.signer).doubts.values()) == [["wrong-input"]]


@pytest.mark.parametrize("has_display", [True, False])
def test_a_fingers_box_is_in_the_millimetres_of_the_screen(begin, window, has_display):
    calibrate(window, has_display)
    pad = begin("finger", box_width_mm=80, box_height_mm=30).run.writing.pad
    scale = 5 if has_display else pad.screen().physicalDotsPerInch() / 25.4
    assert pad.box().size().toTuple() == pytest.approx((80 * scale, 30 * scale))


def test_no_waiting_save_brings_back_a_calibration_that_the_pen_check_drops(window, qtbot):
    calibrate(window, has_display=False)
    page, disk_is_free = window.show_page("tablet"), threading.Event()
    in_background(page, lambda: disk_is_free.wait(60), str, str, saves=True)
    profiles = page.book.profiles
    page.book.keep(profiles.updating(replace(profiles.current, model="Before")))
    qtbot.addWidget(check := PenCheck(window.screen()))
    next(b for b in check.findChildren(QPushButton) if b.text() == "Record in pixels").click()
    page.profiles.has_display.click()
    with qtbot.waitSignals([check.finished, page.book.saved, page.book.saved]):
        disk_is_free.set()
    saved = current_profile()
    assert (saved.calibration, saved.model, saved.has_display) == (None, "Before", True)
    assert "Not calibrated" in page.calibration.status.text()
