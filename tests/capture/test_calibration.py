import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigcapture
from sigcapture.capture.calibration import SHEET_BOX, Box, calibrate, to_millimetres
from sigcapture.capture.profiles import Profiles, load_profiles, profiles_path, save_profiles
from sigcapture.gui.screen_layout import screen_layout
from sigcapture.gui.tablet.printed_sheet import sheet_as_pdf
from sigcapture.model.device import Device
from sigcapture.model.errors import DamagedFileError, InputError
from tests.pen_events import EventMouse
from tests.pen_script import scribble
from tests.recording import recording

# 8 px/mm across and 5 px/mm down.
TAPS = [(100, 100), (900, 100), (900, 400), (100, 400), (500, 250)]


def use_calibrated_tablet(layout):
    device = Device("Desk", "A6", calibration=calibrate(SHEET_BOX, TAPS, layout))
    save_profiles(Profiles().adding(device))
    return device


@given(st.floats(2, 30), st.floats(2, 30), st.floats(-0.3, 0.3), st.floats(-2000, 2000))
def test_undoes_unequal_stretch_also_from_a_sheet_that_lies_askew(across, down, turn, offset):
    def on_screen(x, y):
        return offset + across * x, offset - down * y

    x, y = np.array(SHEET_BOX.marks()).T
    askew = x * np.cos(turn) - y * np.sin(turn), x * np.sin(turn) + y * np.cos(turn)
    calibration = calibrate(SHEET_BOX, list(zip(*on_screen(*askew), strict=True)), "")
    moved = np.diff(to_millimetres(calibration, *on_screen(np.array([0, 30]), np.array([0, 20]))))
    assert moved.ravel() == pytest.approx([30, 20])


@pytest.mark.parametrize(
    ("taps", "cause"),
    [
        ([*TAPS[:4], (520, 250)], "2.5 mm"),
        ([(100, 120), *TAPS[1:]], "miss the marks"),
        ([TAPS[i] for i in (0, 3, 2, 1, 4)], "anticlockwise"),
        ([(i * 100, 100) for i in range(5)], "one line"),
        (TAPS[:4], "one tap for each"),
    ],
)
def test_refuses_taps_that_do_not_fit(taps, cause):
    with pytest.raises(InputError, match=cause):
        calibrate(SHEET_BOX, taps, "")


def test_refuses_a_box_too_small_to_tap_well():
    with pytest.raises(InputError, match="at least 20 mm"):
        calibrate(Box(100, 5), TAPS, "")


def test_every_pad_uses_the_current_profile(pad, pen):
    device = use_calibrated_tablet(screen_layout(pad.screen()))
    pen.tap(100, 200)
    pen.tap(180, 100)
    signature = pad.signature()
    assert (signature.unit, signature.device.name) == ("mm", "Desk")
    assert signature.device.calibration == device.calibration
    assert np.diff([signature.x, signature.y]).sum(axis=1) == pytest.approx([10, 20])


def test_a_tablet_s_calibration_is_not_applied_to_the_mouse(pad):
    use_calibrated_tablet(screen_layout(pad.screen()))
    EventMouse(pad).write(scribble())
    assert (pad.signature().unit, pad.signature().device.name) == ("px", "Mouse")


def test_on_another_display_positions_are_labelled_pixels(pad, pen):
    here = screen_layout(pad.screen())
    use_calibrated_tablet(f"{here.rstrip('*')}; 1920x1080+800+0@1*")
    pen.write(scribble())
    signature = pad.signature()
    assert (signature.unit, signature.device.name) == ("px", "Desk")
    assert signature.device.calibration is None


@pytest.mark.parametrize(("scaling", "unit", "width"), [("1", "mm", 100), ("1.5", "px", 800 / 1.5)])
def test_other_scaling_never_gives_other_millimetres(x_server, tmp_path, scaling, unit, width):
    use_calibrated_tablet("1280x720+0+0@1*")
    out = tmp_path / "out.h5"
    with recording(x_server, out, "--rest", 0.1, QT_SCALE_FACTOR=scaling) as process:
        x_server.pen.press(100, 500, 0.3)
        x_server.pen.move(900, 500, 0.6)
        x_server.pen.release()
        assert process.wait(60) == 0
    saved = sigcapture.read(out)
    assert (saved.unit, np.ptp(saved.x)) == (unit, pytest.approx(width, abs=0.05))


@given(st.text(min_size=1, max_size=60).filter(str.split))
def test_a_name_is_taken_once(name):
    profiles = Profiles().adding(Device(name))
    with pytest.raises(InputError, match="already"):
        profiles.adding(Device(f" {name} "))


@pytest.mark.parametrize("damage", ["", "[]", '{"devices": [3], "current_name": 1}', "nan", "flat"])
def test_damaged_profiles_do_not_stop_signing_and_are_kept(pad, pen, damage):
    use_calibrated_tablet(screen_layout(pad.screen()))
    if damage in ("nan", "flat"):
        stored = json.loads(profiles_path().read_text())
        stored["devices"][0]["calibration"]["matrix"] = [np.nan if damage == "nan" else 0] * 6
        damage = json.dumps(stored)
    profiles_path().write_text(damage)
    with pytest.raises(DamagedFileError):
        load_profiles()
    pen.write(scribble())
    assert pad.signature().unit == "px"
    save_profiles(profiles := Profiles().adding(Device("Ünïcode 筆")))
    assert load_profiles() == profiles
    assert profiles_path().with_suffix(".damaged.json").read_text() == damage


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")
def test_the_printed_marks_are_true_to_size(qapp):
    ten_a_millimetre = ["pdftoppm", "-gray", "-r", "254", "-"]
    image = subprocess.run(ten_a_millimetre, input=sheet_as_pdf(), capture_output=True).stdout
    header = re.match(rb"P5\s(\d+) (\d+)\s255\s", image)
    page = np.frombuffer(image[header.end() :], np.uint8).reshape(int(header[2]), -1)
    inside_the_cut = page[1050:1850, 450:1650] < 100
    rows, columns = (np.flatnonzero(inside_the_cut.sum(axis) > 150) for axis in (1, 0))
    assert (np.ptp(columns), np.ptp(rows)) == pytest.approx((1000, 600), abs=3)
