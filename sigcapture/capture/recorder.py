"""Decides which samples belong to a signature, and which of them are ink."""

from enum import Enum, auto
from math import inf, isfinite

from sigcapture.capture.contact import PenContact, came_down_again, stayed_down
from sigcapture.capture.sample import Sample
from sigcapture.model.device import Input
from sigcapture.model.limits import MAX_SAMPLES

# After a pen's report, a touch is a palm and a mouse click is its driver's echo.
_PEN_NEAR_SECONDS = 0.5
# A pen left lying on the tablet reports for ever.
_LONGEST_HOVER = 20_000
_LANDING_SAMPLES = 5


class Change(Enum):
    """What a sample did to the recording."""

    BEGAN = auto()
    """The first touch. Whatever a lesser device had written is gone."""
    TOUCHED = auto()
    """The first touch of a later stroke."""
    LIFTED = auto()
    REJOINED = auto()
    """The pen had not been lifted after all, so its last stroke goes on."""
    DISCARDED = auto()
    """What had been written turned out to be a palm or an echo."""
    REFUSED = auto()
    """Another device than the required one came down."""


class Recorder:
    """One signature in the making, from its first touch on, and from one kind of device."""

    def __init__(self) -> None:
        self.required: Input | None = None
        """The only device that may write, if not all may."""
        self.samples: list[Sample] = []
        self.strokes: list[int] = []
        """For each sample the number of its stroke, or -1 in the air."""
        self.inked = 0
        """How many samples there are up to the last touch."""
        self.input: Input | None = None
        self.writing = False
        self.has_pressure = False
        self._stroke = -1
        self._held: set[Input] = set()
        """Devices that are down, and ignored until they lift."""
        self._pen_seen = -inf
        self._contact = PenContact()
        self._idle_pressure = 0.0

    @property
    def hovers(self) -> bool:
        """Whether a pen has been followed in the air. A lift alone is one sample."""
        return self.input is Input.PEN and self.strokes.count(-1) > self._stroke + 1

    def add(self, sample: Sample) -> Change | None:
        if not isfinite(sample.x + sample.y):
            return None
        source = sample.input
        is_welcome_pen = source is Input.PEN and self.required in (None, Input.PEN)
        if is_welcome_pen:
            self._pen_seen = sample.arrival
            had_pressure = self._contact.senses_pressure
            touching = self._contact.touches(sample, self.writing and self.input is source)
            if self._contact.senses_pressure != had_pressure:
                self._forget_clicks()
        else:
            touching = sample.tip
            # An unwanted pen that only lies nearby must not shut the finger out.
            if source is Input.PEN and touching:
                self._pen_seen = sample.arrival
        if source in self._held:
            if not touching:
                self._held.remove(source)
            return None
        if source is self.input:
            return self._continue(sample, touching)
        if touching:
            return self._begin(sample)
        if is_welcome_pen and self.writing and self._stroke == 0:
            # The hand lands before the pen comes into range.
            self.clear()
            return Change.DISCARDED
        return None

    def end_stroke(self) -> None:
        """End the stroke here, for when its lift will not be reported."""
        self.writing = False
        self._held.clear()

    def clear(self) -> None:
        if self.writing and self.input is not None:
            self._held.add(self.input)
        self.samples, self.strokes = [], []
        self.inked, self._stroke = 0, -1
        self.input, self.writing, self.has_pressure = None, False, False

    def _forget_clicks(self) -> None:
        """This pen has a sensor, so what it wrote without pressure was the mouse's button."""
        is_landing = self.writing and self._stroke == 0 and self.inked <= _LANDING_SAMPLES
        if self.input is Input.PEN and not is_landing:
            self.writing = False
            self.clear()

    def _begin(self, sample: Sample) -> Change | None:
        beside_pen = sample.arrival - self._pen_seen < _PEN_NEAR_SECONDS
        stray = sample.input is not Input.PEN and (beside_pen or self.input is not None)
        if stray or self.required not in (None, sample.input):
            self._held.add(sample.input)
            return None if stray else Change.REFUSED
        self.clear()
        self.input = sample.input
        self._continue(sample, True)
        return Change.BEGAN

    def _continue(self, sample: Sample, touching: bool) -> Change | None:
        change = None
        if touching and (not self.writing or came_down_again(self._last_written(), sample)):
            change = self._touch(sample)
        elif self.writing and not touching:
            change = Change.LIFTED
        self.writing = touching
        count = len(self.samples)
        if count < MAX_SAMPLES and (touching or count - self.inked < _LONGEST_HOVER):
            self.samples.append(sample)
            self.strokes.append(self._stroke if touching else -1)
            if touching:
                self.inked = count + 1
                self.has_pressure = self.has_pressure or sample.pressure > 0
        return change

    def _last_written(self) -> list[Sample]:
        return self.samples[-2 if self.strokes[-2:].count(self._stroke) == 2 else -1 :]

    def _touch(self, sample: Sample) -> Change:
        between, landing = self.samples[self.inked :], self._contact.take_landing()
        if self.inked and stayed_down(
            self.samples[self.inked - 1], between, sample, self._idle_pressure
        ):
            self.strokes[self.inked :] = [self._stroke] * len(between)
            return Change.REJOINED
        self._stroke += 1
        self._idle_pressure = self._contact.hover_pressure
        if landing and sample.input is Input.PEN:
            # They were recorded as air, unless this is the first touch.
            kept = max(len(self.samples) - len(landing), self.inked)
            self.samples[kept:], self.strokes[kept:] = landing, [self._stroke] * len(landing)
        return Change.TOUCHED
