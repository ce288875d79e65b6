"""Who and what may leave a study, and under which ids."""

import random
import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sigcapture.formats.recording import Label
from sigcapture.model.arrays import Rows
from sigcapture.model.device import Device
from sigcapture.model.event import SECONDS_A_DAY, EventKind
from sigcapture.model.signature import Signature
from sigcapture.model.signer import PRIVATE_COPY
from sigcapture.model.take import Kind, Take
from sigcapture.study.reader import Study
from sigcapture.study.selection import signers_in_order
from sigcapture.training.history import shareable


class Release:
    """Decided on the index alone, so that it can be shown before anything is written."""

    def __init__(
        self, study: Study, include_unshared: bool = False, include_practice: bool = False
    ) -> None:
        self.study = study
        self.is_private = include_unshared
        self.name = f"{PRIVATE_COPY if include_unshared else 'Release'} {secrets.token_hex(3)}"
        """The corpus's name in every table and listing, so that a private copy says what it is."""
        everything = study.index(with_discarded=True)
        index = everything[~study.is_discarded(everything)]
        self.discarded = len(everything) - len(index)
        is_unwanted = (index["kind"] == Kind.PRACTICE.encode()) & (not include_practice)
        self.practice = int(is_unwanted.sum())
        """How many takes were left out as such; likewise ``discarded`` and the two below."""
        index = index[~is_unwanted]
        agreed = [signer for signer in study.signers if signer.consent.shared]
        ids = [signer.id.encode() for signer in agreed]
        # A corpus's terms cover its forgers. Of one unknown among our own, we know no answer.
        imported = [signer.id.encode() for signer in agreed if signer.aliases]
        owner_agreed = np.isin(index["owner"], ids)
        is_covered = (index["author"] == b"") & np.isin(index["owner"], imported)
        is_shared = owner_agreed & (np.isin(index["author"], ids) | is_covered)
        is_shared &= ~np.isin(index["id"], _written_by_unshared(study))
        self.unshared = int((~is_shared).sum()) if include_unshared else 0
        """How many of its takes are by or of people who have not agreed to sharing."""
        self.index = index if include_unshared else index[is_shared]
        doubted = [take.encode() for dossier in study.dossiers.values() for take in dossier.doubts]
        self.doubted = int(np.isin(self.index["id"], doubted).sum())
        """How many of its takes await the operator's ruling on a doubt."""
        self.by_unshared_forgers = 0 if include_unshared else int((owner_agreed & ~is_shared).sum())
        self.of_unshared_signers = len(index) - len(self.index) - self.by_unshared_forgers
        refused = {signer.id for signer in study.signers if not signer.consent.shared}
        labels = {} if include_unshared else signers_in_order(study)
        self.left_out = [label for signer, label in labels.items() if signer in refused]
        """The labels of those who have not agreed. For the operator, and never for the release."""
        self.known_as = _fresh_ids(self.index)
        self._first_visits = _first_visits(everything)
        self._devices: dict[Device, Device] = {}

    def counts(self) -> dict[str, int]:
        kinds = Counter(self.index["kind"].tolist())
        return {
            "signers": len(set(self.index["owner"].tolist())),
            **{kind: kinds[kind.encode()] for kind in Kind},
        }

    def by_signer(self) -> Iterator[tuple[list[Label], Iterator[Take]]]:
        """Each signer's takes as they are to be published, with their labels ahead of them."""
        index = self.index
        fresh = np.array([int(self.known_as[owner.decode()]) for owner in index["owner"].tolist()])
        is_genuine = index["kind"] == Kind.GENUINE.encode()
        order = np.lexsort((index["number"], index["step"], index["visit"], ~is_genuine, fresh))
        for places in np.split(order, np.flatnonzero(np.diff(fresh[order])) + 1):
            rows = index[places]
            yield self._labels(rows), map(self._published, rows, range(1, len(rows) + 1))

    def label_of(self, take: Take) -> Label:
        author = "" if take.kind == Kind.GENUINE else take.author or ""
        facts = take.kind, take.visit, take.number, take.level, author
        return Label(self.name, take.owner, *facts, day=take.provenance.get("day"))

    def _labels(self, rows: Rows) -> list[Label]:
        writer = self.known_as[rows["owner"][0].decode()]
        return [
            Label(self.name, writer, Kind(kind.decode()), visit, number)
            for number, (kind, visit) in enumerate(rows[["kind", "visit"]].tolist(), 1)
        ]

    def _published(self, row: np.void, number: int) -> Take:
        """Built anew from what may be told, so that nothing else can slip through."""
        (take,) = self.study.load([row])
        day = take.provenance.get("day")
        if take.recorded_at is not None:
            first = self._first_visits[(take.author or take.owner).encode()]
            day = round((take.recorded_at - first) / SECONDS_A_DAY)
        return Take(
            self._impersonal(take.signature),
            self.known_as[take.owner],
            take.kind,
            self.known_as[take.author] if take.author else None,
            take.level,
            take.visit,
            take.step,
            number,
            take.protocol,
            provenance=shareable(take.provenance) | ({} if day is None else {"day": day}),
        )

    def _impersonal(self, signature: Signature) -> Signature:
        raw, device = signature.raw, signature.device
        if raw.t is not None:  # The device's clock may be the date.
            raw = replace(raw, t=raw.t - raw.t[:1])
        if device and device not in self._devices:
            # An operator names a profile freely, and the system may give a serial number.
            same = (made for known, made in self._devices.items() if known.name == device.name)
            name = f"Device {len(set(self._devices.values())) + 1}"
            self._devices[device] = next(same, Device(name, device.model, device.has_display))
        return replace(signature, raw=raw, device=device and self._devices[device])


def _written_by_unshared(study: Study) -> list[bytes]:
    """By the takes as they were stored, since a relabel can hide who held the pen."""
    unshared = {
        id_.encode()
        for signer in study.signers
        if not signer.consent.shared
        for id_ in study.identities.ids_of(signer.id)
    }
    return [
        take
        for dossier in study.dossiers.values()
        if any(dossier.events_of(EventKind.RELABELLED))
        for part in dossier.parts.values()
        for take, author in part.takes[["id", "author"]].tolist()
        if author in unshared
    ]


def _fresh_ids(index: Rows) -> dict[str, str]:
    """In random order, and those who only forged last, so that signers are numbered from 1."""
    owners = set(index["owner"].tolist())
    groups = [list(owners), list(set(index["author"].tolist()) - owners - {b""})]
    for group in groups:
        random.SystemRandom().shuffle(group)
    people = [person.decode() for group in groups for person in group]
    digits = max(len(str(len(people))), 3)
    return {person: str(number).zfill(digits) for number, person in enumerate(people, 1)}


def _first_visits(index: Rows) -> dict[bytes, float]:
    first: dict[bytes, float] = {}
    dated = index[~np.isnan(index["recorded_at"])]
    for owner, author, time in dated[["owner", "author", "recorded_at"]].tolist():
        first[author or owner] = min(time, first.get(author or owner, time))
    return first
