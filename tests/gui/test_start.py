import threading

import numpy as np
import pytest

import sigcapture
from sigcapture import Signature
from sigcapture.gui.unsaved import UnsavedBar
from sigcapture.storage.single import save_signature
from sigcapture.synthesis.signers import SyntheticSigner
from tests.pen_events import EventPen, write_on
from tests.remote_window import RemoteWindow
from tests.samples import assert_same

SHORT_NAME, ANOTHER = SyntheticSigner(11), SyntheticSigner(1)


@pytest.fixture
def try_pen(window):
    return window.show_page("start").try_pen


def test_with_the_virtual_pen_three_enrol_the_fourth_is_accepted_and_another_refused(x_server):
    page = "window.show_page('start').try_pen"
    with RemoteWindow(x_server) as app:

        def sign(signature):
            before = app.ask(f"[id(s) for s in {page}.signatures]")
            app.pen.write(signature, app.area_of("Signature pad", margin=60))
            app.tap("Done")
            app.wait_for(f"[id(s) for s in {page}.signatures] != {before}")

        for number in range(4):
            sign(SHORT_NAME.sign(number))
        assert app.wait_for(f"{page}.verdict and {page}.verdict.decision") == "accept"
        assert app.ask(f"{page}.notice.text()").startswith("Accepted")
        assert app.ask(f"{page}.signatures[3].input") == "pen"
        sign(ANOTHER.sign())
        assert app.wait_for(f"{page}.verdict and {page}.verdict.decision") == "reject"
        assert app.ask(f"{page}.notice.text()").startswith("Refused")


def test_a_busy_worker_never_collects_what_the_window_has_dropped(window, until):
    class Dropped:
        def __del__(self):
            threads.append(threading.current_thread())

    threads, dropped = [], Dropped()
    dropped.cycle = dropped
    del dropped
    # Kept, since freeing them would take back the count that makes a collection due.
    kept = []
    worker = threading.Thread(target=lambda: kept.extend([] for _ in range(200_000)))
    worker.start()
    worker.join()
    until(lambda: threads)
    assert threads == [threading.main_thread()]


def test_a_dot_or_a_line_is_asked_for_again(try_pen):
    EventPen(try_pen.pad).tap(100, 100)
    try_pen.pad.rested.emit()
    assert "dot" in try_pen.notice.text()
    along = np.linspace(0, 1, 100)
    write_on(try_pen.pad, Signature(along, along, along / 10))
    try_pen.pad.rested.emit()
    assert "line" in try_pen.notice.text()
    assert try_pen.signatures == []


def test_what_was_set_aside_is_named_with_the_verdict(try_pen, until):
    for number in range(4):
        write_on(try_pen.pad, SHORT_NAME.sign(number), (100, 40, 300, 150))
        if number == 3:
            EventPen(try_pen.pad, stamp=6000).tap(20, 20)
        try_pen.pad.rested.emit()
    until(lambda: try_pen.verdict)
    assert try_pen.notice.text().startswith("Accepted")
    assert try_pen.notice.text().endswith("A stray tap was set aside.")


def test_the_last_signature_can_be_kept(try_pen, until, tmp_path):
    write_on(try_pen.pad, SHORT_NAME.sign())
    try_pen.pad.rested.emit()
    try_pen.save_last(tmp_path / "mine.h5")
    until(lambda: "Saved" in try_pen.notice.text())
    assert_same(sigcapture.read(tmp_path / "mine.h5"), try_pen.signatures[0])


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_take_that_could_not_be_saved_is_held_until_it_is(qtbot, until, tmp_path, elsewhere):
    qtbot.addWidget(bar := UnsavedBar())
    signature, path = SHORT_NAME.sign(), tmp_path / "unplugged" / "a.h5"
    bar.save(signature, lambda: save_signature(path, signature))
    until(bar.text)
    assert "not saved" in bar.text()
    assert bar.holding
    if elsewhere:
        bar.save_to(path := tmp_path / "b.h5")
    else:
        path.parent.mkdir()
        bar.retry_button.click()
    until(lambda: not bar.holding)
    assert_same(sigcapture.read(path), signature)
