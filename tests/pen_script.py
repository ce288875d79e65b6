"""A signature as the reports of a pen that writes it, and a synthetic one to write."""

from typing import NamedTuple

import numpy as np

from sigcapture.drawing.ink import fit
from sigcapture.model.signature import Signature

Area = tuple[float, float, float, float]
"""Left, top, width and height, in pixels."""


class Report(NamedTuple):
    t: float
    x: float
    y: float
    down: bool
    pressure: float = 0.0
    tilt_x: float = 0.0
    tilt_y: float = 0.0


def pen_script(signature: Signature, area: Area) -> list[Report]:
    """One report a sample, and a lift after each stroke that no sample in the air follows."""
    left, top, width, height = area
    x, y = fit(signature, *area).to_view(signature.x, signature.y)
    x, y = x.clip(left, left + width), y.clip(top, top + height)  # hover strays past the ink
    count = len(signature)
    t = np.arange(count) / 100 if signature.t is None else signature.t
    pressure = np.full(count, 0.5) if signature.pressure is None else signature.pressure
    tilts = [
        np.zeros(count) if one is None else one for one in (signature.tilt_x, signature.tilt_y)
    ]
    columns = (t, x, y, signature.contact, pressure * signature.contact, *tilts)
    reports = list(map(Report, *(column.tolist() for column in columns)))
    step = float(np.median(np.diff(t))) if count > 1 else 0.01
    for stroke in reversed(signature.strokes()):
        last, following = reports[stroke.stop - 1], reports[stroke.stop : stroke.stop + 1]
        if not following or following[0].down:
            delay = min(step, (following[0].t - last.t) / 2) if following else step
            reports.insert(stroke.stop, last._replace(t=last.t + delay, down=False, pressure=0.0))
    return reports


def scribble(seconds: float = 1.0, rate: float = 200, strokes: int = 2, seed: int = 0) -> Signature:
    """Synthetic loops, with hover between the strokes. Each seed has a shape of its own."""
    t = np.arange(round(seconds * rate)) / rate
    (fast, slow), phase = np.random.default_rng(seed).uniform((4, 1), (6, 2.5)), seed
    turn, sway = 2 * np.pi * fast * t, 2 * np.pi * slow * t + phase
    x = 60 * t / seconds + 4 * np.cos(turn)
    y = (7 + 4 * np.sin(sway)) * np.sin(turn)
    along = t / seconds * strokes
    contact = (along % 1 < 0.85) | (along >= strokes - 1)
    pressure = (0.55 + 0.3 * np.sin(turn + 2)) * contact
    return Signature(t, x, y, contact, pressure, unit="mm", input="pen", synthetic=True)
