"""What a study holds, in numbers."""

from collections import Counter
from dataclasses import dataclass

from sigcapture.model.take import Kind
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
    damaged: list[str]


def summarise(study: Study) -> StudySummary:
    everything = study.index(with_discarded=True)
    index = everything[~study.is_discarded(everything)]
    kinds = _tally(index["kind"].tolist())
    devices: Counter[str] = Counter()
    for device, count in Counter(index["device"].tolist()).items():
        devices[study.devices[device].name if device else "unknown"] += count
    return StudySummary(
        signers=len(study.signers),
        genuine=kinds.get(Kind.GENUINE, 0),
        forgeries=kinds.get(Kind.FORGERY, 0),
        practice=kinds.get(Kind.PRACTICE, 0),
        discarded=len(everything) - len(index),
        synthetic=int(index["synthetic"].sum()),
        corpora=dict(Counter(alias.corpus for signer in study.signers for alias in signer.aliases)),
        levels=_tally(index["level"][index["kind"] == Kind.FORGERY.encode()].tolist()),
        devices=dict(devices),
        inputs=_tally(index["input"].tolist()),
        damaged=[str(error) for error in study.damage],
    )


def _tally(values: list[bytes]) -> dict[str, int]:
    return {value.decode() or "unknown": count for value, count in Counter(values).most_common()}
