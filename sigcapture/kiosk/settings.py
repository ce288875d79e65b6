"""What the operator chooses."""

import json
from dataclasses import asdict, dataclass

from sigcapture.kiosk.levels import Level, at_level
from sigcapture.kiosk.standing import TRIES_BEFORE_STAFF
from sigcapture.matching.models import Model, shipped_model
from sigcapture.model.errors import InputError
from sigcapture.storage.rows import to_json

KEPT_DAYS = range(1, 3651)
MONTHLY_LIMITS = range(TRIES_BEFORE_STAFF, 101)


@dataclass(frozen=True, slots=True)
class Settings:
    level: Level = Level.STANDARD
    model: Model | None = None
    """One from ``sigcapture fit``, or None for the one that ships."""
    kept_days: int = 90
    """For the signatures of attempts. The trail's entries are kept for good."""
    monthly_limit: int = 15
    """Failures in 30 days that bar an id."""
    backup_folder: str = ""

    def __post_init__(self) -> None:
        for value, allowed, words in (
            (self.kept_days, KEPT_DAYS, "attempts are kept for {} to {} days"),
            (self.monthly_limit, MONTHLY_LIMITS, "the limit in 30 days is from {} to {} failures"),
        ):
            if value not in allowed:
                raise InputError(words.format(allowed[0], allowed[-1]))

    def model_in_force(self) -> Model:
        return at_level(self.model or shipped_model("default"), self.level)

    def encode(self) -> bytes:
        return to_json(asdict(self))

    @staticmethod
    def decode(data: bytes) -> "Settings":
        fields = json.loads(data)
        model = fields["model"] and Model(**fields["model"])
        return Settings(**fields | {"level": Level(fields["level"]), "model": model})
