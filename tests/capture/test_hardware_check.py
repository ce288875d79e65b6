import json
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from sigcapture.capture.check import Outcome, Part, Step, judge
from sigcapture.capture.check_report import RawEvent, encode_report
from sigcapture.gui.tablet.check_results import CheckResults
from sigcapture.gui.tablet.check_window import CheckWindow
from sigcapture.gui.window import MainWindow
from sigcapture.synthesis.signers import SyntheticSigner
from tests.check_replay import read_report, replay
from tests.pen_events import ERASER, NONE, PEN, TIP, EventMouse, EventPen, write_on
from tests.pen_script import scribble
from tests.remote_window import RemoteWindow

ALONG = np.linspace(150, 650, 120)


@dataclass
class Tablet:
    """By default a good one behind Windows Ink: 1,024 levels, whole degrees, a coarse clock."""

    rate: float = 200
    tick_ms: float = 15.625
    pressures: tuple[float, float] = (0.15, 0.8)
    has_sensor: bool = True
    hovers: bool = True
    lean: float = 35
    eraser: str = "eraser"
    has_touch: bool = True
    is_mouse: bool = False
    lost: float = 0.0
    now: float = 1000.0

    def draw(self, pad, x, y, pressure, tilt=0, device=PEN):
        pen = EventMouse(pad) if self.is_mouse else EventPen(pad, device)
        rng = np.random.default_rng(0)
        rows = np.column_stack(np.broadcast_arrays(x, y, pressure, tilt)).tolist()
        for across, down, force, lean in [*rows, [*rows[-1][:2], 0, 0]]:
            self.now += 1000 / self.rate
            level = round(force * rng.uniform(0.9, 1.1) * 1024) / 1024 if self.has_sensor else 0.5
            stamp = int(self.now // self.tick_ms * self.tick_ms)
            if not force or rng.random() >= self.lost:
                buttons = TIP if force else NONE
                pen.send(across, down, buttons, level, stamp=stamp, tilt=(round(lean), 0))

    def perform(self, step, pad):
        light, hard = self.pressures
        if step is Step.HOVER and self.hovers:
            self.draw(pad, ALONG, 400.5, 0)
        elif step in (Step.LIGHT, Step.HARD):
            self.draw(pad, ALONG, 400.5, light if step is Step.LIGHT else hard)
        elif step is Step.TILT:
            self.draw(pad, ALONG, 400.5, 0.5, self.lean * np.sin(ALONG / 60))
        elif step is Step.SCRIBBLE:
            t = np.arange(2 * self.rate) / self.rate
            self.draw(pad, 150 + 250 * t, 400 + 90 * np.sin(30 * t), 0.5)
        elif step is Step.ERASER and self.eraser:
            self.draw(pad, ALONG, 400.5, 0.5, device=ERASER if self.eraser == "eraser" else PEN)
        elif step is Step.PALM:
            hand = QTest.touchEvent(pad, QTest.createTouchDevice(), False)
            if self.has_touch:
                hand.press(0, QPoint(600, 520), pad).commit()
            self.draw(pad, ALONG, 400.5, 0.5)
            if self.has_touch:
                hand.release(0, QPoint(600, 520), pad).commit()


@pytest.fixture
def page(qtbot):
    qtbot.addWidget(window := MainWindow())
    window.show()
    return window.show_page("tablet")


def checked(page, perform):
    page.check_button.click()
    window = page.findChildren(CheckWindow)[-1]
    window.watch.setInterval(2**30)
    for step in Step:
        perform(step, window.pad)
        window.next.click()
    return page.findChildren(CheckResults)[-1]


def saved(results, path, qtbot):
    results.save(path)
    qtbot.waitUntil(lambda: "Saved" in results.notice.text(), timeout=60_000)
    return path


def said_about(results, name):
    return next(w.text() for w in results.findChildren(QLabel) if w.accessibleDescription() == name)


def outcomes(results):
    return {part: result.outcome for part, result in results.items()}


PEN_PARTS = dict.fromkeys(Part, "untried")


@pytest.mark.parametrize(
    ("tablet", "unusual", "name", "words"),
    [
        (Tablet(), {}, "Pressure", "about 1,024 levels"),
        (Tablet(), {}, "Speed", "200 samples a second, and lost 0%"),
        (Tablet(has_touch=False), {}, "Palm", "sent nothing for your hand"),
        (Tablet(hovers=False), {"hover": "absent"}, "Hover", "not followed"),
        (Tablet(lean=0), {"tilt": "absent"}, "Tilt", "no tilt"),
        (Tablet(lean=2), {"tilt": "faulty"}, "Tilt", "only 4°"),
        (Tablet(has_sensor=False), {"pressure": "faulty"}, "Pressure", "no pressure"),
        (Tablet(pressures=(0.8, 0.85)), {"pressure": "faulty"}, "Pressure", "too alike"),
        (Tablet(rate=50, tick_ms=1), {"speed": "faulty"}, "Speed", "Use a cable"),
        (Tablet(lost=0.15, tick_ms=1), {"speed": "faulty"}, "Speed", "being lost"),
        (Tablet(eraser="tip"), {"eraser": "faulty"}, "Eraser", "left ink"),
        (Tablet(eraser=""), {"eraser": "untried"}, "Eraser", "Not tried"),
        (Tablet(is_mouse=True), PEN_PARTS | {"pen": "faulty"}, "Pen", "as a mouse"),
    ],
)
def test_it_says_what_works_and_its_report_replays_to_the_same(
    page, qtbot, tmp_path, tablet, unusual, name, words
):
    results = checked(page, tablet.perform)
    expected = dict.fromkeys(Part, "works") | unusual
    assert outcomes(results.results) == expected
    assert words in said_about(results, name)
    assert ("attention" in results.heading.text()) == ("faulty" in unusual.values())
    report, _ = read_report(path := saved(results, tmp_path / "check.json", qtbot))
    assert {part: one["outcome"] for part, one in report["results"].items()} == expected
    assert outcomes(judge(replay(path))) == expected


def test_skipping_every_step_is_no_pass(page):
    results = checked(page, lambda *_: None)
    assert set(outcomes(results.results).values()) == {Outcome.UNTRIED}
    assert "Too little" in results.heading.text()


def test_the_report_has_each_event_as_it_came(page, qtbot, tmp_path):
    def perform(step, pad):
        if step is Step.HARD:
            pen = EventPen(pad)
            pen.send(100.25, 300.5, TIP, 0.5, stamp=2**32 - 1, tilt=(12, -7))
            pen.send(140.75, 300.5, TIP, float("nan"), stamp=3)

    path = saved(checked(page, perform), tmp_path / "check.json", qtbot)
    json.loads(path.read_bytes(), parse_constant=pytest.fail)
    first, second = read_report(path)[1][Step.HARD]
    assert first._replace(arrival=0) == RawEvent(
        "TabletPress", "pen", 0, 2**32 - 1, 0, 100.25, 300.5, 1, 0.5, 12, -7
    )
    assert np.isnan(second.pressure)


def test_a_signature_written_at_every_step_leaves_no_shape_in_the_report(page, qtbot, tmp_path):
    signature = SyntheticSigner(1).sign(0)
    results = checked(page, lambda _, pad: write_on(pad, signature))
    for events in read_report(saved(results, tmp_path / "check.json", qtbot))[1].values():
        assert len(events) >= len(signature)
        assert [np.hypot(one.x - 200, one.y - 200) for one in events] == pytest.approx(
            [100] * len(events), abs=0.01
        )


@given(
    st.integers(0, 500), st.sampled_from(["pen", "eraser", "mouse", "finger"]), st.floats(150, 900)
)
def test_no_signer_size_or_pointer_is_taken_for_straight_lines(signer, end, width):
    one = SyntheticSigner(signer).sign(0)
    scale = width / np.ptp(one.x)
    rows = zip(
        (one.x * scale).tolist(), (one.y * scale).tolist(), one.contact.tolist(), strict=True
    )
    events = [RawEvent("TabletMove", end, 0, 0, 0.0, x, y, int(down)) for x, y, down in rows]
    step = json.loads(encode_report({}, {}, {"light": events}))["steps"]["light"]
    assert step["positions"] == "moved onto a circle"


def test_a_report_that_cannot_be_saved_can_be_saved_elsewhere(page, qtbot, tmp_path):
    results = checked(page, Tablet().perform)
    (blocked := tmp_path / "file").touch()
    results.save(blocked / "check.json")
    qtbot.waitUntil(lambda: results.notice.property("tone") == "bad", timeout=60_000)
    assert saved(results, tmp_path / "check.json", qtbot).exists()


def test_back_repeats_a_step_and_cancel_gives_no_results(page):
    page.check_button.click()
    window = page.findChild(CheckWindow)
    window.next.click()
    Tablet().perform(Step.LIGHT, window.pad)
    window.next.click()
    window.back.click()
    assert (window.pad.step, window.pad.trial().ink) == (Step.LIGHT, None)
    window.close()
    assert page.findChild(CheckResults) is None


def test_with_the_virtual_pen_it_goes_on_by_itself(x_server, tmp_path):
    def line(end, pressure, x=ALONG + 200, y=400):
        x, y = np.broadcast_arrays(x, y)
        end.move(x[0], y[0])
        if pressure:
            end.press(x[0], y[0], pressure)
        for place in zip(x, y, strict=True):
            end.move(*place, pressure)
        if pressure:
            end.release()
        end.sync()

    def reach(step):
        app.wait_for(f"control('Paper for the check').step == {str(step)!r}")

    pen = x_server.pen
    with RemoteWindow(x_server) as app:
        app.ask("window.show_page('tablet')")
        app.tap("Check the hardware")
        app.area_of("Paper for the check")
        for step, pressure in zip(Step, (0, 0.1, 0.9, 0.5), strict=False):
            reach(step)
            line(pen, pressure)
        reach(Step.SCRIBBLE)
        pen.write(scribble(2.0, strokes=1), (300, 300, 700, 250))
        reach(Step.ERASER)
        line(x_server.eraser, 0.5)
        reach(Step.PALM)
        line(pen, 0.5)
        results = "control('Save the report…').window()"
        app.wait_for(f"{results}.save(Path({str(path := tmp_path / 'check.json')!r})) or True")
        app.wait_for(f"'Saved' in {results}.notice.text()")
    report, steps = read_report(path)
    found = {part: one["outcome"] for part, one in report["results"].items() if part != "speed"}
    assert found == dict.fromkeys(found, "works") | {"tilt": "absent"}
    assert report["system"]["pen_interface"] == "X11"
    assert report["steps"]["hard"]["positions"] == "as drawn"
    assert sum(one.is_down for one in steps[Step.HARD]) == len(ALONG) + 1
