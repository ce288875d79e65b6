"""Faults that other pen programs shipped."""

import gc
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QObject, QPoint
from PySide6.QtTest import QTest

from sigcapture.capture.conversion import Setting, to_signature
from sigcapture.capture.recorder import Recorder
from sigcapture.capture.sample import Sample
from sigcapture.model.device import Device, Input
from tests.pen_events import BARREL, ERASER, NONE, PEN, TIP, EventMouse, EventPen
from tests.pen_script import scribble


def line(pen, stamps=(None,) * 40, buttons=None, pressures=None):
    """Two pixels a sample, and a lift."""
    for i, stamp in enumerate(stamps):
        pressure = (pressures or {}).get(i, 0.3 + i / 1000)
        pen.send(20 + 2 * i, 100, (buttons or {}).get(i, TIP), pressure, stamp=stamp)
    pen.send(20 + 2 * len(stamps), 100)


def speeds(signature):
    return np.diff(signature.x) / np.diff(signature.t)


@pytest.fixture(scope="module")
def glass(qapp):
    return QTest.createTouchDevice()


def touch(pad, glass, action, x, y, finger=0):
    events = QTest.touchEvent(pad, glass, False)
    getattr(events, action)(finger, QPoint(x, y), pad)
    events.commit()


def swipe(pad, glass):
    touch(pad, glass, "press", 300, 200)
    touch(pad, glass, "move", 340, 210)
    touch(pad, glass, "release", 340, 210)


def test_half_the_steps_are_zero_and_one_is_negative(pad, pen):
    stamps = [5000 + i // 2 * 10 for i in range(200)]
    stamps[101] -= 7
    line(pen, stamps)
    assert speeds(pad.signature()) == pytest.approx(400, rel=0.05)
    assert pad.signature().raw.t.tolist() == stamps


def test_events_that_arrive_in_a_burst_follow_their_own_clock(pad, pen, qtbot):
    for i in range(40):
        if i == 20:
            qtbot.wait(100)
        pen.send(20 + 2 * i, 100, TIP, 0.5)
    assert np.diff(pad.signature().t) == pytest.approx(0.005)
    assert np.diff(pad.signature().raw.arrival)[19] > 0.05


def test_the_clock_wraps_inside_a_stroke(pad, pen):
    stamps = [(2**32 - 98 + 5 * i) % 2**32 for i in range(40)]
    line(pen, stamps)
    assert pad.signature().t == pytest.approx(np.arange(40) * 0.005)
    assert pad.signature().raw.t.tolist() == stamps


def test_events_without_stamps_are_timed_by_their_arrival(pad, pen):
    line(pen, [0] * 40)
    assert (np.diff(pad.signature().t) > 0).all()


@pytest.mark.parametrize("device", [None, PEN], ids=["driver's clicks", "Qt's echoes"])
def test_mouse_events_before_and_among_the_tablet_events(pad, pen, device):
    mouse = EventMouse(pad, device)
    mouse.send(400, 250, TIP)
    for i in range(40):
        pen.send(20 + 2 * i, 100, TIP, 0.3 + i / 100)
        mouse.send(400, 250 + i, TIP if i % 7 else NONE)
    signature = pad.signature()
    assert (signature.input, signature.stroke_count, len(signature)) == ("pen", 1, 40)
    assert signature.pressure == pytest.approx(0.3 + np.arange(40) / 100)


def test_takes_start_and_end_without_proximity_events(pad, pen, qtbot):
    pad.rest_seconds = 0.05
    for _ in range(2):
        with qtbot.waitSignals([pad.began, pad.rested], order="strict"):
            line(pen)
        assert len(pad.signature()) == 40
        pad.clear()


@pytest.mark.parametrize("constant", [0.0, 0.5, float("nan")])
def test_pressure_that_says_nothing_is_absent(pad, pen, constant):
    line(pen, pressures=dict.fromkeys(range(40), constant))
    pad.grab()
    assert (pad.signature().stroke_count, len(pad.signature())) == (1, 40)
    assert pad.signature().channels == ()


@pytest.mark.parametrize("wrong", [0.0, -3.0, 70.0, float("nan"), float("inf")])
def test_one_wrong_pressure_leaves_the_stroke_whole(pad, pen, wrong):
    line(pen, pressures={20: wrong})
    pad.grab()
    assert pad.signature().contact.tolist() == [True] * 40
    assert 0 <= pad.signature().pressure[20] <= 1


@pytest.mark.parametrize("idle_pressure", [0.0, 0.5])
def test_a_barrel_button_while_hovering_leaves_no_ink(pad, pen, idle_pressure):
    for x, buttons in enumerate((NONE, BARREL, BARREL, NONE)):
        pen.send(x, 10, buttons, idle_pressure)
    assert pad.signature() is None


@pytest.mark.parametrize("held", [TIP | BARREL, BARREL], ids=["beside the tip", "in its place"])
def test_a_barrel_button_while_writing_splits_no_stroke(pad, pen, held):
    line(pen, buttons=dict.fromkeys(range(15, 25), held))
    assert pad.signature().stroke.tolist() == [0] * 40


def test_the_tip_lifts_while_a_barrel_button_is_held(pad, pen):
    held = dict.fromkeys(range(30, 40), BARREL)
    line(pen, buttons=held, pressures=dict.fromkeys(held, 0.0))
    assert len(pad.signature()) == 30


def test_the_eraser_leaves_no_ink(pad):
    line(EventPen(pad, ERASER))
    assert pad.signature() is None


def test_a_palm_beside_the_pen_leaves_no_ink(pad, pen, glass):
    pen.send(20, 100, TIP, 0.4)
    swipe(pad, glass)
    line(pen)
    swipe(pad, glass)
    assert pad.signature().stroke.tolist() == [0] * 41


def test_a_palm_that_lands_before_the_pen_is_taken_back(pad, pen, glass):
    touch(pad, glass, "press", 300, 200)
    assert pad.signature() is not None
    pen.send(20, 100)
    touch(pad, glass, "move", 310, 200)
    touch(pad, glass, "release", 310, 200)
    assert pad.signature() is None


def test_a_finger_is_recorded_as_a_finger(pad, glass):
    swipe(pad, glass)
    swipe(pad, glass)
    signature = pad.signature()
    assert (signature.input, signature.stroke_count, signature.channels) == ("finger", 2, ())
    assert signature.x[signature.contact].tolist() == [300, 340, 300, 340]


def test_a_mouse_is_recorded_as_a_mouse(pad):
    EventMouse(pad).write(scribble())
    signature = pad.signature()
    assert (signature.input, signature.device.name, signature.channels) == ("mouse", "Mouse", ())
    assert signature.contact.tolist() == scribble().contact.tolist()


def test_a_release_that_a_dialog_held_back_draws_no_line(pad, pen):
    pen.send(20, 100, TIP, 0.4)
    pen.send(500, 250)
    pen.tap(30, 100)
    assert pad.signature().x[pad.signature().contact].tolist() == [20, 30]


@pytest.mark.parametrize("lost", [(10, 20, 30), (10, 11, 12), range(10, 30)])
def test_moves_with_pressure_but_no_button_split_no_stroke(pad, pen, lost):
    line(pen, buttons=dict.fromkeys(lost, NONE))
    assert pad.signature().stroke.tolist() == [0] * 40


@pytest.mark.parametrize("stale", [0.5, 0.31], ids=["no sensor", "the last pressure repeated"])
def test_a_lift_in_which_the_pressure_stands_still_is_a_lift(pad, pen, stale):
    lifted = dict.fromkeys(range(10, 30), NONE)
    line(pen, buttons=lifted, pressures=dict.fromkeys(range(40) if stale == 0.5 else lifted, stale))
    assert pad.signature().stroke_count == 2


@pytest.mark.parametrize(
    ("is_announced", "delay", "jump"),
    [(True, 5, 400), (False, 5, 400), (True, 5, 30), (False, 300, 60)],
)
def test_a_press_after_a_lost_release_begins_a_stroke(pad, pen, is_announced, delay, jump):
    for x in range(20, 30):
        pen.send(x, 100, TIP, 0.4)
    second = EventPen(pad) if is_announced else pen
    second.stamp = pen.stamp + delay
    for x in range(10):
        second.send(30 + jump + x, 100, TIP, 0.5)
    assert pad.signature().stroke.tolist() == [0] * 10 + [1] * 10


def test_a_fast_stroke_with_samples_missing_stays_one(pad, pen):
    for x, stamp in ((20, 0), (50, 10), (80, 20), (380, 120), (410, 130)):
        pen.send(x, 100, TIP, 0.4, stamp=stamp)
    assert pad.signature().stroke_count == 1


@pytest.mark.parametrize("button", [TIP, BARREL])
@pytest.mark.parametrize("when", [0, 1, 2], ids=["before", "between strokes", "after"])
def test_an_operators_click_adds_no_stroke_for_a_hovering_pen(pad, pen, button, when):
    def click():
        for x in range(20):
            pen.send(300 + x, 200, button if 2 <= x < 18 else NONE)

    steps = [lambda: line(pen)] * 2
    steps.insert(when, click)
    for step in steps:
        step()
    signature = pad.signature()
    assert (signature.stroke_count, signature.contact.sum()) == (2, 80)
    pad.clear()
    click()
    assert pad.signature() is None


def test_a_click_that_is_held_as_the_pen_lifts_draws_no_line_in_the_air(pad, pen):
    line(pen, [None] * 100, pressures=dict.fromkeys(range(20, 80), 0.0))
    assert (pad.signature().stroke_count, pad.signature().contact[35:75].any()) == (2, False)


def test_a_touch_whose_pressure_comes_a_report_late_loses_nothing(pad, pen):
    for _ in range(2):
        line(pen, pressures={0: 0.0})
        line(pen, pressures={0: 0.0, 1: 0.0})
        assert pad.signature().stroke.tolist() == [0] * 40 + [-1] + [1] * 40
        pad.clear()


@pytest.mark.parametrize("dots", [1, 5])
def test_dots_give_no_nan(pad, pen, dots):
    for dot in range(dots):
        pen.tap(50 + dot, 50)
    signature = pad.signature()
    assert signature.stroke_count == dots
    assert np.isfinite([signature.t, signature.x, signature.y]).all()
    assert np.isfinite(speeds(signature)).all()


def test_hundreds_of_takes_leave_nothing_behind(pad, pen):
    def after(takes):
        for _ in range(takes):
            line(pen)
            pad.signature()
            pad.repaint()
            pad.clear()
        gc.collect()
        return sys.getallocatedblocks(), len(pad.findChildren(QObject))

    (blocks, children), (later_blocks, later_children) = after(50), after(300)
    # Python caches some names; keeping a single take in thirty would cost more than this.
    assert later_blocks - blocks < 1500
    assert later_children == children


def test_a_pen_left_lying_on_the_tablet_does_not_fill_the_memory():
    recorder = Recorder()
    for i in range(50_000):
        recorder.add(Sample(Input.PEN, i, i / 1000, 5.0, 5.0, i == 0))
    assert len(recorder.samples) < 25_000


@given(
    st.lists(
        st.builds(
            Sample,
            input=st.sampled_from([Input.PEN, Input.PEN, Input.MOUSE, Input.FINGER]),
            stamp=st.integers(0, 2**64 - 1),
            arrival=st.floats(0, 10),
            x=st.floats(width=32),
            y=st.floats(width=32),
            barrel=st.booleans(),
            pressure=st.floats(),
            tilt_x=st.floats(width=32),
        )
    )
)
def test_any_reports_make_one_device_s_signature_from_touch_to_touch(samples):
    recorder = Recorder()
    for sample in samples:
        recorder.add(sample)
    if signature := to_signature(recorder, Setting(Device("any"), 0, 0, 100, "ms")):
        assert signature.contact[[0, -1]].all()
        assert {sample.input for sample in recorder.samples} == {signature.input}
        assert signature.t is None or (np.diff(signature.t) > 0).all()
