"""A signature changed in one known way, and the advice that should follow."""

from typing import NamedTuple

import numpy as np

from sigcapture.model.signature import Raw, Signature
from sigcapture.training.advice import Cause

WAYS = ("slowed", "pressed", "moved", "split")
_CAUSES = dict(
    zip(WAYS, (Cause.SLOWNESS, Cause.PRESSURE, Cause.PLACE, Cause.EXTRA_LIFT), strict=True)
)
_FEWEST_SAMPLES = 12


class Case(NamedTuple):
    way: str
    stroke: int
    signature: Signature
    towards: complex = 0j

    def is_named_by(self, advice) -> bool:
        """The stroke, the cause and the direction."""
        is_right_way = advice.amount > 0 and (advice.towards * self.towards.conjugate()).real >= 0
        return (advice.cause, advice.part) == (_CAUSES[self.way], self.stroke + 1) and is_right_way


def altered(signature, way, rng) -> Case | None:
    """Slowed 1.4 to 2 times, pressed 30 to 60% harder, moved by 10 to 25% of the diagonal, or cut.

    None if no stroke can take it. Dots are left alone. Of two strokes the shorter is moved, since
    moving the longer is the same as moving the shorter back.
    """
    strokes = signature.strokes()
    points = signature.x + 1j * signature.y
    fit = [n for n, one in enumerate(strokes) if one.stop - one.start >= _FEWEST_SAMPLES]
    if way == "moved" and len(strokes) < 3:
        lengths = [np.abs(np.diff(points[one])).sum() for one in strokes]
        fit = [n for n in fit if lengths[n] < max(lengths)]
    if way == "pressed":
        # A sensor has a ceiling.
        fit = [n for n in fit if signature.pressure[strokes[n]].mean() < 0.7]
    if not fit:
        return None
    number = int(rng.choice(fit))
    own, towards = strokes[number], 0j
    steps, stroke = np.diff(signature.t, prepend=0), signature.stroke.copy()
    pressure = None if signature.pressure is None else signature.pressure.copy()
    if way == "slowed":
        steps[own.start + 1 : own.stop] *= rng.uniform(1.4, 2)
    elif way == "pressed":
        pressure[own] = (pressure[own] * rng.uniform(1.3, 1.6)).clip(max=1)
    elif way == "moved":
        ink = points[signature.contact]
        diagonal = np.hypot(np.ptp(ink.real), np.ptp(ink.imag))
        towards = diagonal * rng.uniform(0.1, 0.25) * np.exp(2j * np.pi * rng.random())
        points[own] += towards
    else:
        cut = own.start + round((own.stop - own.start) * rng.uniform(0.3, 0.7))
        steps[cut] += rng.uniform(0.08, 0.3)
        stroke[cut:] += stroke[cut:] >= 0
    return Case(
        way, number, rebuilt(signature, np.cumsum(steps), points, stroke, pressure), towards
    )


def rebuilt(like, t, points, stroke, pressure):
    x, y = points.real, points.imag
    facts = {"unit": like.unit, "input": like.input, "device": like.device}
    return Signature(t, x, y, stroke >= 0, pressure, stroke=stroke, raw=Raw(t, x, y), **facts)


def seeded_cases(signatures, count=200, seed=0):
    """Each way in turn, on signatures drawn at random. Yields the place of each, and its case."""
    rng, made = np.random.default_rng(seed), 0
    while made < count:
        place = int(rng.integers(len(signatures)))
        if case := altered(signatures[place], WAYS[made % len(WAYS)], rng):
            made += 1
            yield place, case


def otherwise_written(signature):
    """The same picture: backwards, slowly, at one pressure, with no path in the air."""
    ink = np.flatnonzero(signature.contact)[::-1]
    points = (signature.x + 1j * signature.y)[ink]
    return rebuilt(signature, 0.03 * np.arange(len(ink)), points, signature.stroke[ink], None)
