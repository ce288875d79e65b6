"""The choice of Wintab. Qt's own switch is tried on Windows, and a stand-in elsewhere."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QGuiApplication, QInputDevice, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sigcapture.capture.profiles import Profiles, load_profiles, profiles_path, save_profiles
from sigcapture.gui.pad import Pad
from sigcapture.gui.platform import wintab
from sigcapture.gui.platform.pen_interface import PenInterface, pen_interface
from sigcapture.gui.signer import pen_guard
from sigcapture.gui.signer.window import SignerWindow
from sigcapture.gui.widgets import Button
from sigcapture.gui.window import MainWindow
from sigcapture.model.device import Device
from tests.pen_events import TIP, EventPen

_KIND = QInputDevice.DeviceType.Stylus, QPointingDevice.PointerType.Pen
INK, WINTAB = (
    QPointingDevice(name, id_, *_KIND, QInputDevice.Capability.Pressure, 1, 3)
    for id_, name in ((7, "wmpointer"), (8, "wintab"))
)
WACOM = Profiles().adding(Device("Wacom"))


@pytest.fixture
def driver(monkeypatch, qapp):
    def switch(wanted):
        state.is_on = wanted and state.answer()
        return state.is_on

    state = SimpleNamespace(is_on=False, answer=lambda: True)
    monkeypatch.setattr(PenInterface, "has_choice", True)
    monkeypatch.setattr(wintab, "is_within_reach", lambda: True)
    monkeypatch.setattr(wintab, "set_enabled", switch)
    yield state
    pen_interface.want_wintab(False)


@pytest.fixture
def open_page(qtbot):
    def open_():
        qtbot.addWidget(window := MainWindow())
        window.show()
        windows.append(window)
        return window.show_page("tablet")

    windows = []
    return open_


def test_each_tablet_keeps_its_choice_and_every_pad_follows_it(driver, open_page, qtbot):
    save_profiles(WACOM)
    page = open_page()
    assert not driver.is_on
    with qtbot.waitSignal(page.book.saved, timeout=60_000):
        page.interface.wintab.click()
    assert page.interface.status.text() == "The pen is read through Wintab."
    for profiles, is_on in (
        (two := load_profiles().adding(Device("Surface")), False),
        (Profiles(two.devices, "Wacom", two.on_wintab), True),
        (load_profiles().without_current().adding(Device("Wacom")), False),
    ):
        save_profiles(profiles)
        qtbot.addWidget(pad := Pad())
        pad.show()
        assert driver.is_on == is_on


def test_profiles_from_before_the_choice_use_windows_ink():
    profiles_path().parent.mkdir()
    device = '{"name": "Wacom", "model": "", "has_display": false, "calibration": null}'
    profiles_path().write_text(f'{{"devices": [{device}], "current_name": "Wacom"}}')
    assert load_profiles() == WACOM


def test_without_a_driver_the_page_says_why_windows_ink_is_used(driver, open_page):
    driver.answer = bool
    save_profiles(WACOM.choosing_wintab(True))
    choice = open_page().interface
    assert "No driver offers Wintab" in choice.notice.text()
    assert "Wintab" not in choice.status.text()


def test_a_driver_that_ended_the_last_launch_is_left_alone_until_it_is_chosen_again(
    driver, open_page
):
    driver.answer = sys.exit
    with pytest.raises(SystemExit):
        pen_interface.want_wintab(True)
    save_profiles(WACOM.choosing_wintab(True))
    choice = open_page().interface
    assert "stopped while" in choice.notice.text()
    driver.answer = lambda: True
    choice.wintab.click()
    choice.wintab.click()
    assert (driver.is_on, choice.notice.text()) == (True, "")


@pytest.mark.parametrize("devices", [(WINTAB, INK), (INK, WINTAB), (INK,), (WINTAB,)])
def test_each_report_is_recorded_once_whichever_way_it_comes(driver, open_page, devices):
    save_profiles(WACOM.choosing_wintab(True))
    page = open_page()
    pens = [EventPen(page.pad, device) for device in devices]
    for x in range(30):
        for pen in pens:
            pen.send(100 + x, 100, *((TIP, 0.3 + x / 100) if x >= 10 else ()))
    signature = page.pad.signature()
    assert len(signature) == 20
    assert signature.device.description.startswith("wintab" if WINTAB in devices else "wmpointer")
    page.interface.refresh()
    assert ("sends nothing" in page.interface.notice.text()) == (WINTAB not in devices)


def test_the_drivers_mouse_presses_nothing_in_the_operators_window(driver, qtbot, monkeypatch):
    pen_interface.want_wintab(True)
    presses, signers, now = [], SignerWindow(), [0.0]
    monkeypatch.setattr(pen_guard, "perf_counter", lambda: now[0])
    qtbot.addWidget(button := Button("Discard", lambda: presses.append(now[0])))
    button.show()
    signers.open_on(QGuiApplication.primaryScreen())
    QApplication.sendEvent(button.windowHandle(), EventPen(button, WINTAB).event(5, 5))
    for now[0] in (0.01, 1.0):
        QTest.mouseClick(button.windowHandle(), TIP, pos=button.rect().center())
    signers.dismiss()
    assert presses == [1.0]


@pytest.mark.skipif(sys.platform != "win32", reason="needs Qt's Windows plugin")
def test_the_installed_qt_has_its_switch_where_it_is_looked_for():
    code = (
        "from sigcapture.gui.app import start_qt; from sigcapture.gui.platform import wintab\n"
        "import ctypes; start_qt(); find = ctypes.windll.kernel32.GetModuleHandleW\n"
        "assert wintab.is_within_reach() and not find('wintab32')\n"
        "wintab.set_enabled(True)\n"
        "was_loaded = bool(find('wintab32'))\n"
        "assert not wintab.set_enabled(False)\n"
        "print(was_loaded)"
    )
    environment = os.environ | {"QT_QPA_PLATFORM": "windows"}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, input="", capture_output=True, text=True
    )
    has_driver = Path(os.environ["SYSTEMROOT"], "system32", "wintab32.dll").exists()
    assert done.stdout.strip() == str(has_driver), done.stderr
