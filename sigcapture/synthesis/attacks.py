"""The ways in which software can forge a signature, by name."""

from collections.abc import Iterable
from contextlib import suppress

from sigcapture.model.errors import InputError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Level, samples_digest

ATTACKS = (Level.REGAINED.value, "forgery-like", "distorted")
"""The first needs only a picture. The others are duplicates, and need the recording itself."""


def forged(signature: Signature, attack: str) -> Signature:
    """Seeded by the signature, so that it does not depend on what was forged before it."""
    # Here, since most evaluations and fits forge nothing, and these load scipy and numba.
    from sigcapture.synthesis.duplicates import duplicate
    from sigcapture.synthesis.picture import picture_of
    from sigcapture.synthesis.regained import regain

    seed = int.from_bytes(samples_digest(signature)[:8])
    if attack == Level.REGAINED:
        return regain(picture_of(signature), seed)
    return duplicate(signature, attack, seed)


def stand_in_forgeries(genuine: Iterable[Signature]) -> list[Signature]:
    """For fitting, where nobody has forged a signer. Never test one against its own source."""
    forgeries = []
    for signature in genuine:
        with suppress(InputError):
            forgeries.append(forged(signature, "forgery-like"))
    return forgeries
