"""The system calls run against stand-ins here; only their arguments and guards are tested."""

import ctypes
import sys
from unittest.mock import Mock

import pytest
from PySide6.QtGui import QGuiApplication

from sigcapture.model.folders import log_folder
from tests.pen_script import scribble


@pytest.fixture
def pretend(pad, monkeypatch):
    def show_pad_on(plugin, library):
        pad.hide()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", {"windows": "win32", "cocoa": "darwin"}[plugin])
            patch.setattr(QGuiApplication, "platformName", lambda: plugin)
            patch.setattr(ctypes, "WinDLL", library, raising=False)
            patch.setattr(ctypes, "CDLL", library)
            pad.show()
            pad.hide()
        pad.show()

    return show_pad_on


def test_windows_is_asked_to_leave_the_pad_s_window_alone(pad, pretend):
    pretend("windows", library := Mock())
    name = "MicrosoftTabletPenServiceProperty"
    library().SetPropW.assert_called_once_with(pad.winId(), name, 0x10019)


def test_macos_merges_events_except_while_a_pad_shows(pretend, monkeypatch):
    monkeypatch.setattr("sigcapture.gui.platform._pads_on_screen", set())
    pretend("cocoa", library := Mock())
    assert [call.args[2] for call in library().objc_msgSend.call_args_list] == [False, True]


@pytest.mark.parametrize("plugin", ["windows", "cocoa"])
def test_a_failing_system_call_is_logged_and_capture_goes_on(pad, pen, pretend, plugin):
    pretend(plugin, Mock(side_effect=OSError))
    pen.write(scribble())
    assert len(pad.signature()) == len(scribble())
    assert "OSError" in (log_folder() / "faults.log").read_text()
