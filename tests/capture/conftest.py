import pytest

from sigcapture.gui.pad import Pad
from tests.pen_events import EventPen


@pytest.fixture
def pad(qtbot):
    pad = Pad()
    qtbot.addWidget(pad)
    pad.resize(600, 300)
    with qtbot.waitExposed(pad):
        pad.show()
    return pad


@pytest.fixture
def pen(pad):
    return EventPen(pad)
