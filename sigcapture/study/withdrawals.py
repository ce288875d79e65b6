"""What a study keeps of people who have withdrawn: only enough to keep them out."""

import hashlib
from collections.abc import Iterable, Sequence

import numpy as np

from sigcapture.model.event import Event
from sigcapture.model.signature import Signature
from sigcapture.model.signer import Alias
from sigcapture.model.take import samples_digest

_POINTS, _LEVELS = 16, 15
_FEWEST_SAMPLES = 2 * _POINTS


class Withdrawals:
    def __init__(self, salt: str, events: Sequence[Event]) -> None:
        self._salt = salt.encode()
        self.events = events
        self.aliases = {Alias(*alias) for event in events for alias in event.data["aliases"]}
        self.own_fingerprints = {each for event in events for each in event.data["own"]}
        """Of signatures that were genuinely theirs: whoever has one of these is that person."""
        self.fingerprints = self.own_fingerprints.union(*(e.data["others"] for e in events))

    def covers(self, signature: Signature) -> bool:
        return bool(self.fingerprints) and self.fingerprint(signature) in self.fingerprints

    def covers_writer(self, alias: Alias, genuine: Sequence[Signature]) -> bool:
        """Whether a corpus's writer has withdrawn, under this name or another."""
        return alias in self.aliases or self.has_own(genuine)

    def has_own(self, genuine: Iterable[Signature]) -> bool:
        """Whether whoever signed these has withdrawn."""
        prints = map(self.fingerprint, genuine if self.own_fingerprints else ())
        return not self.own_fingerprints.isdisjoint(prints)

    def fingerprint(self, signature: Signature) -> str:
        """A salted hash of a coarse outline, so that it usually survives another file format."""
        ink = np.stack([signature.x, signature.y])[:, signature.contact]
        if (count := ink.shape[1]) < _FEWEST_SAMPLES or not np.ptp(ink, axis=1).all():
            # Dots and lines have too little outline to tell one person's from another's.
            outline = samples_digest(signature)
        else:
            ink = (ink - ink.min(axis=1, keepdims=True)) / np.ptp(ink, axis=1, keepdims=True)
            chosen = ink[:, np.arange(_POINTS) * (count - 1) // (_POINTS - 1)]
            outline = count.to_bytes(4) + np.rint(chosen * _LEVELS).astype(np.uint8).tobytes()
        return hashlib.blake2b(outline, key=self._salt, digest_size=8).hexdigest()
