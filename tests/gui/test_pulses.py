import numpy as np
import pytest
from PySide6.QtCore import Qt

from sigcapture.gui.browse.modelled import ModelledView
from sigcapture.gui.browse.pulse_curves import PulseCurves
from sigcapture.model.signature import Signature


@pytest.fixture
def page(window, small_study, open_study, until):
    open_study(small_study)
    page = window.show_page("browse")
    until(lambda: page.findChild(PulseCurves))
    return page


def test_pulses_follow_the_selection_and_can_be_put_away(page, qtbot, until):
    switch, view = page.detail.pulses, page.findChild(ModelledView)
    plots = page.findChild(PulseCurves).plots
    qtbot.keyClick(switch, Qt.Key.Key_Space)
    until(lambda: switch.found)
    assert f"Pulses: {switch.found.pulse_count} " in switch.summary.text()
    assert not plots["pressure"].isVisible()
    for _ in range(2):
        qtbot.keyClick(page.grid, Qt.Key.Key_Right)
    until(lambda: page.detail.take.number == 3 and switch.found)
    assert switch.found.signature is page.detail.take.signature
    modelled = plots["speed"].listDataItems()[-1].yData
    assert np.nanmax(modelled) == max(abs(one.velocity).max() for one in switch.found.strokes)
    with_model = view.grab().toImage()
    switch.click()
    assert view.grab().toImage() != with_model
    assert plots["pressure"].isVisible()
    assert switch.summary.isHidden()


def test_a_take_without_times_says_why_it_has_none(page, until):
    page.detail.pulses.click()
    page.detail.transport.load(Signature(None, [0, 1, 2], [0, 1, 0]))
    until(lambda: "no times" in page.detail.pulses.summary.text())
    assert page.detail.pulses.found is None
