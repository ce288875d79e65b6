"""What the windows do differently on macOS, with Qt only told that it is there."""

import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from sigcapture.gui import full_screen
from sigcapture.gui.display_choice import DisplayChoice
from sigcapture.gui.full_screen import dismiss, fill_screen
from sigcapture.gui.signer.window import SignerWindow


@pytest.mark.parametrize("plugin", ["cocoa", "windows"])
def test_a_window_leaves_full_screen_before_it_is_hidden(qtbot, monkeypatch, plugin):
    window, hidden_while_full = SignerWindow(), []
    window.hideEvent = lambda _: hidden_while_full.append(window.isFullScreen())
    (timer := QTimer(window)).start(60_000)
    fill_screen(window, QGuiApplication.primaryScreen())
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: plugin)
    monkeypatch.setattr(full_screen, "_LEAVING_MS", 20)
    with qtbot.waitSignal(window.destroyed):
        dismiss(window)
        assert window.isVisible() == (plugin == "cocoa")
        assert not window.headline.isVisible()
        assert not (window.isVisible() and timer.isActive())
    assert hidden_while_full == [plugin != "cocoa"]


def test_the_key_that_leaves_is_not_the_one_that_quits(qtbot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        signers, choice, asked = SignerWindow(), DisplayChoice(), []
    assert choice.findChild(QLabel).text() == "Control-Q leaves the signer's screen."
    signers.leave_requested.connect(lambda: asked.append(True))
    fill_screen(signers, QGuiApplication.primaryScreen())
    qtbot.waitUntil(signers.isActiveWindow)
    qtbot.keyClick(signers, Qt.Key.Key_Q, Qt.KeyboardModifier.ControlModifier)
    assert not asked
    qtbot.keyClick(signers, Qt.Key.Key_Q, Qt.KeyboardModifier.MetaModifier)
    assert asked
    signers.dismiss()
