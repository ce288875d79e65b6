"""The steps of the hardware check, and what each shows about the tablet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import pairwise

import numpy as np

from sigcapture.capture.check_report import RawEvent
from sigcapture.capture.health import Finding, assess, pressure_levels
from sigcapture.model.device import Input
from sigcapture.model.signature import Signature

_FAR_ENOUGH_PX = 250
_SCRIBBLE_SECONDS = 1.5
_FEWEST_HOVERS = 20
_CLEARLY_HARDER = 0.15
_CLEARLY_TILTED = 10
_OF_SPEED = (Finding.SLOW, Finding.LOST_SAMPLES, Finding.WHOLE_PIXELS)


class Step(StrEnum):
    HOVER = auto()
    LIGHT = auto()
    HARD = auto()
    TILT = auto()
    SCRIBBLE = auto()
    ERASER = auto()
    PALM = auto()


class Part(StrEnum):
    """What the results are about."""

    PEN = auto()
    HOVER = auto()
    PRESSURE = auto()
    TILT = auto()
    SPEED = auto()
    ERASER = auto()
    PALM = auto()


class Outcome(StrEnum):
    WORKS = auto()
    FAULTY = auto()
    ABSENT = auto()
    """The tablet lacks it, and signatures do without."""
    UNTRIED = auto()


@dataclass(frozen=True, slots=True)
class Trial:
    """What one step gave."""

    events: Sequence[RawEvent] = ()
    ink: Signature | None = None
    """What a pad made of the events."""

    @property
    def by_pen(self) -> Signature | None:
        return self.ink if self.ink is not None and self.ink.input is Input.PEN else None

    def of(self, end: str, down: bool) -> list[RawEvent]:
        return [one for one in self.events if one.end == end and one.is_down == down]


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    values: Mapping[str, float] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()


def has_enough(step: Step, trial: Trial) -> bool:
    """Whether the check can go on by itself."""
    if step is Step.HOVER:
        return _hovers(trial) and _length(trial.of("pen", down=False)) >= _FAR_ENOUGH_PX
    if step is Step.ERASER and trial.of("eraser", down=True):
        return True
    if (ink := trial.ink) is None or (step is Step.PALM and ink.input is Input.FINGER):
        return False
    drawn = _length(trial.of(ink.input.value, down=True)) >= _FAR_ENOUGH_PX
    return drawn and (step is not Step.SCRIBBLE or ink.duration >= _SCRIBBLE_SECONDS)


def judge(trials: Mapping[Step, Trial]) -> dict[Part, Result]:
    def of(step: Step) -> Trial:
        return trials.get(step, Trial())

    return {
        Part.PEN: _pen(list(trials.values())),
        Part.HOVER: _hover(list(trials.values())),
        Part.PRESSURE: _pressure(of(Step.LIGHT), of(Step.HARD)),
        Part.TILT: _tilt(of(Step.TILT).by_pen),
        Part.SPEED: _speed(of(Step.SCRIBBLE).by_pen),
        Part.ERASER: _eraser(of(Step.ERASER)),
        Part.PALM: _palm(of(Step.PALM)),
    }


def _length(events: Sequence[RawEvent]) -> float:
    moves = (math.hypot(b.x - a.x, b.y - a.y) for a, b in pairwise(events))
    return sum(filter(math.isfinite, moves))


def _hovers(trial: Trial) -> bool:
    return len(trial.of("pen", down=False)) >= _FEWEST_HOVERS


def _pen(trials: Sequence[Trial]) -> Result:
    inputs = {trial.ink.input for trial in trials if trial.ink is not None}
    if Input.PEN in inputs or not inputs:
        return Result(Outcome.WORKS if inputs else Outcome.UNTRIED)
    finding = Finding.MOUSE_ONLY if Input.MOUSE in inputs else Finding.FINGER_ONLY
    return Result(Outcome.FAULTY, findings=(finding,))


def _hover(every: Sequence[Trial]) -> Result:
    if any(map(_hovers, every)):
        return Result(Outcome.WORKS)
    return Result(Outcome.ABSENT if any(one.by_pen for one in every) else Outcome.UNTRIED)


def _pressure(light: Trial, hard: Trial) -> Result:
    if light.by_pen is None or hard.by_pen is None:
        return Result(Outcome.UNTRIED)
    # From the events, since a signature drops a pressure that stays at its limit.
    lightly, firmly = (
        np.nan_to_num([one.pressure for one in trial.of("pen", down=True)]).clip(0, 1)
        for trial in (light, hard)
    )
    every = np.concatenate((lightly, firmly), dtype=np.float32)
    if np.ptp(every) == 0:
        return Result(Outcome.FAULTY, findings=(Finding.NO_PRESSURE,))
    low, high = (round(float(np.median(one)), 2) for one in (lightly, firmly))
    values = {"light": low, "hard": high, "levels": pressure_levels(every)}
    return Result(Outcome.WORKS if high - low >= _CLEARLY_HARDER else Outcome.FAULTY, values)


def _tilt(ink: Signature | None) -> Result:
    if ink is None:
        return Result(Outcome.UNTRIED)
    tilts = [one[ink.contact] for one in (ink.tilt_x, ink.tilt_y) if one is not None]
    if not tilts:
        return Result(Outcome.ABSENT)
    span = round(max(float(np.ptp(one)) for one in tilts))
    return Result(Outcome.WORKS if span >= _CLEARLY_TILTED else Outcome.FAULTY, {"span": span})


def _speed(ink: Signature | None) -> Result:
    if (health := None if ink is None else assess(ink)) is None:
        return Result(Outcome.UNTRIED)
    faults = tuple(one for one in health.findings if one in _OF_SPEED)
    values = {
        "rate_hz": round(health.rate_hz),
        "lost": round(health.lost, 2),
        "shared_stamps": round(health.shared_stamps, 2),
    }
    return Result(Outcome.FAULTY if faults else Outcome.WORKS, values, faults)


def _eraser(trial: Trial) -> Result:
    if trial.of("eraser", down=True):
        return Result(Outcome.WORKS)
    return Result(Outcome.UNTRIED if trial.by_pen is None else Outcome.FAULTY)


def _palm(trial: Trial) -> Result:
    if not trial.of("pen", down=True):
        return Result(Outcome.UNTRIED)
    touches = len({one.number for one in trial.of("finger", down=True)})
    return Result(Outcome.FAULTY if trial.by_pen is None else Outcome.WORKS, {"touches": touches})
