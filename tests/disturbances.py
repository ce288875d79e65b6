"""What real hands and pens add to a signature. All of it is simulated, in seeded sizes and places.

Each takes a signature and a random generator, and gives the recording that a pad would make.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from sigcapture.model.signature import Signature


class Ink(NamedTuple):
    t: np.ndarray
    place: np.ndarray
    pressure: np.ndarray
    stroke: np.ndarray

    def part(self, rows):
        return Ink(*(column[rows] for column in self))

    @property
    def diagonal(self):
        return np.hypot(np.ptp(self.place.real), np.ptp(self.place.imag))

    @property
    def step(self):
        return np.median(np.diff(self.t))

    @property
    def lifts(self):
        """The first sample after each."""
        return np.flatnonzero(np.diff(self.stroke)) + 1


def ink_of(signature):
    felt = np.full(len(signature), 0.5) if signature.pressure is None else signature.pressure
    place = signature.x + 1j * signature.y
    return Ink(signature.t, place, felt, signature.stroke).part(signature.contact)


def recorded(like, ink):
    pressure = None if like.pressure is None else ink.pressure
    facts = {name: getattr(like, name) for name in ("unit", "input", "device", "synthetic")}
    x, y = ink.place.real, ink.place.imag
    return Signature(ink.t, x, y, None, pressure, stroke=ink.stroke, **facts)


def followed(first, second, seconds, is_lifted=True):
    t = second.t - second.t[0] + first.t[-1] + seconds
    stroke = second.stroke - second.stroke[0] + first.stroke[-1] + is_lifted
    return Ink(*map(np.concatenate, zip(first, second._replace(t=t, stroke=stroke), strict=True)))


def _stroke(ink, place, pressure):
    count = len(place)
    return Ink(np.arange(count) * ink.step, place, pressure * np.ones(count), np.zeros(count, int))


def _heading(rng):
    return np.exp(2j * np.pi * rng.random())


def _wait(ink, rng, least, most):
    return ink.step * round(rng.uniform(least, most) / ink.step)


def _still(ink, place, count, rng):
    """With tremor of up to 0.2% of the diagonal, and a drift of up to 1% that ends at ``place``."""
    tremor = rng.uniform(0, 0.002) * rng.normal(size=(count, 2)) @ [1, 1j]
    drift = rng.uniform(0, 0.01) * _heading(rng) * np.linspace(1, 0, count)
    return place + ink.diagonal * (tremor + drift)


def _nearby(ink, rng):
    """On the signature, or up to a quarter of its size beside it."""
    x, y = ink.place.real, ink.place.imag
    across, up = rng.uniform(-0.25, 1.25, 2)
    return complex(x.min() + across * np.ptp(x), y.min() + up * np.ptp(y))


def _far(ink, rng):
    return ink.place.mean() + np.ptp(ink.place.real) * (0.5 + rng.uniform(1, 3)) * _heading(rng)


def _tap(ink, place, rng):
    return _stroke(ink, _still(ink, place, rng.integers(2, 7), rng), rng.uniform(0.05, 0.7))


def _with_mark(signature, mark, is_before, rng):
    ink = ink_of(signature)
    pair = (mark, ink) if is_before else (ink, mark)
    return recorded(signature, followed(*pair, _wait(ink, rng, 0.1, 1.5)))


def tap_before(signature, rng):
    ink = ink_of(signature)
    return _with_mark(signature, _tap(ink, _nearby(ink, rng), rng), True, rng)


def tap_after(signature, rng):
    ink = ink_of(signature)
    return _with_mark(signature, _tap(ink, _nearby(ink, rng), rng), False, rng)


def far_tap(signature, rng):
    ink = ink_of(signature)
    return _with_mark(signature, _tap(ink, _far(ink, rng), rng), rng.random() < 0.5, rng)


def tap_between(signature, rng):
    """In a lift, which it makes longer. A signature of one stroke gets it afterwards."""
    if not len((ink := ink_of(signature)).lifts):
        return tap_after(signature, rng)
    cut, tap = rng.choice(ink.lifts), _tap(ink, _nearby(ink, rng), rng)
    tapped = followed(ink.part(slice(cut)), tap, _wait(ink, rng, 0.1, 0.3))
    return recorded(
        signature, followed(tapped, ink.part(slice(cut, None)), _wait(ink, rng, 0.1, 0.3))
    )


def slip(signature, rng):
    """A stray line of 5 to 30% of the diagonal, before or after."""
    ink = ink_of(signature)
    along = np.linspace(0, 1, round(rng.uniform(0.08, 0.25) / ink.step))
    line = ink.diagonal * rng.uniform(0.05, 0.3) * _heading(rng) * along
    place = _nearby(ink, rng) + line * np.exp(1j * rng.normal(0, 0.3) * along)
    mark = _stroke(ink, place, rng.uniform(0.05, 0.5))
    return _with_mark(signature, mark, rng.random() < 0.5, rng)


def _resting(signature, row, least, most, rng):
    """One time in four the tablet reports nothing while the pen is still."""
    ink = ink_of(signature)
    seconds = _wait(ink, rng, least, most)
    if rng.random() < 0.25:
        rest, gap = ink.part([row]), seconds
    else:
        place = _still(ink, ink.place[row], round(seconds / ink.step), rng)
        pressure = ink.pressure[row] * rng.uniform(0.7, 1.1)
        rest, gap = _stroke(ink, place[:: -1 if row else 1], min(pressure, 1)), ink.step
    if row == 0:
        return recorded(signature, followed(rest, ink, gap, is_lifted=False))
    rested = followed(ink.part(slice(row + 1)), rest, gap, is_lifted=False)
    if row + 1 < len(ink.t):
        later = ink.part(slice(row + 1, None))
        rested = followed(rested, later, ink.t[row + 1] - ink.t[row], is_lifted=False)
    return recorded(signature, rested)


def rest_at_start(signature, rng):
    return _resting(signature, 0, 0.6, 2, rng)


def rest_at_end(signature, rng):
    return _resting(signature, np.count_nonzero(signature.contact) - 1, 0.6, 2, rng)


def _slow_point(ink, rng):
    """A hand stops where it is slow anyway: the slowest of a fifth of the ink, within a stroke."""
    moves = np.where(np.diff(ink.stroke), np.inf, np.abs(np.diff(ink.place)))
    first = int(len(moves) * rng.uniform(0.1, 0.7))
    return first + int(moves[first : first + len(moves) // 5].argmin())


def pause_on_paper(signature, rng):
    return _resting(signature, _slow_point(ink_of(signature), rng), 1, 2.5, rng)


def pause_in_air(signature, rng):
    """Of 1 to 2.5 s more, at a lift. A signature of one stroke gets a new lift for it."""
    ink = ink_of(signature)
    cut = rng.choice(ink.lifts) if len(ink.lifts) else _slow_point(ink, rng) + 1
    seconds = ink.t[cut] - ink.t[cut - 1] + _wait(ink, rng, 1, 2.5)
    return recorded(signature, followed(ink.part(slice(cut)), ink.part(slice(cut, None)), seconds))


def mirrored(signature, rng):
    ink = ink_of(signature)
    return recorded(signature, ink._replace(place=ink.place.conj() + 3j * ink.diagonal))


def upside_down(signature, rng):
    """As from the other side of the counter."""
    ink = ink_of(signature)
    return recorded(signature, ink._replace(place=-ink.place))


def untimed_lifts(signature, rng):
    """Time starts again at each stroke."""
    ink = ink_of(signature)
    starts = ink.t[np.searchsorted(ink.stroke, ink.stroke)]
    return recorded(signature, ink._replace(t=ink.t - starts))


def false_start(signature, rng):
    """The first 8 to 30% of it, given up, and then all of it nearby."""
    ink = ink_of(signature)
    begun = ink.part(slice(round(len(ink.t) * rng.uniform(0.08, 0.3))))
    aside = ink.diagonal * rng.uniform(0, 0.3) * _heading(rng)
    begun = begun._replace(place=begun.place + aside)
    return recorded(signature, followed(begun, ink, _wait(ink, rng, 0.3, 1.5)))


def skipping(signature, rng):
    """The tip loses the paper two to six times, for 10 to 40 ms."""
    ink = ink_of(signature)
    kept, stroke = np.ones(len(ink.t), bool), ink.stroke.copy()
    for first in rng.integers(3, len(kept) - 8, rng.integers(2, 7)):
        kept[first : first + max(round(rng.uniform(0.01, 0.04) / ink.step), 1)] = False
        stroke[first:] += 1
    return recorded(signature, ink._replace(stroke=stroke).part(kept))


def hook(signature, rng):
    """The pen lands 2 to 8% of the diagonal early, or leaves so late, and drags a line."""
    ink = ink_of(signature)
    along = np.linspace(0, 1, round(rng.uniform(0.04, 0.1) / ink.step) + 1)[1:]
    drag = ink.diagonal * rng.uniform(0.02, 0.08) * _heading(rng) * along**1.5
    if rng.random() < 0.5:
        pair = _stroke(ink, ink.place[0] + drag[::-1], ink.pressure[0] * (1 - along[::-1] / 2)), ink
    else:
        pair = ink, _stroke(ink, ink.place[-1] + drag, ink.pressure[-1] * (1 - along / 2))
    return recorded(signature, followed(*pair, ink.step, is_lifted=False))


def cut_short(signature, rng):
    """Its last 3 to 10% is left off."""
    ink = ink_of(signature)
    return recorded(signature, ink.part(slice(round(len(ink.t) * rng.uniform(0.9, 0.97)))))


def at_a_counter(signature, rng):
    steps = (pause_in_air, rest_at_start, tap_before, tap_after)
    return reduce(lambda recording, step: step(recording, rng), steps, signature)


def halting(signature, rng):
    """A forger's habit, which is not forgiven: 0.5 to 1 s of thought at six places."""
    ink = ink_of(signature)
    waits = np.zeros(len(ink.t))
    places = np.linspace(0, len(ink.t), 8)[1:-1].astype(int)
    waits[places] = [_wait(ink, rng, 0.5, 1) for _ in places]
    lifted = ink._replace(t=ink.t + waits.cumsum(), stroke=ink.stroke + (waits > 0).cumsum())
    return recorded(signature, lifted)


MISHAPS = (slip, false_start, cut_short)
"""If every reference had one of these, nothing would show what the signature is."""
DISTURBANCES = (
    tap_before,
    tap_after,
    far_tap,
    rest_at_start,
    rest_at_end,
    pause_in_air,
    mirrored,
    untimed_lifts,
    tap_between,
    pause_on_paper,
    upside_down,
    skipping,
    hook,
    at_a_counter,
    *MISHAPS,
)
