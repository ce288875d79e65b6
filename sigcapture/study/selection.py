"""Choosing and ordering takes, on the index alone, so that it is quick for any study."""

import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from sigcapture.model.arrays import Ints, Rows
from sigcapture.model.take import Kind, Level
from sigcapture.study.reader import Study


class Order(StrEnum):
    SIGNER = "signer"
    NEWEST = "newest"
    LONGEST = "longest"
    SHORTEST = "shortest"
    MOST_STROKES = "most-strokes"


@dataclass(frozen=True)
class Selection:
    """None means any."""

    signer: str | None = None
    kind: Kind | None = None
    level: Level | None = None
    visit: int | None = None
    device: str | None = None
    """A profile's name."""
    discarded: bool = False
    order: Order = Order.SIGNER


def select(study: Study, selection: Selection) -> Rows:
    index = study.index(with_discarded=True)
    kept = study.is_discarded(index) == selection.discarded
    wanted = {"owner": selection.signer, "kind": selection.kind, "level": selection.level}
    for name, value in wanted.items():
        if value is not None:
            kept &= index[name] == value.encode()
    if selection.visit is not None:
        kept &= index["visit"] == selection.visit
    if selection.device is not None:
        ids = [id_ for id_, device in study.devices.items() if device.name == selection.device]
        kept &= np.isin(index["device"], ids)
    order = _ordering(study, index, selection.order)
    return np.asarray(index.take(order[kept[order]]))


def signers_in_order(study: Study) -> dict[str, str]:
    """Label by id, with U2 before U10."""

    def natural(item: tuple[str, str]) -> str:
        id_, label = item
        return label if label == id_ else re.sub(r"\d+", lambda digits: digits[0].zfill(9), label)

    return dict(sorted(((signer.id, signer.label) for signer in study.signers), key=natural))


def _ordering(study: Study, index: Rows, order: Order) -> Ints:
    if order == Order.SIGNER:
        ranks = {signer.encode(): rank for rank, signer in enumerate(signers_in_order(study))}
        owner = np.array([ranks.get(signer, -1) for signer in index["owner"].tolist()])
        is_genuine = index["kind"] == Kind.GENUINE.encode()
        return np.lexsort((index["number"], index["step"], index["visit"], ~is_genuine, owner))
    name, sign = {
        Order.NEWEST: ("recorded_at", -1),
        Order.LONGEST: ("duration", -1),
        Order.SHORTEST: ("duration", 1),
        Order.MOST_STROKES: ("strokes", -1),
    }[order]
    return np.argsort(sign * index[name], kind="stable")
