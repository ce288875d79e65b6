"""What a study holds, in numbers."""

import math
import statistics
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from sigcapture.model.arrays import Rows
from sigcapture.model.event import SECONDS_A_DAY, EventKind
from sigcapture.model.signer import DEMOGRAPHICS
from sigcapture.model.take import Kind
from sigcapture.study.protocols import current_protocol
from sigcapture.study.reader import Study


@dataclass(frozen=True)
class StudySummary:
    signers: int
    genuine: int
    forgeries: int
    practice: int
    discarded: int
    synthetic: int
    corpora: dict[str, int]
    """Signers, by the corpus that they were imported from."""
    levels: dict[str, int]
    devices: dict[str, int]
    inputs: dict[str, int]
    visits: dict[str, int]
    """Signers who have signed at each visit."""
    gaps_days: dict[str, float]
    """The least, median and most time between a signer's visits."""
    overrides: int
    """Visits begun before their gap had passed."""
    demographics: dict[str, dict[str, int]]
    withdrawn: int
    damaged: list[str]


def summarise(study: Study) -> StudySummary:
    everything = study.index(with_discarded=True)
    index = everything[~study.is_discarded(everything)]
    kinds = _tally(index["kind"].tolist())
    devices: Counter[str] = Counter()
    for device, count in Counter(index["device"].tolist()).items():
        devices[study.devices[device].name if device else "unknown"] += count
    spans = _visit_spans(index)
    begun = [e for d in study.dossiers.values() for e in d.events_of(EventKind.VISIT_BEGUN)]
    return StudySummary(
        signers=len(study.signers),
        genuine=kinds.get(Kind.GENUINE, 0),
        forgeries=kinds.get(Kind.FORGERY, 0),
        practice=kinds.get(Kind.PRACTICE, 0),
        discarded=len(everything) - len(index),
        synthetic=int(index["synthetic"].sum()),
        corpora=dict(
            Counter(signer.aliases[0].corpus for signer in study.signers if signer.aliases)
        ),
        levels=_tally(index["level"][index["kind"] == Kind.FORGERY.encode()].tolist()),
        devices=dict(devices),
        inputs=_tally(index["input"].tolist()),
        visits={f"visit {n}": count for n, count in sorted(Counter(v for _, v in spans).items())},
        gaps_days=_spread(gaps_between_visits(index).values()),
        overrides=sum("override" in event.data for event in begun),
        demographics=_demographics(study),
        withdrawn=len({study.identities.person(id_) for id_ in study.identities.withdrawn}),
        damaged=[str(error) for error in study.damage],
    )


def gaps_between_visits(index: Rows) -> dict[tuple[str, int], float]:
    """By signer and visit, the days since they last signed in the visit before."""
    spans, days = _visit_spans(index), {}
    for (owner, visit), times in spans.items():
        before = spans.get((owner, visit - 1), ())
        if times and before:
            # A redone take, or one under a joined id, may be later than the visit after its own.
            ended = max((when for when in before if when <= min(times)), default=min(times))
            days[owner.decode(), visit] = (min(times) - ended) / SECONDS_A_DAY
    return days


def _visit_spans(index: Rows) -> dict[tuple[bytes, int], list[float]]:
    """When each signer signed at each visit. Empty where a corpus does not say."""
    genuine = index[(index["kind"] == Kind.GENUINE.encode()) & (index["visit"] > 0)]
    spans: dict[tuple[bytes, int], list[float]] = {}
    for owner, visit, when in genuine[["owner", "visit", "recorded_at"]].tolist():
        spans.setdefault((owner, visit), []).extend([] if math.isnan(when) else [when])
    return spans


def _spread(days: Collection[float]) -> dict[str, float]:
    if not days:
        return {}
    gaps = {"least": min(days), "median": statistics.median(days), "most": max(days)}
    return {name: round(gap, 1) for name, gap in gaps.items()}


def _demographics(study: Study) -> dict[str, dict[str, int]]:
    """Only details with set choices: free text could identify someone."""
    protocol = current_protocol(study)
    added = [detail.name for detail in protocol.details if detail.choices] if protocol else []
    details = [signer.details for signer in study.signers]
    counts = {
        name: dict(Counter(each[name] for each in details if name in each).most_common())
        for name in (*DEMOGRAPHICS, *added)
    }
    return {name: count for name, count in counts.items() if count}


def _tally(values: list[bytes]) -> dict[str, int]:
    return {value.decode() or "unknown": count for value, count in Counter(values).most_common()}
