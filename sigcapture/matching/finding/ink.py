"""The samples of a recording that touch the paper, and their geometry."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sigcapture.kinematics.trace import check_timed
from sigcapture.model.arrays import Bools, Floats, Ints, Points
from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature

# Strokes under this share of the largest one do not count towards the signature's size.
_MINOR_STROKE = 0.15


@dataclass(frozen=True, eq=False)
class Ink:
    """A step leads from one sample to the next, so there is one fewer of them."""

    rows: Ints
    """Where each sample stands in the recording."""
    t: Floats
    place: Points
    lifts: Bools
    """For each step, that the pen leaves the paper."""

    @classmethod
    def of(cls, recording: Signature) -> "Ink":
        if not len(rows := np.flatnonzero(recording.contact)):
            raise InputError("the signature has no ink")
        place = recording.x[rows] + 1j * recording.y[rows]
        return cls(rows, check_timed(recording)[rows], place, np.diff(recording.stroke[rows]) != 0)

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, kept: Bools) -> "Ink":
        lifts = np.diff(self.stroke[kept]) != 0
        return Ink(self.rows[kept], self.t[kept], self.place[kept], lifts)

    @cached_property
    def stroke(self) -> Ints:
        return np.append(0, np.cumsum(self.lifts))

    @cached_property
    def firsts(self) -> Ints:
        """Each stroke's first sample."""
        return np.append(0, np.flatnonzero(self.lifts) + 1)

    @cached_property
    def lasts(self) -> Ints:
        return np.append(self.firsts[1:] - 1, len(self) - 1)

    @cached_property
    def seconds(self) -> Floats:
        """Of each step."""
        return self.t[1:] - self.t[:-1]

    @cached_property
    def lengths(self) -> Floats:
        """Of each step."""
        return np.abs(self.place[1:] - self.place[:-1])

    @cached_property
    def period(self) -> float:
        """Seconds from one report of the tablet to the next."""
        written = np.sort(self.seconds[~self.lifts])
        return float(written[len(written) // 2]) if len(written) else 0.01

    @cached_property
    def boxes(self) -> tuple[Floats, Floats]:
        """Each stroke's least x and y, and its greatest."""
        points = self.place.view(np.float64).reshape(-1, 2)
        return np.minimum.reduceat(points, self.firsts), np.maximum.reduceat(points, self.firsts)

    @cached_property
    def extents(self) -> Floats:
        """The diagonal of each stroke's box."""
        low, high = self.boxes
        extents: Floats = np.hypot(*(high - low).T)
        return extents

    @cached_property
    def box(self) -> tuple[Floats, Floats]:
        """Around the larger strokes, so that no dot stretches it."""
        (low, high), major = self.boxes, self.extents >= _MINOR_STROKE * self.extents.max()
        return low[major].min(axis=0), high[major].max(axis=0)

    @cached_property
    def size(self) -> float:
        """The diagonal of ``box``."""
        low, high = self.box
        return float(np.hypot(*(high - low))) or 1.0

    def normalised(self, counted: Bools) -> tuple[Points, Floats]:
        """Each sample's place, and the share of the path before it, by the ``counted`` steps.

        Places are in radii of that ink, from its centre.
        """
        weights = self.lengths * counted + 1e-12 * self.size
        written = np.append(0, np.cumsum(weights))
        place = self.place - self.place[1:] @ weights / written[-1]
        radius = np.sqrt(np.square(np.abs(place[1:])) @ weights / written[-1])
        return place / (radius or 1), written / written[-1]
