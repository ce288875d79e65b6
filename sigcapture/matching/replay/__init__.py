"""Telling a recording that is played again from a signature that is written again.

No hand repeats itself closely. So the signature is laid over the imprint of an earlier one, by its
time and by its length, and is a replay if almost nothing is left over either way.
"""

from typing import NamedTuple

import numpy as np

from sigcapture.matching.finding import Found, Pairing, Search
from sigcapture.matching.replay import by_length, by_time
from sigcapture.matching.replay.path import IMPRINT_SHAPE, POINTS, Likeness, Path
from sigcapture.model.arrays import Floats32
from sigcapture.model.signature import Signature

__all__ = ["IMPRINT_SHAPE", "imprint", "imprints_of", "is_replay", "nearest"]

# Each point of an imprint, but standing still once any ending that may be left off begins.
_WITHOUT_ENDING = np.arange(POINTS).clip(max=POINTS * 3 // 4)
# An imprint that is mostly of a pen at rest would fit the signer's next recording too.
_MOST_ADDED = 1.3


class Nearest(NamedTuple):
    by_time: list[Likeness]
    by_length: list[Likeness]

    @property
    def is_replay(self) -> bool:
        timed = map(by_time.is_copy, self.by_time)
        return any(timed) or any(map(by_length.is_copy, self.by_length))


def imprint(signature: Signature | Found) -> Floats32:
    """All that is needed to know this signature again."""
    found = signature if isinstance(signature, Found) else Search(signature).alone
    return Path(found.signature).imprint()


def imprints_of(found: Found) -> list[Floats32]:
    """Also of the whole recording: in an altered copy, something else may be set aside."""
    if found.set_aside and found.recording.duration < _MOST_ADDED * found.signature.duration:
        return [imprint(found), Path(found.recording).imprint()]
    return [imprint(found)]


def is_replay(signature: Signature | Pairing, imprints: Floats32, references: int = 0) -> bool:
    """Give it the verifier's pairing, so that it sees through all that the verifier forgave."""
    return nearest(signature, imprints, references).is_replay


def nearest(signature: Signature | Pairing, imprints: Floats32, references: int = 0) -> Nearest:
    """How like it the few nearest of ``imprints`` are. So many, at their start, are references."""
    pairing = signature if isinstance(signature, Pairing) else Pairing(Search(signature).alone, ())
    found = pairing.questioned
    path = Path(found.signature)
    timed = by_time.nearest(path, imprints, references)
    if found.set_aside:
        # An imprint may be of a whole recording, with its taps and rests.
        timed += by_time.nearest(Path(found.recording), imprints, references)
    bent = by_length.nearest(path, imprints, references)
    if pairing.lacks_ending:
        bent += by_length.nearest(path, imprints[..., _WITHOUT_ENDING], references)
    return Nearest(timed, bent)
