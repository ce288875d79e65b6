import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDoubleSpinBox

from sigcapture.capture.calibration import SHEET_BOX, calibrate
from sigcapture.capture.health import Finding, assess
from sigcapture.capture.profiles import load_profiles, profiles_path, save_profiles
from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.printing import ask_to_print
from sigcapture.gui.tablet.printed_sheet import paint_sheet
from sigcapture.gui.tasks import in_background
from sigcapture.gui.window import MainWindow
from sigcapture.model.signature import Signature
from tests.pen_events import EventMouse, EventPen, write_on
from tests.pen_script import scribble

# 6 px/mm across and 5 px/mm down.
TAPS = [(100, 200), (700, 200), (700, 500), (100, 500), (400, 350)]


@pytest.fixture
def page(qtbot):
    qtbot.addWidget(window := MainWindow())
    window.show()
    yield window.show_page("tablet")
    window.close()


@pytest.fixture
def named(page, qtbot):
    add(page, qtbot, "Desk <b>one")
    return page


def add(page, qtbot, name):
    qtbot.keyClicks(page.profiles.new_name, name)
    with qtbot.waitSignal(page.book.saved):
        qtbot.keyClick(page.profiles.new_name, Qt.Key.Key_Return)


def tap_all(window, taps):
    pen = EventPen(window.pad)
    for tap in taps:
        pen.tap(*tap)


def test_profiles_are_added_chosen_described_and_removed(named, qtbot):
    add(named, qtbot, "Travel")
    card = named.profiles
    with qtbot.waitSignal(named.book.saved):
        qtbot.keyClick(card.chooser, Qt.Key.Key_Up)
    with qtbot.waitSignal(named.book.saved):
        card.model.setText("Intuos S")
        card.has_display.click()
    write_on(named.pad, scribble())
    device = named.pad.signature().device
    assert (device.name, device.model, device.has_display) == ("Desk <b>one", "Intuos S", True)
    card.remove_button.click()
    assert card.chooser.count() == 2
    with qtbot.waitSignal(named.book.saved):
        card.remove_button.click()
    assert [one.name for one in load_profiles().devices] == ["Travel"]
    assert load_profiles().current is None


def test_a_profile_that_cannot_be_saved_is_not_shown_as_saved(page, qtbot):
    profiles_path().mkdir(parents=True)
    page.profiles.new_name.setText("Desk")
    with qtbot.waitSignal(page.book.failed):
        page.profiles.add_button.click()
    assert "not saved" in page.notice.text()
    assert page.profiles.chooser.count() == 0


@pytest.mark.parametrize(("method", "width", "height"), [(0, 10, 10), (1, 5, 5)])
def test_calibrating_turns_pixels_into_millimetres(named, qtbot, method, width, height):
    card = named.calibration
    assert "pixels" in card.status.text()
    card.method.setCurrentIndex(method)
    card.box_width.setValue(50)
    card.box_height.setValue(30)
    with qtbot.waitSignal(named.book.saved):
        tap_all(card.start(), [TAPS[0], *TAPS])  # the first tap bounces
    assert "20%" in card.status.text()
    tap_all(named, [(100, 100), (160, 150)])
    signature = named.pad.signature()
    assert (np.ptp(signature.x), np.ptp(signature.y)) == pytest.approx((width, height))
    qtbot.waitUntil(lambda: named.readout.values()["x"].endswith("mm"))


def test_a_missed_check_mark_starts_the_calibration_again(named):
    window = named.calibration.start()
    tap_all(window, [*TAPS[:4], (430, 350)])
    assert "5.0 mm" in window.hint.text()
    assert "mark 1" in window.instruction.text()
    assert load_profiles().current.calibration is None
    window.close()


def test_changed_displays_demand_a_new_calibration(named):
    profiles = named.book.profiles
    stale = replace(profiles.current, calibration=calibrate(SHEET_BOX, TAPS, "640x480+0+0@2*"))
    named.book.keep(profiles.updating(stale))
    assert "Calibrate again" in named.calibration.status.text()


def test_a_calibration_that_waits_to_be_saved_outlasts_a_look_at_another_page(named, qtbot):
    disk_is_free = threading.Event()
    in_background(named, lambda: disk_is_free.wait(60), str, str, saves=True)
    tap_all(named.calibration.start(), TAPS)
    named.window().show_page("start")
    named.window().show_page("tablet")
    named.profiles.has_display.click()
    with qtbot.waitSignals([named.book.saved] * 2):
        disk_is_free.set()
    saved = load_profiles().current
    assert saved.has_display
    assert saved.calibration is not None
    assert "In millimetres" in named.calibration.status.text()


def test_a_calibration_that_was_dropped_elsewhere_does_not_come_back(named, qtbot):
    with qtbot.waitSignal(named.book.saved):
        tap_all(named.calibration.start(), TAPS)
    named.window().show_page("start")
    profiles = load_profiles()
    save_profiles(profiles.updating(replace(profiles.current, calibration=None)))
    named.window().show_page("tablet")
    assert "Not calibrated" in named.calibration.status.text()
    with qtbot.waitSignal(named.book.saved):
        named.profiles.has_display.click()
    assert load_profiles().current.calibration is None


def test_shows_the_health_of_a_good_pen(page, qtbot):
    write_on(page.pad, scribble(rate=133))
    shown = page.health.figures.values()
    assert (shown["Sampling rate"], shown["Hover"], shown["Tilt"]) == ("133 Hz", "yes", "no")
    assert "records well" in page.health.advice.text()
    qtbot.waitUntil(lambda: page.readout.values()["x"].endswith("px"))


def test_a_driver_that_sends_only_mouse_events_is_explained(page):
    EventMouse(page.pad).write(scribble())
    assert page.pad.signature().input == "mouse"
    assert "Use Windows Ink" in page.health.advice.text()


@pytest.mark.skipif(sys.platform == "linux", reason="Qt's own dialog can print to a file")
def test_the_lack_of_a_printer_is_said(page):
    if QPrinterInfo.availablePrinterNames():
        pytest.skip("this computer has a printer")
    ask_to_print(page, paint_sheet)
    assert page.findChild(FormDialog).windowTitle() == "There is no printer"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's")
def test_the_sheet_is_saved_and_printed(page, qtbot, tmp_path):
    page.calibration.save_sheet(saved := tmp_path / "saved.pdf")
    qtbot.waitUntil(saved.exists)
    ask_to_print(page, paint_sheet)
    dialog = page.findChild(QPrintDialog)
    dialog.printer().setOutputFileName(str(printed := tmp_path / "printed.pdf"))
    dialog.done(QPrintDialog.DialogCode.Accepted)
    assert saved.read_bytes()[:4] == printed.read_bytes()[:4] == b"%PDF"
    assert saved.stat().st_mode == printed.stat().st_mode


def test_every_control_has_a_name(named):
    for kind in (QAbstractButton, QComboBox, QDoubleSpinBox):
        assert all(control.accessibleName() for control in named.findChildren(kind))


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        (lambda t, x, y, p: (t, x, y, p), None),
        (lambda t, x, y, p: (t, x, y, None), Finding.NO_PRESSURE),
        (lambda t, x, y, p: (t * 4, x, y, p), Finding.SLOW),
        (lambda *all: [np.delete(one, np.s_[::9]) for one in all], Finding.LOST_SAMPLES),
        (lambda t, x, y, p: (t, x, y, np.minimum(1.5 * p, 1)), Finding.PRESSURE_SATURATES),
        (lambda t, x, y, p: (t, x.round(), y.round(), p), Finding.WHOLE_PIXELS),
        (lambda t, x, y, p: (t // 0.016 * 0.016, x, y, p), Finding.SHARED_STAMPS),
    ],
)
def test_each_fault_gives_its_own_finding(fault, finding):
    good = scribble(2, strokes=1)
    t, x, y, pressure = fault(good.t, good.x * 9, good.y * 9, (good.pressure * 1024).round() / 1024)
    health = assess(Signature(t, x, y, pressure=pressure, input="pen"))
    assert health.findings == (() if finding is None else (finding,))
    assert finding or health.pressure_levels == 1024
