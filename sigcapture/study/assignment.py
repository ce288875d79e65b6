"""Who forges whom. A target is chosen when a forger reaches the step, from who is there."""

import hashlib
from collections import Counter
from dataclasses import dataclass

from sigcapture.model.event import EventKind
from sigcapture.model.take import Level
from sigcapture.study.dossier import Dossier
from sigcapture.study.exposure import seen_by
from sigcapture.study.protocols import protocol_versions
from sigcapture.study.reader import Study
from sigcapture.training.levels import rank, shows_shape


@dataclass(frozen=True)
class Pairing:
    forger: str
    target: str
    level: Level


def pairings(study: Study) -> set[Pairing]:
    """Those between people who are both still in the study."""
    return {
        Pairing(forger.id, target.id, Level(event.data["level"]))
        for forger in study.dossiers.values()
        for event in forger.events_of(EventKind.ASSIGNED)
        if (target := study.find(event.subject)) and target is not forger
    }


def can_be_forged(dossier: Dossier, level: Level) -> bool:
    signer = dossier.signer
    if not signer.consent.shown_to_forgers or (
        level == Level.BLIND and "name" not in signer.details
    ):
        return False
    # A doubted take is never shown.
    doubted = dossier.doubts.keys() if shows_shape(level) else set()
    return bool(dossier.sound_genuine - doubted)


def choose_target(study: Study, forger: str, level: Level, seed: int) -> str | None:
    """Whoever has the fewest forgers at this level, or None if there is nobody to forge yet."""
    made = pairings(study)
    as_target = Counter(pairing.target for pairing in made if pairing.level == level)
    as_forger = Counter(pairing.forger for pairing in made if pairing.level == level)
    mine = [pairing for pairing in made if pairing.forger == forger]
    met = {pairing.target for pairing in mine}
    # What a forger has been shown cannot be taken back for a lower level.
    spent = {p.target for p in mine if rank(p.level) >= rank(level)} | {forger}
    spent |= {target for target, seen in seen_by(study, forger).items() if rank(seen) > rank(level)}

    def preference(target: str) -> tuple[int, bool, int, bytes]:
        lot = hashlib.sha256(f"{seed} {level} {forger} {target}".encode()).digest()
        # Those who have yet to forge go first, or the last of them would be left with themselves.
        return as_target[target], target in met, as_forger[target], lot

    people = study.dossiers.values()
    candidates = [d.id for d in people if d.id not in spent and can_be_forged(d, level)]
    if shows_shape(level):
        candidates = [each for each in candidates if not _awaits_a_second_take(study, each)]
    return min(candidates, key=preference, default=None)


def _awaits_a_second_take(study: Study, signer: str) -> bool:
    """Nothing can judge a person's only take, so it is not shown while its visit asks for more."""
    dossier = study.dossier(signer)
    if len(dossier.sound_genuine) > 1:
        return False
    (take,) = (row for row in dossier.genuine if row["id"].decode() in dossier.sound_genuine)
    protocol = protocol_versions(study).get(take["protocol"].decode())
    visits = protocol.visits[take["visit"] - 1 : take["visit"]] if protocol else ()
    return sum(step.count for v in visits for step in v.steps if step.kind == "genuine") > 1
