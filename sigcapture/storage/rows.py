"""The values as rows of the tables, and back."""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np

from sigcapture.model.arrays import Rows
from sigcapture.model.device import Calibration, Device
from sigcapture.model.errors import InputError
from sigcapture.model.event import Event, EventKind
from sigcapture.model.signature import CHANNELS, Raw, Signature
from sigcapture.model.take import Kind, Level, Take
from sigcapture.storage import layout

_SEEN = "_seen"


def join(dtype: np.dtype[np.void], tables: Iterable[Rows]) -> Rows:
    """Far quicker than ``np.concatenate``, which copies structured arrays field by field."""
    return np.frombuffer(bytearray().join(table.data for table in tables), dtype)


def to_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    # A file name need not be valid Unicode. json.loads undoes this by itself.
    return text.encode(errors="surrogatepass")


def json_table(head: list[Any], rows: Sequence[tuple[Any, ...]]) -> Rows:
    width = max((len(row[-1]) for row in rows), default=1)
    return np.array(rows, [*head, ("json", layout.text(width))])


def event_rows(events: Iterable[Event]) -> Rows:
    rows = [
        (event.id, event.time, event.kind, _fitting(event.subject, 24), _payload(event))
        for event in sorted(events, key=lambda event: event.order)
    ]
    return json_table(layout.EVENTS_HEAD, rows)


def events_from(rows: Rows) -> tuple[Event, ...]:
    events = []
    for id_, time, kind, subject, payload in rows.tolist():
        data = json.loads(payload)
        # A participant's detail may have any name, but is never a list.
        seen = frozenset(data.pop(_SEEN)) if isinstance(data.get(_SEEN), list) else None
        events.append(
            Event(EventKind(kind.decode()), subject.decode(), data, time, id_.decode(), seen)
        )
    return tuple(events)


def _payload(event: Event) -> bytes:
    seen = {} if event.seen is None else {_SEEN: sorted(event.seen)}
    return to_json({**seen, **event.data})


@lru_cache(64)
def device_row(device: Device) -> tuple[bytes, bytes]:
    """Its id is a hash of its content, so it means the same in every file."""
    data = to_json(asdict(device))
    return hashlib.sha256(data).hexdigest()[:16].encode(), data


@lru_cache(64)
def device_from(data: bytes) -> Device:
    fields = json.loads(data)
    if calibration := fields["calibration"]:
        calibration["matrix"] = tuple(calibration["matrix"])
        fields["calibration"] = Calibration(**calibration)
    return Device(**fields)


def point_rows(signature: Signature) -> Rows:
    raw = signature.raw
    columns = {"raw_t": raw.t, "raw_x": raw.x, "raw_y": raw.y, "arrival": raw.arrival}
    rows = np.empty(len(signature), layout.POINTS)
    for name in layout.POINTS.names or ():
        values = columns[name] if name in columns else getattr(signature, name)
        rows[name] = np.nan if values is None else values
    return rows


def take_row(take: Take, start: int) -> tuple[Any, ...]:
    signature = take.signature
    return (
        take.id,
        _fitting(take.owner, 11),
        _fitting(take.author or "", 11),
        take.kind,
        take.level or "",
        take.visit,
        take.step,
        take.number,
        _fitting(take.protocol, 16),
        _fitting(take.station, 16),
        math.nan if take.recorded_at is None else take.recorded_at,
        start,
        len(signature),
        signature.duration,
        signature.stroke_count,
        signature.unit,
        signature.input,
        device_row(signature.device)[0] if signature.device else b"",
        signature.synthetic,
    )


def origin_of(take: Take) -> bytes:
    return to_json({"clock": take.signature.raw.clock, "provenance": dict(take.provenance)})


def take_from(row: np.void, points: Rows, origin: bytes, devices: Mapping[bytes, bytes]) -> Take:
    facts = json.loads(origin)

    def measured(name: str) -> Any:
        column = points[name]
        return None if len(column) == 0 or math.isnan(column[0]) else column

    signature = Signature(
        measured("t"),
        points["x"],
        points["y"],
        points["contact"],
        stroke=points["stroke"],
        **{name: measured(name) for name in CHANNELS},
        unit=row["unit"].decode(),
        input=row["input"].decode(),
        device=device_from(devices[row["device"]]) if row["device"] else None,
        synthetic=bool(row["synthetic"]),
        raw=Raw(
            measured("raw_t"), points["raw_x"], points["raw_y"], facts["clock"], measured("arrival")
        ),
    )
    return Take(
        signature,
        owner=row["owner"].decode(),
        kind=Kind(row["kind"].decode()),
        author=row["author"].decode() or None,
        level=Level(row["level"].decode()) if row["level"] else None,
        visit=int(row["visit"]),
        step=int(row["step"]),
        number=int(row["number"]),
        protocol=row["protocol"].decode(),
        station=row["station"].decode(),
        recorded_at=None if math.isnan(row["recorded_at"]) else float(row["recorded_at"]),
        provenance=facts["provenance"],
    )


def _fitting(value: str, length: int) -> bytes:
    """numpy would cut it short in silence."""
    if len(encoded := value.encode()) > length:
        raise InputError(f"{value!r} is longer than the {length} bytes that can be stored")
    return encoded
