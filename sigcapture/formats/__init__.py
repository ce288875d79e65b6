"""Bytes to signatures, one module a format. Knows no study."""

from os import PathLike
from pathlib import Path

from sigcapture.formats import svc2004
from sigcapture.model.signature import Signature


def read(path: str | PathLike[str]) -> Signature:
    """The signature in a file."""
    return svc2004.decode(Path(path).read_bytes(), Path(path).name).signature
