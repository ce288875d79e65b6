"""Record, collect and verify handwritten signatures.

Public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sigcapture.evaluation.bench import evaluate as evaluate
    from sigcapture.formats import read as read
    from sigcapture.matching import enroll as enroll
    from sigcapture.matching import verify as verify
    from sigcapture.model.errors import SigcaptureError as SigcaptureError
    from sigcapture.model.signature import Signature as Signature

__version__ = "0.1.0"

_HOMES = {
    "SigcaptureError": "model.errors",
    "Signature": "model.signature",
    "enroll": "matching",
    "evaluate": "evaluation.bench",
    "read": "formats",
    "verify": "matching",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name == "matching":
        return import_module("sigcapture.matching")
    if name in _HOMES:
        return getattr(import_module(f"sigcapture.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'sigcapture' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "matching"]
