"""One reading of a recording: the signature in it, and what was set aside."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.matching.verdict import Reason
from sigcapture.model.arrays import Floats, Ints, Points
from sigcapture.model.signature import Raw, Signature

Described = TypeVar("Described")


class Facing(Enum):
    """How a recording lies, as the signs of its x and y. The names are the codes of reasons."""

    UPRIGHT = 1, 1
    MIRRORED = 1, -1
    UPSIDE_DOWN = -1, -1
    MIRRORED_SIDEWAYS = -1, 1
    """Never looked for. It only comes of one of the others after another."""

    def of(self, place: Points) -> Points:
        across, up = self.value
        return place if self is Facing.UPRIGHT else across * place.real + 1j * up * place.imag

    def then(self, other: "Facing") -> "Facing":
        return Facing((self.value[0] * other.value[0], self.value[1] * other.value[1]))


class AsideKind(StrEnum):
    """The values are the codes of reasons."""

    TAP = "tap"
    STRAY_BEFORE = "stray_before"
    STRAY_AFTER = "stray_after"
    REST = "rest"
    PAUSE = "pause"


class Aside(NamedTuple):
    """Something in a recording that is no part of the signature."""

    kind: AsideKind
    first: int
    last: int
    """Samples of the recording."""

    @property
    def is_ink(self) -> bool:
        return self.kind not in (AsideKind.REST, AsideKind.PAUSE)


@dataclass(frozen=True, eq=False)
class Found:
    recording: Signature
    signature: Signature
    """The recording itself, if there was nothing to set aside or to mend."""
    rows: Ints
    """For each sample of the signature, which of the recording's it is."""
    set_aside: tuple[Aside, ...] = ()
    facing: Facing = Facing.UPRIGHT
    has_untimed_lifts: bool = False
    _described: dict[object, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def whole(cls, recording: Signature) -> "Found":
        return cls(recording, recording, np.arange(len(recording)))

    def described(self, describe: Callable[[Signature], Described]) -> Described:
        """``describe(self.signature)``, worked out once for any number of trials."""
        if describe not in self._described:
            self._described[describe] = describe(self.signature)
        description: Described = self._described[describe]
        return description

    @cached_property
    def as_written(self) -> Signature:
        """The same ink, with the times and the lifts that were recorded. A pause is still there."""
        recording, rows = self.recording, self.rows
        if self.signature is recording or self.has_untimed_lifts:
            return self.signature
        t = check_timed(recording)[rows]
        return signature_from(recording, rows, t, recording.stroke[rows], self.facing)

    def recorded_time(self, t: Floats) -> Floats:
        """Moments of the signature, on the recording's clock."""
        return np.interp(t, check_timed(self.signature), check_timed(self.recording)[self.rows])

    def on_recording(self, reason: Reason) -> Reason:
        """A reason that names a moment of the signature, with that of the recording instead.

        Both count from the first touch.
        """
        if reason.code != "departs" or self.signature is self.recording:
            return reason
        moment = self.recorded_time(np.array(reason.values["seconds"], float))
        seconds = float(moment - check_timed(self.recording)[self.recording.contact.argmax()])
        return Reason(reason.code, {**reason.values, "seconds": seconds})

    @property
    def has_stray_ink(self) -> bool:
        return any(one.is_ink for one in self.set_aside)

    def span_of(self, aside: Aside) -> tuple[float, float]:
        """On the recording's clock."""
        t = check_timed(self.recording)
        return float(t[aside.first]), float(t[aside.last])

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """One for each kind of thing that was set aside or mended."""
        reasons = [] if self.facing is Facing.UPRIGHT else [Reason(self.facing.name.lower())]
        for kind in dict.fromkeys(one.kind for one in self.set_aside):
            spans = [self.span_of(one) for one in self.set_aside if one.kind is kind]
            if kind is AsideKind.TAP and len(spans) > 1:
                reasons.append(Reason("taps", {"count": len(spans)}))
            elif kind in (AsideKind.REST, AsideKind.PAUSE):
                reasons.append(Reason(kind.value, {"seconds": sum(b - a for a, b in spans)}))
            else:
                reasons.append(Reason(kind.value))
        return (*reasons, *[Reason("untimed_lifts")] * self.has_untimed_lifts)


def signature_from(
    recording: Signature, rows: Ints, t: Floats, stroke: Ints, facing: Facing
) -> Signature:
    """Those samples of the recording, with other times and strokes."""
    place = facing.of(recording.x[rows] + 1j * recording.y[rows])
    return Signature(
        t,
        place.real,
        place.imag,
        stroke >= 0,
        stroke=stroke,
        unit=recording.unit,
        input=recording.input,
        device=recording.device,
        synthetic=recording.synthetic,
        # The times have been repaired once already.
        raw=Raw(t, place.real, place.imag),
        **{name: getattr(recording, name)[rows] for name in recording.channels},
    )
