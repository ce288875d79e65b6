"""What went into an export, counted as it is written."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sigcapture.formats.table import FORMATS
from sigcapture.model.device import Device, Input, Unit
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind, Take

_NAMES = {
    "hover": "the pen's path in the air",
    "unit": "the unit of position",
    "input": "pen, finger or mouse",
    "synthetic": "the mark of a synthetic signature",
}


class Place(NamedTuple):
    writer: str
    """By the release's id."""
    visit: int
    kind: Kind
    input: Input


@dataclass
class Contents:
    signers: set[str] = field(default_factory=set)
    kinds: Counter[str] = field(default_factory=Counter)
    levels: Counter[str] = field(default_factory=Counter)
    visits: Counter[int] = field(default_factory=Counter)
    features: Counter[str] = field(default_factory=Counter)
    setups: dict[tuple[Device | None, Input, Unit], list[float]] = field(default_factory=dict)
    """The sampling rate of each signature; NaN without times."""
    protocols: dict[str, list[Place]] = field(default_factory=dict)
    """By version, where in it each signature was made."""
    last_day: int | None = None
    evenly_timed: int = 0
    """Signatures whose times were not measured, but worked out from a sampling rate."""

    def add(self, take: Take) -> None:
        signature = take.signature
        self.signers.add(take.owner)
        self.kinds[take.kind] += 1
        if take.kind == Kind.FORGERY:
            self.levels[take.level or "not recorded"] += 1
        elif take.kind == Kind.GENUINE:
            self.visits[take.visit] += 1
        self.features.update(features_of(signature))
        self.evenly_timed += signature.t is not None and signature.raw.t is None
        rate = signature.rate or math.nan
        self.setups.setdefault((signature.device, signature.input, signature.unit), []).append(rate)
        if take.protocol:
            place = Place(take.author or take.owner, take.visit, take.kind, signature.input)
            self.protocols.setdefault(take.protocol, []).append(place)
        if (day := take.provenance.get("day")) is not None:
            self.last_day = max(day, self.last_day or 0)

    def not_carried(self, format_: str) -> list[str]:
        return [each for each in self.features if each not in (FORMATS[format_].carries or ())]


def features_of(signature: Signature) -> list[str]:
    """In the words of the format table."""
    has = {
        "time": signature.t is not None,
        "hover": _has_a_path_in_the_air(signature),
        "pressure": signature.pressure is not None,
        "tilt": signature.tilt_x is not None,
        "rotation": signature.rotation is not None,
        "height": signature.height is not None,
        "unit": signature.unit != Unit.DEVICE,
        "input": signature.input != Input.UNKNOWN,
        "synthetic": signature.synthetic,
    }
    return [name for name, is_there in has.items() if is_there]


def _has_a_path_in_the_air(signature: Signature) -> bool:
    """Three places in one lift. A tablet without hover still reports the ends of a lift."""
    air = ~signature.contact
    moves = air[1:] & air[:-1] & ((np.diff(signature.x) != 0) | (np.diff(signature.y) != 0))
    # Slow hover repeats a position, so the two moves need only share a lift.
    lifts = np.cumsum(signature.contact)[1:][moves]
    return bool((np.diff(lifts) == 0).any())


def feature_name(feature: str) -> str:
    return _NAMES.get(feature, feature)
