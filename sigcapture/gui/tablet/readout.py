"""What the pen reports at this moment."""

import numpy as np
from PySide6.QtCore import QPointF

from sigcapture.capture.calibration import to_millimetres
from sigcapture.capture.sample import Sample
from sigcapture.gui.pad import Pad
from sigcapture.gui.tablet.figures import UNKNOWN, Figures
from sigcapture.gui.words import input_name
from sigcapture.model.device import Calibration, Input


class Readout(Figures):
    def __init__(self, pad: Pad) -> None:
        super().__init__(role="heading")
        self._pad = pad
        self.set_captions(self.tr("Input"), "x", "y", self.tr("Pressure"), self.tr("Tilt"))

    def show_sample(self, sample: Sample, calibration: Calibration | None) -> None:
        is_pen = sample.input is Input.PEN
        state = self.tr("{input}, down") if sample.tip else self.tr("{input}, up")
        if is_pen and calibration is not None:
            at = self._pad.mapToGlobal(QPointF(sample.x, sample.y))
            (x,), (y,) = to_millimetres(calibration, np.array([at.x()]), np.array([at.y()]))
            length = self.tr("{:.1f} mm")
        else:
            x, y, length = sample.x, self._pad.height() - sample.y, self.tr("{:.1f} px")
        pressure = f"{sample.pressure:.0%}" if is_pen else UNKNOWN
        is_tilted = sample.tilt_x or sample.tilt_y
        tilt = f"{sample.tilt_x:.0f}°, {sample.tilt_y:.0f}°" if is_tilted else UNKNOWN
        source = state.format(input=input_name(sample.input))
        self.show_values((source, length.format(x), length.format(y), pressure, tilt))
