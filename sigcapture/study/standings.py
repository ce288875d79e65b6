"""How forgers have fared: each one's learning curve at a target, and their ranking."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from sigcapture.model.take import Kind
from sigcapture.study.reader import Study


class Scored(NamedTuple):
    """A practice try or a forgery."""

    kind: Kind
    similarity: int
    measure: str
    """A matcher, or "shape". Similarities by different measures cannot be compared."""


class Standing(NamedTuple):
    forger: str
    similarity: float
    """Their best at each target, averaged."""
    targets: int
    attempts: int


class Standings:
    """Keep one for a study: each take is read from its file once only."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._read: dict[bytes, tuple[int, str] | None] = {}
        self._curves: dict[tuple[str, str], list[Scored]] = {}
        self.update()

    def update(self) -> None:
        curves, read = defaultdict(list), {}
        for target in self.study.dossiers.values():
            takes = target.takes
            by_others = takes[(takes["author"] != b"") & (takes["author"] != takes["owner"])]
            for row in by_others[by_others["recorded_at"].argsort(kind="stable")]:
                if (id_ := bytes(row["id"])).decode() in target.discarded:
                    continue
                if id_ in self._read:
                    read[id_] = self._read[id_]
                else:
                    facts = self.study.load([row])[0].provenance
                    is_scored = "similarity" in facts
                    read[id_] = (facts["similarity"], facts["measure"]) if is_scored else None
                if score := read[id_]:
                    scored = Scored(Kind(row["kind"].decode()), *score)
                    curves[row["author"].decode(), target.id].append(scored)
        self._read, self._curves = read, dict(curves)

    def curve(self, forger: str, target: str) -> list[Scored]:
        """Oldest first."""
        return self._curves.get((forger, target), [])

    def main_target(self, forger: str) -> str | None:
        """The one at whom they have made the most attempts."""
        counts = {target: len(c) for (who, target), c in self._curves.items() if who == forger}
        return max(counts, key=counts.__getitem__, default=None)

    def ranking(self, measure: str) -> list[Standing]:
        """The best first."""
        by_forger = defaultdict(list)
        for (forger, _), curve in self._curves.items():
            if figures := [one.similarity for one in curve if one.measure == measure]:
                by_forger[forger].append(figures)
        standings = (
            Standing(forger, fmean(map(max, curves)), len(curves), sum(map(len, curves)))
            for forger, curves in by_forger.items()
        )
        return sorted(standings, key=lambda one: (-one.similarity, one.attempts, one.forger))
