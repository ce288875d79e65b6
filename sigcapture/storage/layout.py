"""The tables of format 1. docs/storage.md describes them for people with other tools."""

import h5py
import numpy as np

FORMAT_VERSION = 1

ABOUT = (
    "Handwritten signatures, written by sigcapture. Row i of 'takes' is one signature, and its "
    "samples are points[start : start + count]. Each table explains its columns in an attribute."
)


def text(length: int) -> np.dtype[np.bytes_]:
    """Fixed-length, since HDF5 keeps variable-length strings in a heap that has no checksum."""
    dtype: np.dtype[np.bytes_] = h5py.string_dtype("utf-8", max(length, 1))
    return dtype


POINTS = np.dtype(
    [
        ("t", "<f8"),
        ("x", "<f8"),
        ("y", "<f8"),
        ("contact", "u1"),
        ("stroke", "<i4"),
        ("pressure", "<f4"),
        ("tilt_x", "<f4"),
        ("tilt_y", "<f4"),
        ("rotation", "<f4"),
        ("height", "<f4"),
        ("raw_t", "<f8"),
        ("raw_x", "<f8"),
        ("raw_y", "<f8"),
        ("arrival", "<f4"),
    ]
)

TAKES = np.dtype(
    [
        ("id", text(24)),
        ("owner", text(11)),
        ("author", text(11)),
        ("kind", text(8)),
        ("level", text(20)),
        ("visit", "<i4"),
        ("step", "<i4"),
        ("number", "<i4"),
        ("protocol", text(16)),
        ("station", text(16)),
        ("recorded_at", "<f8"),
        ("start", "<i8"),
        ("count", "<i8"),
        ("duration", "<f4"),
        ("strokes", "<i4"),
        ("unit", text(6)),
        ("input", text(7)),
        ("device", text(16)),
        ("synthetic", "u1"),
    ]
)

FILES = np.dtype([("signer", text(11)), ("parts", "<i4")])
CHECKSUMS = np.dtype([("crc32", "<u4")])

# The other tables end in a column of JSON, as wide as its longest entry.
EVENTS_HEAD = [("id", text(16)), ("time", "<f8"), ("kind", text(16)), ("subject", text(24))]
DEVICES_HEAD = [("id", text(16))]
ORIGINS_HEAD = [("take", text(24))]

UNITS = {
    "points": (
        "t: s; x, y: the take's unit, y up; pressure: 0..1; tilt_x, tilt_y, rotation: degrees; "
        "height, raw_x, raw_y: the device's own; raw_t: the take's clock; arrival: s"
    ),
    "takes": "recorded_at: s since 1970 UTC; duration: s",
    "events": "time: s since 1970 UTC",
}

DESCRIPTIONS = {
    "points": (
        "One row a sample. NaN: not measured. stroke counts from 0 and is -1 in the air. "
        "t is repaired to rise strictly; raw_t, raw_x and raw_y are as the device gave them."
    ),
    "takes": (
        "One row a signature, as first labelled; 'events' may discard or relabel it. owner: whose "
        "signature it claims to be. author: who wrote it. device: an id in 'devices'."
    ),
    "origins": "For each take, the clock of raw_t and where the take came from, as JSON.",
    "devices": "The device profiles of the takes, with their calibration, as JSON.",
    "events": "What happened, in order of time. subject is a take's id, if it is about a take.",
    "checksums": "The CRC-32 of the bytes of each take's points, in the order of 'takes'.",
    "files": "How many files each signer has, so that a missing one is noticed.",
}
