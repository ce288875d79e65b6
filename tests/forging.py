"""A study with a target and a forger, and a pen for the forger's screen."""

import numpy as np
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from sigcapture.model.take import Take
from sigcapture.study.protocol import Forging
from sigcapture.synthesis.signers import SyntheticSigner
from tests.collecting import enrol, forgery, new_study, protocol_of
from tests.pen_events import EventPen

TARGET = SyntheticSigner(3)
NAME = "Ana Example"


def step_at(level, count=1, **more):
    return Forging(kind="forgery", level=level, count=count, **more)


def study_for(path, level="dynamic-trained", count=1, references=None, **more):
    """One visit of one forgery step. Returns the study, the forger and the target."""
    study = new_study(path, protocol_of([forgery(count, level, **more)], input="any"))
    target = enrol(study, NAME)
    signatures = references or [TARGET.sign(number) for number in range(4)]
    study.add_takes(Take(one, target, number=n) for n, one in enumerate(signatures, 1))
    return study, enrol(study, "Bora Example"), target


def begin_practice(page, level, until):
    page.setup.level.setCurrentIndex(page.setup.level.findData(str(level)))
    page.setup.start.click()
    until(lambda: page.run.task)
    return page.run


def sign(run, signature, until):
    write_in_box(run.writing.pad, signature)
    run.writing.done_button.click()
    until(lambda: run.is_idle)


def write_in_box(pad, signature):
    pen = EventPen(pad)
    pen.write(signature, pad.box().adjusted(40, 30, -40, -30).getRect())


def pixels(widget):
    """Rows of red, green and blue."""
    QApplication.processEvents()
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    flat = np.frombuffer(image.constBits(), np.uint8)
    return flat.reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def where(picture, colour, within=12):
    """Which pixels have about that colour."""
    return np.abs(picture - QColor(colour).getRgb()[:3]).max(axis=2) <= within
