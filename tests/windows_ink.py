"""Constructed tablet events, shaped as Qt's Windows plugin makes them from Windows Ink."""

import numpy as np
from PySide6.QtGui import QInputDevice, QPointingDevice

from sigcapture.drawing.ink import fit
from sigcapture.synthesis.signers import SyntheticSigner
from tests.pen_events import BARREL, NONE, TIP, EventPen

RATE, TICK_MS, PRESSURE_LEVELS = 200, 15.625, 1024
_ABILITIES = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
_KIND = QInputDevice.DeviceType.Stylus, QPointingDevice.PointerType.Pen
WMPOINTER = QPointingDevice("wmpointer", 3, *_KIND, _ABILITIES, 1, 3)
# The clock has 32 bits, and runs over during the first signature.
_FIRST_STAMP = 2**32 - 1000


def write_with_ink(pad, seed, number):
    """Synthetic signer ``seed`` signs in the middle of the pad, or of its box.

    Samples share the stamps of a coarse clock, pressure has 1,024 levels and tilt whole degrees.
    A barrel button takes the tip's place for a moment, and in the air the pen shows a mouse's
    click.
    """
    signature = SyntheticSigner(seed).sign(number)
    box = pad.box() if hasattr(pad, "box") else pad.rect()
    area = box.adjusted(20, 20, -20, -20).getRect()
    t = np.arange(0, signature.t[-1], 1 / RATE)
    channels = *fit(signature, *area).to_view(signature.x, signature.y), signature.pressure
    x, y, pressure, tilt_x, tilt_y, contact = (
        np.interp(t, signature.t, values)
        for values in (*channels, signature.tilt_x, signature.tilt_y, signature.contact)
    )
    is_down = contact > 0.5
    pressure = np.ceil(pressure * PRESSURE_LEVELS).clip(1) / PRESSURE_LEVELS * is_down
    stamps = (_FIRST_STAMP + number * 10_000 + t * 1000 // TICK_MS * TICK_MS).astype(int) % 2**32
    buttons = [TIP if down else NONE for down in is_down]
    buttons[30:33] = [BARREL] * 3
    if len(air := np.flatnonzero(~is_down)) > 20:
        buttons[air[14]] = buttons[air[15]] = TIP
    pen = EventPen(pad, WMPOINTER)
    for n, stamp in enumerate(stamps.tolist()):
        tilt = round(tilt_x[n]), round(tilt_y[n])
        pen.send(x[n], y[n], buttons[n], pressure[n], stamp=stamp, tilt=tilt)
    pen.send(x[-1], y[-1])
