"""From a file's columns to a Signature: the one place where units and directions are settled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from sigcapture.formats.angles import tilts
from sigcapture.formats.options import SECONDS, ReadOptions
from sigcapture.formats.recording import Label, Recording
from sigcapture.model.arrays import Bools, Floats
from sigcapture.model.device import Device, Input, Unit
from sigcapture.model.errors import InputError, LimitError
from sigcapture.model.limits import MAX_SAMPLES
from sigcapture.model.signature import Raw, Signature
from sigcapture.model.timing import restarts_at_strokes

Columns = Mapping[str, Floats]
"""x, y, and any of t, contact, stroke, ends, azimuth, altitude and the Signature's channels."""

# Seconds between a device's reports. No step lies within this range in two units at once.
_USUAL_STEPS = {"s": (2e-4, 0.125), "ms": (4e-4, 0.125), "us": (4e-4, 0.04), "ns": (4e-4, 0.125)}
_ANY_STEP = (2e-4, 1.0)
_PRESSURE_TOPS = (1, 100, 1023, 2047, 4095, 8191, 16383, 32767, 65535)
_LARGEST_VALUE, _LARGEST_TIME = 1e12, 1e19
_LONGEST_STEP_BACK = 0.1
_MOST_NAMES = 50


@dataclass(frozen=True, slots=True)
class Conventions:
    """What a format or a file's header says of its columns. None is for what it leaves open."""

    time_unit: str | None = None
    rate: float | None = None
    """Stands in where there are no times."""
    y_down: bool = False
    y_assumed: bool = False
    """Neither the file nor its format says which way y points."""
    per_mm: tuple[float, float] | None = None
    unit: Unit = Unit.DEVICE
    """Without ``per_mm``."""
    pressure_max: float | None = None
    per_degree: float | None = None
    """Of azimuth and altitude."""
    input: Input = Input.UNKNOWN
    device: Device | None = None
    synthetic: bool = False
    times_repaired: bool = False
    """The file is one of ours, so its times need no second repair."""


def assemble(
    columns: Columns,
    conventions: Conventions,
    options: ReadOptions,
    label: Label | None = None,
    notices: tuple[str, ...] = (),
) -> Recording:
    _check(columns)
    said = list(notices)
    x, y = columns["x"], columns["y"]
    t, clock = _seconds(columns.get("t"), len(x), conventions, options, said)
    per_mm = (options.per_mm,) * 2 if options.per_mm else conventions.per_mm
    per_x, per_y = per_mm or (1.0, 1.0)
    tilt_x, tilt_y = _tilts(columns, conventions)
    raw = Raw(columns.get("t") if clock else None, x, y, clock or "s")
    signature = Signature(
        t,
        x / per_x,
        (0.0 - y if conventions.y_down != options.flip_y else y) / per_y,
        touching(columns),
        _pressure(columns.get("pressure"), conventions, options, said),
        stroke=_strokes(columns),
        tilt_x=tilt_x,
        tilt_y=tilt_y,
        rotation=columns.get("rotation"),
        height=columns.get("height"),
        unit=Unit.MILLIMETRE if per_mm else conventions.unit,
        input=conventions.input,
        device=conventions.device,
        synthetic=conventions.synthetic,
        raw=raw if conventions.times_repaired or not clock else None,
    )
    if t is None:
        said.append("no times: it can be viewed, but not enrolled or verified; --rate gives some")
    elif len(restarts_at_strokes(t, signature.stroke)):
        said.append("time starts again at each stroke, so the lifts have no known length")
    elif np.diff(t).min(initial=0) < -_LONGEST_STEP_BACK:
        said.append("time starts again part of the way through; is it more than one signature?")
    if conventions.y_assumed and not options.flip_y:
        way = "down, as on a screen" if conventions.y_down else "up"
        said.append(f"y was taken to point {way}; if it is upside down, use --flip-y")
    signature = signature if signature.raw is raw else signature.with_raw(raw)
    return Recording(signature, label, tuple(said), conventions.y_assumed)


def check_count(samples: int) -> None:
    if samples > MAX_SAMPLES:
        raise LimitError(f"{samples:,} samples are past the limit of {MAX_SAMPLES:,}")


def unused_notice(names: Iterable[str], what: str = "columns") -> tuple[str, ...]:
    """None without names."""
    shown = [name[:40] for name in dict.fromkeys(names)]
    more = f" and {len(shown) - _MOST_NAMES:,} more" * (len(shown) > _MOST_NAMES)
    return (f"{what} that were not used: {', '.join(shown[:_MOST_NAMES])}{more}",) * bool(shown)


def touching(columns: Columns) -> Bools:
    """Which samples are on the surface. All are, unless a column says otherwise."""
    if "contact" in columns:
        return columns["contact"].astype(bool)
    if "stroke" in columns and columns["stroke"].min() < 0:
        return columns["stroke"] >= 0
    pressed = columns.get("pressure", np.zeros(len(columns["x"]))) > 0
    return pressed if pressed.any() and "ends" not in columns else np.ones_like(pressed)


def marks_stroke_starts(button: Floats) -> bool:
    """Whether 0 is SVC2004's first sample of a stroke, which stands alone, and not hover."""
    zero = button == 0
    hovers = (zero[:-2] & zero[1:-1] & zero[2:]).any()
    return not hovers and bool(np.isin(button, range(6)).all())


def _check(columns: Columns) -> None:
    if missing := [name for name in "xy" if name not in columns]:
        raise InputError(f"no column for {' or '.join(missing)}")
    if not len(columns["x"]):
        raise InputError("the file has no samples")
    check_count(len(columns["x"]))
    for name, values in columns.items():
        sound = np.abs(values) <= (_LARGEST_TIME if name == "t" else _LARGEST_VALUE)
        if not sound.all():
            at = int(sound.argmin())
            raise InputError(f"sample {at + 1}: {name} is {values[at]:g}, which no device reports")


def _seconds(
    stamps: Floats | None, count: int, stated: Conventions, options: ReadOptions, said: list[str]
) -> tuple[Floats | None, str]:
    """With the unit of the stamps, unless they went unused."""
    unit = options.time_unit or stated.time_unit
    steps = np.zeros(1) if stamps is None else np.diff(stamps)
    is_counter = not unit and bool((steps == 1).all())
    if stamps is None or (count > 1 and not steps.any()) or (is_counter and options.rate):
        rate = options.rate or stated.rate
        return (np.arange(count) / rate if rate else None), ""
    if np.count_nonzero(steps < 0) > count / 4:
        raise InputError("its times do not run forward; are the rows or the columns out of order?")
    step = float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0
    unit = unit or _time_unit(step, is_counter)
    if step and not _ANY_STEP[0] <= step * SECONDS[unit] <= _ANY_STEP[1] and not options.time_unit:
        said.append(f"time was read in {unit}, at a rate that no tablet has; see --time-unit")
    return (stamps - stamps[0]) / round(1 / SECONDS[unit]), unit


def _time_unit(step: float, is_counter: bool) -> str:
    if not step:
        return "s"
    for unit, (shortest, longest) in _USUAL_STEPS.items():
        if shortest <= step * SECONDS[unit] <= longest and not is_counter:
            return unit
    advice = ", or with --rate if it only counts the samples" if is_counter else ""
    raise InputError(
        f"time goes up in steps of {step:g}, in no stated unit; say which with --time-unit{advice}"
    )


def _strokes(columns: Columns) -> Floats | None:
    if "ends" in columns:
        return np.cumsum(np.append(0, columns["ends"][:-1] == 1), dtype=float)
    return columns.get("stroke")


def _pressure(
    levels: Floats | None, stated: Conventions, options: ReadOptions, said: list[str]
) -> Floats | None:
    if levels is None or (peak := levels.max()) <= 0 or np.ptp(levels) == 0:
        return None
    if levels.min() < -0.25 * peak:
        raise InputError(f"pressure falls to {levels.min():g}; is that the right column?")

    def fits(top: float) -> bool:
        # Some devices count from 1, and interpolated pressure overshoots.
        return bool(peak <= (top + 1 if top > 1 else top * 1.25))

    if options.pressure_max and not fits(options.pressure_max):
        raise InputError(f"pressure reaches {peak:g}, past --pressure-max")
    top = options.pressure_max or stated.pressure_max
    if not top or not fits(top):
        if not (top := next(filter(fits, _PRESSURE_TOPS), None)):
            raise InputError(f"pressure reaches {peak:g}; give its full scale with --pressure-max")
        if top > 1:
            said.append(f"pressure was read as 0-{top}; --pressure-max gives another full scale")
    return (levels / top).clip(0, 1)


def _tilts(columns: Columns, stated: Conventions) -> tuple[Floats | None, Floats | None]:
    if "tilt_x" in columns and "tilt_y" in columns:
        return columns["tilt_x"], columns["tilt_y"]
    # A pen that lies flat all the time is a column of zeros from a device without the sensor.
    if "azimuth" not in columns or "altitude" not in columns or not columns["altitude"].any():
        return None, None
    highest = np.abs(columns["altitude"]).max()
    per_degree = stated.per_degree or (np.pi / 180 if highest < 1.58 else 10 if highest > 90 else 1)
    return tilts(columns["azimuth"] / per_degree, columns["altitude"] / per_degree)
