"""Turns what a recorder holds into a Signature."""

from dataclasses import dataclass

import numpy as np

from sigcapture.capture.calibration import to_millimetres
from sigcapture.capture.recorder import Recorder
from sigcapture.model.arrays import Floats
from sigcapture.model.device import Device, Unit
from sigcapture.model.signature import Raw, Signature

_WRAP = 2**32
_ABSURD = 1e9


@dataclass(frozen=True, slots=True)
class Setting:
    """Where and with what a signature was begun."""

    device: Device
    """With a calibration only if that holds here."""
    left: float
    top: float
    height: float
    """The pad's place on the desktop, in pixels."""
    clock: str


def to_signature(recorder: Recorder, setting: Setting) -> Signature | None:
    """Everything from the first touch to the last, or None if nothing was written."""
    if recorder.input is None:
        return None
    _, stamps, arrival, x, y, _, _, *channels, _ = zip(
        *recorder.samples[: recorder.inked], strict=True
    )
    pressure, tilt_x, tilt_y, rotation, height = _sane(np.array(channels))
    stroke = np.array(recorder.strokes[: recorder.inked])
    raw = Raw(
        t=np.array(stamps, dtype=np.float64),
        x=np.add(x, setting.left),
        y=np.add(y, setting.top),
        clock=setting.clock,
        arrival=np.subtract(arrival, arrival[0]),
    )
    if (calibration := setting.device.calibration) is not None:
        unit, position = Unit.MILLIMETRE, to_millimetres(calibration, raw.x, raw.y)
    else:
        unit, position = Unit.PIXEL, (np.array(x), setting.height - np.array(y))
    return Signature(
        _seconds(stamps, arrival),
        *position,
        contact=stroke >= 0,
        pressure=pressure.clip(0, 1),
        stroke=stroke,
        tilt_x=tilt_x,
        tilt_y=tilt_y,
        rotation=rotation,
        height=height,
        unit=unit,
        input=recorder.input,
        device=setting.device,
    ).with_raw(raw)


def _sane(channels: Floats) -> Floats:
    """Some drivers send garbage now and then, which must not cost the signature."""
    return np.where(np.abs(channels) < _ABSURD, channels, 0.0)


def _seconds(stamps: tuple[int, ...], arrival: tuple[float, ...]) -> Floats:
    """The events' own clock, unwrapped. Arrival comes in bursts, so it is the last resort."""
    wrapped = (np.array(stamps, dtype=np.uint64) % _WRAP).astype(np.int64)
    steps = (np.diff(wrapped, prepend=wrapped[0]) + _WRAP // 2) % _WRAP - _WRAP // 2
    elapsed: Floats = np.cumsum(steps) / 1000 if steps.any() else np.subtract(arrival, arrival[0])
    return elapsed
