"""One recording of a pen."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from sigcapture.model.arrays import Bools, Floats, Floats32, Ints
from sigcapture.model.device import Device, Input, Unit
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_SAMPLES
from sigcapture.model.timing import repair_times

CHANNELS = ("pressure", "tilt_x", "tilt_y", "rotation", "height")
"""What a device may measure besides position."""

# Interpolated pressure overshoots a little. More than this means another scale, such as 0-1023.
_PRESSURE_OVERSHOOT = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class Raw:
    """The device's or the file's own times and positions, untouched."""

    t: Floats | None
    x: Floats
    y: Floats
    clock: str = "s"
    """The unit of ``t``, and whose clock it is where that is known."""
    arrival: Floats32 | None = None
    """Seconds from the first sample's reaching the application to each sample's."""

    def __post_init__(self) -> None:
        for name in ("t", "x", "y", "arrival"):
            if (values := getattr(self, name)) is not None:
                dtype = np.float32 if name == "arrival" else np.float64
                object.__setattr__(self, name, _column(f"raw {name}", values, len(self.x), dtype))


@dataclass(frozen=True, slots=True, eq=False, init=False, repr=False)
class Signature:
    """An immutable recording: one row a sample, hover included.

    Times are seconds. They may repeat or step back: ``t`` holds them repaired, strictly rising
    from zero, and ``raw`` as they were given. Times that come with their ``raw`` and already rise
    are taken as repaired. ``y`` points up. ``stroke`` counts from 0 and is -1 in the air; give it
    where the pen lifts without a sample in the air. Pressure is 0..1. Angles are degrees, and tilt
    is positive to the right and towards the writer. A channel that says nothing is None.
    """

    t: Floats | None
    x: Floats
    y: Floats
    contact: Bools
    stroke: Ints
    pressure: Floats32 | None
    tilt_x: Floats32 | None
    tilt_y: Floats32 | None
    rotation: Floats32 | None
    height: Floats32 | None
    unit: Unit
    input: Input
    device: Device | None
    synthetic: bool
    raw: Raw

    def __init__(
        self,
        t: ArrayLike | None,
        x: ArrayLike,
        y: ArrayLike,
        contact: ArrayLike | None = None,
        pressure: ArrayLike | None = None,
        *,
        stroke: ArrayLike | None = None,
        tilt_x: ArrayLike | None = None,
        tilt_y: ArrayLike | None = None,
        rotation: ArrayLike | None = None,
        height: ArrayLike | None = None,
        unit: Unit | str = Unit.DEVICE,
        input: Input | str = Input.UNKNOWN,
        device: Device | None = None,
        synthetic: bool = False,
        raw: Raw | None = None,
    ) -> None:
        x = _column("x", x, None, np.float64)
        count = len(x)
        y = _column("y", y, count, np.float64)
        touching = _column("contact", np.ones(count) if contact is None else contact, count, float)
        contact = touching != 0
        stroke = _numbered_strokes(contact, stroke)
        stamps = None if t is None else _column("t", t, count, np.float64)
        if raw is not None and len(raw.x) != count:
            raise InputError(f"raw has {len(raw.x)} samples, but x has {count}")
        if stamps is None or count == 0:
            t = stamps
        elif raw is not None and (stamps[1:] > stamps[:-1]).all():
            t = stamps - stamps[0]
        elif count > 1 and stamps.max() <= stamps[0]:
            t = None
        else:
            t = repair_times(stamps, x, y, stroke)
        tilt_x, tilt_y = _measured(count, tilt_x=tilt_x, tilt_y=tilt_y)
        values = {
            "t": t,
            "x": x,
            "y": y,
            "contact": contact,
            "stroke": stroke,
            "pressure": _pressure(pressure, contact),
            "tilt_x": tilt_x,
            "tilt_y": tilt_y,
            "rotation": _measured(count, rotation=rotation)[0],
            "height": _measured(count, height=height)[0],
            "unit": Unit(unit),
            "input": Input(input),
            "device": device,
            "synthetic": bool(synthetic),
            "raw": raw or Raw(stamps, x, y),
        }
        for name, value in values.items():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
            object.__setattr__(self, name, value)

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        # No samples here: a repr ends up in logs.
        time = "no time" if self.t is None else f"{self.duration:.2f} s"
        return f"<Signature: {len(self)} samples, {self.stroke_count} strokes, {time}>"

    @property
    def duration(self) -> float:
        """Seconds from the first touch to the last; 0 without time or ink."""
        if self.t is None or not self.contact.any():
            return 0.0
        touching = self.t[self.contact]
        return float(touching[-1] - touching[0])

    @property
    def rate(self) -> float | None:
        """Samples a second, by the usual step; None without two times."""
        if self.t is None or len(self) < 2:
            return None
        return 1 / float(np.median(np.diff(self.t)))

    @property
    def stroke_count(self) -> int:
        return int(self.stroke.max(initial=-1)) + 1

    @property
    def channels(self) -> tuple[str, ...]:
        """Those of ``CHANNELS`` that were measured."""
        return tuple(name for name in CHANNELS if getattr(self, name) is not None)

    def with_raw(self, raw: Raw) -> "Signature":
        """The same signature, knowing the values that it was converted from."""
        return replace(self, raw=raw)

    def strokes(self) -> list[slice]:
        """The samples of each stroke, in writing order."""
        edges = np.flatnonzero(np.diff(self.stroke, prepend=-2, append=-2)).tolist()
        runs = map(slice, edges[:-1], edges[1:])
        return [run for run in runs if self.contact[run.start]]


def _column(name: str, values: ArrayLike, count: int | None, dtype: DTypeLike) -> NDArray[Any]:
    try:
        with np.errstate(over="ignore"):
            column = np.array(values, dtype=dtype)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a sequence of numbers") from error
    if column.ndim != 1:
        raise InputError(f"{name} must have one value a sample, but its shape is {column.shape}")
    if len(column) > MAX_SAMPLES:
        raise LimitError(f"{len(column):,} samples are past the limit of {MAX_SAMPLES:,}")
    if count is not None and len(column) != count:
        raise InputError(f"{name} has {len(column)} samples, but x has {count}")
    if not (finite := np.isfinite(column)).all():
        raise InputError(f"{name} is not a finite number at sample {finite.argmin()}")
    column.flags.writeable = False
    return column


def _numbered_strokes(contact: Bools, labels: ArrayLike | None) -> Ints:
    continues = contact[:-1]
    if labels is not None:
        labels = _column("stroke", labels, len(contact), np.float64)
        continues = continues & (labels[1:] == labels[:-1])
    starts = contact.copy()
    starts[1:] &= ~continues
    return np.where(contact, np.cumsum(starts, dtype=np.int64) - 1, -1)


def _pressure(values: ArrayLike | None, contact: Bools) -> Floats32 | None:
    if values is None:
        return None
    pressure = _column("pressure", values, len(contact), np.float32)
    touching = pressure[contact]
    # Systems report a constant for a pen without a sensor.
    if not touching.any() or (len(touching) > 1 and touching.min() == touching.max()):
        return None
    low, high = pressure.min(), pressure.max()
    if low < -_PRESSURE_OVERSHOOT or high > 1 + _PRESSURE_OVERSHOOT:
        raise InputError(
            f"pressure must be from 0 to 1, but runs from {low:g} to {high:g}; "
            "divide it by the device's greatest level"
        )
    return pressure.clip(0, 1)


def _measured(count: int, **channels: ArrayLike | None) -> list[Floats32 | None]:
    """The channels of one sensor, or None for each if it only ever said zero."""
    columns = [
        None if values is None else _column(name, values, count, np.float32)
        for name, values in channels.items()
    ]
    speaks = any(column is not None and column.any() for column in columns)
    return [column if speaks else None for column in columns]
