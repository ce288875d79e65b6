"""Pens that X11 lists under a name which Qt does not take for a pen's."""

import numpy as np
import pytest

import sigcapture
from tests.pen_script import scribble
from tests.recording import STALLS, recording, write_fast_stroke
from tests.remote_window import RemoteWindow
from tests.virtual_pen import LOWER_BARREL, VirtualXServer, find_xorg

pytestmark = pytest.mark.skipif(find_xorg() is None, reason="Xorg is not installed")

NAME = "Generic HID Digitizer"
SIZE = 1280, 720


def recorded(folder, name, write, **options):
    out = folder / f"{name}.h5"
    with (
        VirtualXServer(SIZE, name) as server,
        recording(server, out, "--rest", 0.5, **options) as process,
    ):
        write(server)
        assert process.wait(60) == 0
    return sigcapture.read(out)


@pytest.mark.parametrize("scaling", ["1", "1.5"])
def test_it_is_recorded_as_one_that_qt_knows(tmp_path, scaling):
    def write(server):
        server.pen.press(200, 500, 0.0, LOWER_BARREL)
        server.pen.release(LOWER_BARREL)
        server.pen.sync()
        server.pen.write(scribble(0.4, strokes=2), (300, 350, 700, 250))

    known, overlooked = (
        recorded(tmp_path, name, write, QT_SCALE_FACTOR=scaling) for name in ("A stylus", NAME)
    )
    assert (overlooked.input, overlooked.stroke_count) == ("pen", 2)
    assert NAME in overlooked.device.description
    assert overlooked.stroke.tolist() == known.stroke.tolist()
    assert overlooked.pressure == pytest.approx(known.pressure, abs=1e-4)
    assert np.hypot(overlooked.x - known.x, overlooked.y - known.y).max() < 0.1


def test_no_sample_is_lost_at_1000_hz_through_stalls(tmp_path):
    sent = []
    saved = recorded(tmp_path, NAME, lambda s: sent.extend(write_fast_stroke(s)), prelude=STALLS)
    assert saved.raw.x == pytest.approx(sent, abs=0.05)


def test_a_touch_screen_with_a_pressure_axis_is_no_pen(tmp_path):
    assert (
        recorded(tmp_path, "eGalax TouchScreen", lambda s: write_fast_stroke(s, 50)).input
        == "mouse"
    )


def test_it_still_presses_buttons_and_draws_nothing_behind_a_dialog():
    inked = "window.findChild(__import__('sigcapture').gui.pad.Pad).recorder.inked"
    with VirtualXServer(SIZE, NAME) as server, RemoteWindow(server) as app:
        app.tap("Signature pad")
        app.wait_for(inked)
        app.tap("Clear")
        app.wait_for(f"not {inked}")
        app.ask("window.workspace.ask_to_import()")
        left, top, width, height = app.area_of("Signature pad")
        app.wait_for("control('Close').window().setGeometry(0, 0, 480, 320) or True")
        app.area_of("Close")
        server.pen.tap(left + width - 20, top + height - 20)
        app.tap("Close")
        app.wait_for("not control('Close')")
        assert app.ask(inked) == 0
