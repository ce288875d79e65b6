"""Synthetic forgeries for fitting, where nobody has forged a signer."""

from collections.abc import Iterable
from contextlib import suppress

from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature
from sigcapture.model.take import samples_digest
from sigcapture.synthesis.duplicates import Distortion, duplicate


def seed_of(signature: Signature) -> int:
    """So that what is made from a signature does not depend on what was made before it."""
    return int.from_bytes(samples_digest(signature)[:8])


def stand_in_forgeries(genuine: Iterable[Signature]) -> list[Signature]:
    """One from each signature that can be decomposed. Never test one against its own source."""
    forgeries = []
    for signature in genuine:
        with suppress(InputError):
            forgeries.append(duplicate(signature, Distortion.FORGERY_LIKE, seed_of(signature)))
    return forgeries
