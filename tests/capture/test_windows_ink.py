"""A visit and a kiosk attempt with Windows Ink's events: on Windows, in Qt's plugin for it."""

import os
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from sigcapture import enroll, verify
from sigcapture.study.reader import Study
from sigcapture.synthesis.signers import SyntheticSigner
from tests.collecting import enrol, genuine, new_study, protocol_of
from tests.kiosk.remote_kiosk import RemoteKiosk
from tests.kiosk.rig import ADA, Rig
from tests.remote_window import RemoteWindow
from tests.windows_ink import PRESSURE_LEVELS, RATE

PLATFORM = "windows" if sys.platform == "win32" else "offscreen"
SIGN = (
    "__import__('tests.windows_ink').windows_ink.write_with_ink(control('Signature pad'), {}, {})"
)
RUN = "window.show_page('collect').run"


def environment():
    return os.environ | {"QT_QPA_PLATFORM": PLATFORM}


def test_a_visit_stores_whole_strokes_on_a_steady_clock(tmp_path):
    with new_study(tmp_path / "study", protocol_of([genuine(2)])) as study:
        signer = enrol(study)
    with RemoteWindow(SimpleNamespace(pen=None, environ=environment)) as app:
        assert app.ask("__import__('PySide6').QtGui.QGuiApplication.platformName()") == PLATFORM
        app.ask(f"window.workspace.open(Path({str(study.path)!r}))")
        app.wait_for("window.workspace.writer is not None")
        app.ask(f"window.show_page('collect').start_visit({signer!r}, 1)")
        app.ask(f"{RUN}.task or {RUN}.window.current.finished.emit()")
        for number in range(2):
            app.wait_for(
                f"{RUN}.is_idle and {RUN}.task is not None and bool(control('Signature pad'))"
            )
            app.ask(SIGN.format(3, number))
            app.ask("control('Done').click()")
            app.wait_for(f"len(window.workspace.writer.index()) > {number}")
    hand, takes = SyntheticSigner(3), Study(study.path).takes(signer)
    template = enroll([hand.sign(number) for number in range(10, 15)])
    assert len(takes) == 2
    for number, take in enumerate(takes):
        stored, written = take.signature, hand.sign(number)
        assert (stored.input, stored.stroke_count) == ("pen", written.stroke_count)
        assert np.mean(np.diff(stored.raw.t) == 0) > 0.6
        assert np.diff(stored.t) == pytest.approx(1 / RATE, rel=0.02)
        assert stored.pressure.max() == pytest.approx(
            written.pressure.max(), abs=4 / PRESSURE_LEVELS
        )
        assert verify(template, stored).decision == "accept"


@pytest.mark.parametrize(("seed", "code"), [(1, 0), (3, 1)], ids=["genuine", "stranger"])
def test_a_kiosk_attempt_gets_its_verdict(tmp_path, seed, code):
    rig = Rig(tmp_path / "store")
    rig.enrol(ADA)
    rig.store.close()
    with RemoteKiosk(environment(), None, rig.folder, "--claim", ADA.id) as kiosk:
        kiosk.wait_for("bool(control('Signature pad'))")
        kiosk.ask(SIGN.format(seed, 77))
        kiosk.ask("control('Done').click()")
        kiosk.wait_for("window.window.screens.message.isVisible()")
        kiosk.ask("window.window.close()")
        assert kiosk.ending() == code, kiosk.errors
