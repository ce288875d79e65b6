"""What one forger has put into one target so far. Every forgery and try is stored with it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self


@dataclass
class History:
    plays: dict[str, int] = field(default_factory=dict)
    """How often the target was played, by speed: ``{"1": 3, "0.5": 1}``."""
    practice_tries: int = 0
    practice_seconds: float = 0.0
    """From the target's appearing to the end of the last try, over all sittings."""
    feedback_from: list[str] = field(default_factory=list)
    """Matchers, or "shape"."""
    others_shown: list[str] = field(default_factory=list)
    """The ids of takes besides the reference that the forger could look at."""

    @classmethod
    def stored_in(cls, provenance: Mapping[str, Any]) -> Self:
        return cls(**{f.name: provenance[f.name] for f in fields(cls) if f.name in provenance})

    def as_provenance(self) -> dict[str, Any]:
        return asdict(self)

    def count_play(self, speed: float) -> None:
        # Replaced whole, since another thread may be saving it.
        self.plays = self.plays | {f"{speed:g}": self.plays.get(f"{speed:g}", 0) + 1}


def shareable(provenance: Mapping[str, Any]) -> dict[str, Any]:
    """How a forgery was made, without the ids that would tie a release to its study."""
    told = {"shown", "aid", "true_size", "similarity", "measure"}
    told |= {each.name for each in fields(History)} - {"others_shown"}
    return {key: value for key, value in provenance.items() if key in told}
