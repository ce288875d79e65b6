"""Takes and events together: the content of a signer's file or of a single recording."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from sigcapture.model.arrays import Bools, Rows
from sigcapture.model.event import Event
from sigcapture.model.take import Take
from sigcapture.storage import hdf5, layout, rows


@dataclass(frozen=True, eq=False)
class Bundle:
    """Kept as rows, so that adding a take does not decode the others."""

    index: Rows = field(default_factory=lambda: np.empty(0, layout.TAKES))
    points: Rows = field(default_factory=lambda: np.empty(0, layout.POINTS))
    origins: Mapping[bytes, bytes] = field(default_factory=dict)
    devices: Mapping[bytes, bytes] = field(default_factory=dict)
    events: tuple[Event, ...] = ()

    @classmethod
    def read(cls, file: hdf5.TableFile) -> Self:
        return cls(
            file.table("takes", layout.TAKES),
            file.table("points", layout.POINTS),
            dict(file.table("origins", layout.ORIGINS_HEAD).tolist()),
            read_devices(file),
            read_events(file),
        )

    def encode(self, holds: str) -> bytes:
        tables = {
            "takes": self.index,
            "events": rows.event_rows(self.events),
            "devices": rows.json_table(layout.DEVICES_HEAD, list(self.devices.items())),
            "origins": rows.json_table(layout.ORIGINS_HEAD, list(self.origins.items())),
            "points": self.points,
        }
        return hdf5.encode(holds, tables)

    def take(self, position: int) -> Take:
        row = self.index[position]
        return rows.take_from(row, self._points_of(row), self.origins[row["id"]], self.devices)

    def provenance(self, take: bytes) -> Mapping[str, Any]:
        """Without decoding its samples. Empty for a take that is not here."""
        return json.loads(self.origins[take])["provenance"] if take in self.origins else {}

    def plus(self, takes: Iterable[Take] = (), events: Iterable[Event] = ()) -> "Bundle":
        """A union by id."""
        origins, devices = dict(self.origins), dict(self.devices)
        index, points, start = [], [self.points], len(self.points)
        for take in takes:
            if take.id.encode() in origins:
                continue
            origins[take.id.encode()] = rows.origin_of(take)
            if take.signature.device:
                devices.update([rows.device_row(take.signature.device)])
            index.append(rows.take_row(take, start))
            points.append(rows.point_rows(take.signature))
            start += len(take.signature)
        return Bundle(
            rows.join(layout.TAKES, [self.index, np.array(index, layout.TAKES)]),
            rows.join(layout.POINTS, points),
            origins,
            devices,
            tuple({event.id: event for event in (*events, *self.events)}.values()),
        )

    def only(self, kept: Bools, events: Iterable[Event]) -> "Bundle":
        """With nothing left of the other takes and events."""
        index = self.index[kept]
        points = rows.join(layout.POINTS, map(self._points_of, index))
        index["start"] = np.cumsum(index["count"]) - index["count"]
        origins = {id_: self.origins[id_] for id_ in index["id"].tolist()}
        devices = {id_: self.devices[id_] for id_ in index["device"].tolist() if id_}
        return Bundle(index, points, origins, devices, tuple(events))

    def _points_of(self, row: np.void) -> Rows:
        return self.points[row["start"] : row["start"] + row["count"]]


def read_events(file: hdf5.TableFile) -> tuple[Event, ...]:
    return rows.events_from(file.table("events", layout.EVENTS_HEAD))


def read_devices(file: hdf5.TableFile) -> dict[bytes, bytes]:
    return dict(file.table("devices", layout.DEVICES_HEAD).tolist())
