"""Bringing signatures into a study, with no duplicates and no two people under one label."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sigcapture.exchange.importing.holders import Holders
from sigcapture.exchange.importing.incoming import Arrival, Incoming
from sigcapture.exchange.importing.labelling import spelt, storable
from sigcapture.exchange.importing.stand_ins import retire_stand_ins, stand_in_label
from sigcapture.model.errors import DamagedFileError
from sigcapture.model.event import EventKind
from sigcapture.model.signer import Alias, signer_id_from
from sigcapture.model.take import Kind, Take, samples_digest, take_id
from sigcapture.study.consent import confirm_imported
from sigcapture.study.writer import StudyWriter, added_event

# What is held between saves, counting each signature as a hundred samples more than it has.
_BATCH_SAMPLES, _OVERHEAD = 100_000, 100
_AS_FIRST_READ = (
    "what was already there stays as it was first read, whatever its units or its way up are "
    "said to be now; to change those, import into a new study"
)


@dataclass
class ImportResult:
    new_signers: int = 0
    added: int = 0
    already_there: int = 0
    withdrawn: int = 0
    """Signatures of people who have withdrawn from this study, or by them."""


def import_into(study: StudyWriter, incoming: Incoming) -> ImportResult:
    """Takes the good files; the bad are in ``incoming.findings``. A second run adds nothing."""
    for error in study.damage:
        # The signer in that file would be added a second time.
        raise DamagedFileError(f"nothing imported, since {error}")
    importer = _Importer(study, incoming.findings.problems)
    with study.in_bulk():
        for arrivals in _by_writer(incoming):
            importer.add(arrivals)
        retire_stand_ins(study, importer.named)
        if incoming.request.shareable:
            signers = [study.dossier(id_).signer for id_ in importer.touched]
            # Someone who has answered for themselves here keeps their answer.
            vouched = [signer.id for signer in signers if not signer.consent.text_version]
            confirm_imported(study, vouched, shared=True)
    said = incoming.request.options
    is_converted = said.rate or said.time_unit or said.flip_y or said.per_mm or said.pressure_max
    if importer.result.already_there and is_converted:
        incoming.findings.notices.add(study.path, [_AS_FIRST_READ])
    return importer.result


def _by_writer(incoming: Incoming) -> Iterator[list[Arrival]]:
    """As many of one writer's at a time as memory allows, since each save rewrites a file."""
    waiting: dict[Alias, list[Arrival]] = {}
    held = 0
    for arrival in incoming:
        if held > _BATCH_SAMPLES * (4 if arrival.alias in waiting else 1):
            yield from waiting.values()
            waiting, held = {}, 0
        waiting.setdefault(arrival.alias, []).append(arrival)
        held += len(arrival.signature) + _OVERHEAD
    yield from waiting.values()


class _Importer:
    def __init__(self, study: StudyWriter, problems: list[str]) -> None:
        self.result = ImportResult()
        self.touched: set[str] = set()
        self._study, self._problems = study, problems
        self._holders = Holders(study)
        self.named: dict[str, str] = {}
        """For each stand-in whose recording has now come with a writer, that writer."""
        self._ids: dict[Alias, str] = {}
        self._namesakes: dict[str, list[str]] = {}
        self._places: dict[str, set[str]] = {}
        self._strangers: set[Alias] = set()
        self._withdrawn = set(map(_respelt, study.withdrawals.aliases))
        self._released = {
            Alias(event.data["name"].partition(" (")[0], theirs): ours
            for event in study.events_of(EventKind.RELEASED)
            for ours, theirs in event.data["known_as"].items()
        }
        for signer in study.signers:
            for alias in signer.aliases:
                self._remember(_respelt(alias), signer.id)

    def add(self, arrivals: list[Arrival]) -> None:
        alias = arrivals[0].alias
        genuine = [each.signature for each in arrivals if each.label.kind == Kind.GENUINE]
        if self._study.withdrawals.covers_writer(alias, genuine):
            self._withdrawn.add(alias)
        kept = [each for each in arrivals if not self._is_withdrawn(each)]
        self.result.withdrawn += len(arrivals) - len(kept)
        foreign = [each for each in kept if not self._as_released(each)]
        self.result.already_there += len(kept) - len(foreign)
        if foreign:
            self._save(alias, foreign)

    def _as_released(self, arrival: Arrival) -> set[str]:
        """Its owner and its author, if it is back from one of this study's own releases."""
        if (label := arrival.as_found) is None:
            return set()
        aliases = (Alias(label.corpus, each) for each in (label.writer, label.author))
        return {self._released[alias] for alias in aliases if alias in self._released}

    def _is_withdrawn(self, arrival: Arrival) -> bool:
        people = {arrival.alias, Alias(arrival.label.corpus, arrival.label.author)}
        return bool(
            people & self._withdrawn
            or self._as_released(arrival) & self._study.identities.withdrawn
            or self._study.withdrawals.covers(arrival.signature)
        )

    def _save(self, alias: Alias, arrivals: list[Arrival]) -> None:
        digests = [samples_digest(each.signature) for each in arrivals]
        owner = self._ids.get(alias) or self._under_another_corpus(alias, digests)
        if not (pairs := self._nobody_elses(owner, list(zip(arrivals, digests, strict=True)))):
            return
        if is_new := owner is None:
            owner = self._new_id(alias, digests[0])
            self._places[owner] = set()
        self._ids[alias] = owner
        accepted = self._sift(owner, pairs)
        takes = [self._take(owner, each) for each in accepted]
        self.result.added += self._study.append(owner, takes, [added_event(alias)] * is_new)
        self.result.new_signers += is_new
        if alias not in self._strangers:
            self.touched.add(owner)
        stand_ins = {d: id_ for _, d in pairs if (id_ := self._holders.stand_in(d))}
        for digest in self._held(owner, list(stand_ins)):
            if stand_ins[digest] != owner:
                self.named.setdefault(stand_ins[digest], owner)

    def _nobody_elses(
        self, owner: str | None, arrivals: list[tuple[Arrival, bytes]]
    ) -> list[tuple[Arrival, bytes]]:
        """A second copy would count twice, and outlive the withdrawal of the first one's owner."""
        own = self._held(owner, [digest for _, digest in arrivals]) if owner else set()
        free, taken = [], []
        for each, digest in arrivals:
            has_writer, holder = each.label.writer != stand_in_label(digest), None
            # Corpora reuse one person's signature as a random forgery of another.
            if digest not in own and (each.label.kind == Kind.GENUINE or not has_writer):
                holder = self._holders.holder(each.signature, digest, genuine_only=has_writer)
            if holder is None or holder == self._holders.stand_in(digest):
                free.append((each, digest))
            elif has_writer:
                taken.append((each, holder))
            else:
                self.result.already_there += 1
        for each, holder in taken[:1]:
            self._problems.append(
                f"{each.path}: the study has it as a signature of {self._study.label(holder)}, so "
                f"{len(taken):,} for {' '.join(each.alias)} were left out; if that label is wrong, "
                "discard them there first"
            )
        return free

    def _sift(self, owner: str, arrivals: list[tuple[Arrival, bytes]]) -> list[Arrival]:
        """The new ones. A place that another signature fills is a sign of a different person."""
        accepted: dict[bytes, Arrival] = {}
        held = self._held(owner, [digest for _, digest in arrivals])
        for folder in _by_origin(arrivals):
            new = [(each, d) for each, d in folder if d not in held and d not in accepted]
            self.result.already_there += len(folder) - len(new)
            if not new:
                continue
            alias, places = new[0][0].alias, self._places_of(owner)
            is_proven = len(new) < len(folder)
            if not is_proven and any(_place(each) in places for each, _ in new):
                self._strangers.add(alias)
            if not is_proven and alias in self._strangers:
                self._problems.append(_clash(new[0][0], f"this writer's {len(new):,} were"))
                continue
            for each, digest in new:
                if digest in accepted:
                    self.result.already_there += 1
                elif _place(each) in places:
                    self._problems.append(_clash(each, "it was"))
                else:
                    accepted[digest] = each
                    places.update(filter(None, [_place(each)]))
        return list(accepted.values())

    def _held(self, owner: str, digests: list[bytes]) -> set[bytes]:
        if (dossier := self._study.find(owner)) is None:
            return set()
        ids = self._study.identities.ids_of(owner)
        return {d for d in digests if any(take_id(d, id_) in dossier.part_of for id_ in ids)}

    def _places_of(self, owner: str) -> set[str]:
        if owner not in self._places:
            takes = (self._study.load([row])[0] for row in self._study.dossier(owner).takes)
            self._places[owner] = {take.provenance.get("place", "") for take in takes} - {""}
        return self._places[owner]

    def _under_another_corpus(self, alias: Alias, digests: list[bytes]) -> str | None:
        """The same label with the same signatures: a folder or a table has been renamed."""
        namesakes = self._namesakes.get(alias.writer, ())
        return next((signer for signer in namesakes if self._held(signer, digests)), None)

    def _new_id(self, alias: Alias, first: bytes) -> str:
        """The same at every station that imports these files, so that a merge doubles nobody."""
        signer = signer_id_from(repr((self._study.id, *alias)).encode() + first)
        self._remember(alias, signer)
        return signer

    def _remember(self, alias: Alias, signer: str) -> None:
        self._ids[alias] = signer
        self._namesakes.setdefault(alias.writer, []).append(signer)

    def _take(self, owner: str, arrival: Arrival) -> Take:
        label = arrival.label
        facts = {
            "file": storable(arrival.path.name),
            "place": _place(arrival) or None,
            "day": label.day,
        }
        is_attributed = label.author and label.kind != Kind.GENUINE
        return Take(
            arrival.signature,
            owner,
            label.kind,
            self._author(arrival) if is_attributed else None,
            label.level,
            label.visit,
            number=label.number,
            provenance={"format": arrival.format}
            | {k: v for k, v in facts.items() if v is not None},
        )

    def _author(self, arrival: Arrival) -> str:
        """A forger is a signer too, so that their consent and their withdrawal can be honoured."""
        alias = Alias(arrival.label.corpus, arrival.label.author)
        if alias not in self._ids:
            signer = self._new_id(alias, samples_digest(arrival.signature))
            self._study.append(signer, events=[added_event(alias)])
            self.result.new_signers += 1
        self.touched.add(self._ids[alias])
        return self._ids[alias]


def _by_origin(arrivals: list[tuple[Arrival, bytes]]) -> Iterator[list[tuple[Arrival, bytes]]]:
    """A folder of files, or one table of many, is all from the same corpus."""
    counts = Counter(arrival.path for arrival, _ in arrivals)
    origins = {path: path if count > 1 else path.parent for path, count in counts.items()}
    return (list(group) for _, group in groupby(arrivals, key=lambda pair: origins[pair[0].path]))


def _respelt(alias: Alias) -> Alias:
    """A study may hold a label with its accents apart."""
    return Alias(*map(spelt, alias))


def _place(arrival: Arrival) -> str:
    return storable(arrival.label.place)


def _clash(arrival: Arrival, what_was: str) -> str:
    return (
        f"{arrival.path}: the study has other signatures under the same names for "
        f"{' '.join(arrival.alias)}, so {what_was} left out; "
        "if they are from another corpus, name it with --corpus"
    )
