"""A matcher's thresholds and fitted numbers, as versioned plain data."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from sigcapture.matching.verdict import Decision
from sigcapture.model.errors import InputError, LimitError, cause_of
from sigcapture.model.limits import MAX_RECORDING_BYTES

_FORMAT = "sigcapture model"


@dataclass(frozen=True, slots=True)
class Model:
    matcher: str
    version: int
    """Of the matcher's method and of ``parameters``. A matcher takes its own version only."""
    accept: float
    """Scores from here up are accepted."""
    reject: float
    """Scores below this are rejected; those between the two are inconclusive."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    provenance: Mapping[str, Any] = field(default_factory=dict)
    """What it was fitted on, and how it did."""

    def __post_init__(self) -> None:
        if not -math.inf < self.reject <= self.accept < math.inf:
            raise InputError("a model's thresholds must be finite, and reject at most accept")

    def decide(self, score: float) -> Decision:
        if score >= self.accept:
            return Decision.ACCEPT
        return Decision.INCONCLUSIVE if score >= self.reject else Decision.REJECT


ModelSource: TypeAlias = Model | str | PathLike[str] | None
"""A model, the path of one, or None for the one that ships with the matcher."""


def load_model(path: str | PathLike[str]) -> Model:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_RECORDING_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {cause_of(error)}") from error
    if len(data) > MAX_RECORDING_BYTES:
        raise LimitError(f"{path}: past the limit of {MAX_RECORDING_BYTES:,} bytes")
    return _decode(data, str(path))


def shipped_model(matcher: str) -> Model:
    resource = files("sigcapture.resources") / "models" / f"{matcher}.json"
    if not resource.is_file():
        raise InputError(f"no model ships with the {matcher} matcher; give it one")
    return _decode(resource.read_bytes(), resource.name)


def save_model(model: Model, path: str | PathLike[str]) -> None:
    # It loads h5py, which a verdict does not need.
    from sigcapture.storage.outputs import write_output

    text = json.dumps({"format": _FORMAT, **asdict(model)}, indent=1, allow_nan=False)
    write_output(Path(path), f"{text}\n".encode())


def _decode(data: bytes, name: str) -> Model:
    try:
        match json.loads(data):
            case {
                "format": kind,
                "matcher": str(matcher),
                "version": int(version),
                "accept": int(accept) | float(accept),
                "reject": int(reject) | float(reject),
                "parameters": dict(parameters),
                "provenance": dict(provenance),
            } if kind == _FORMAT:
                return Model(matcher, version, accept, reject, parameters, provenance)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: not a sigcapture model, which is a JSON file") from error
    raise InputError(f"{name}: not a sigcapture model, or some of it is missing")
