"""Deciding attempts. Whatever is decided is on the disk before it is returned."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum

import numpy as np
from threadpoolctl import ThreadpoolController

from sigcapture.kiosk.contents import IMPRINTS, SIGNERS, attempt_slot
from sigcapture.kiosk.entries import Act, Outcome
from sigcapture.kiosk.levels import REFERENCES
from sigcapture.kiosk.members import LONGEST_ID, Member
from sigcapture.kiosk.pace import ANSWER_SECONDS, Pace
from sigcapture.kiosk.store import Store, encode_takes, imprints_file
from sigcapture.matching import Decision, Template, Verdict, enroll, verify, warm_up
from sigcapture.matching.finding import find_references
from sigcapture.matching.replay import imprint, imprints_of, is_replay
from sigcapture.matching.verifier import find_and_verify, refusal
from sigcapture.model.arrays import Floats32
from sigcapture.model.device import Input
from sigcapture.model.errors import InputError, LimitError, SaveError, SigcaptureError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Take
from sigcapture.synthesis.signers import SyntheticSigner


class Cause(StrEnum):
    """Why an attempt went as it did. For the operator alone."""

    MATCH = "match"
    MISMATCH = "mismatch"
    REPLAY = "replay"
    UNUSABLE = "unusable"
    UNKNOWN = "unknown id"
    NOT_ENROLLED = "not enrolled"
    SUSPENDED = "suspended"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Result:
    id: str = field(repr=False)
    outcome: Outcome
    time: float
    decision: Decision | None = None
    """None where no signature was judged."""
    entry: int | None = None
    """Its number in the audit trail."""
    top_up_due: bool = False
    language: str = ""
    """The signer's, once they are accepted. Any sooner, it would show that the id is known."""
    fault: str = ""

    def plain(self) -> dict[str, object]:
        return {
            "time": datetime.fromtimestamp(self.time, UTC).isoformat(timespec="seconds"),
            "id": self.id,
            "result": self.outcome,
            "decision": self.decision,
            "entry": self.entry,
            "top_up_due": self.top_up_due,
            "language": self.language or None,
            "fault": self.fault or None,
        }


@dataclass(frozen=True, slots=True)
class _Prepared:
    source: tuple[object, ...]
    template: Template
    earlier: Floats32
    references: Floats32
    """Both are imprints."""
    is_decoy: bool


class Station:
    def __init__(self, store: Store, answer_seconds: float = ANSWER_SECONDS) -> None:
        self._store = store
        self._claims, self._attempts = Pace(answer_seconds), Pace(answer_seconds)
        self._prepared: _Prepared | None = None
        self._threads = ThreadpoolController()

    def claim(self, id_: str) -> Result | None:
        """None if this id may sign now. Does what can be done before the signature comes."""
        with self._claims.held(), self._store.vault.lock:
            try:
                if not (turned_away := self._turn_away(id_)):
                    self._prepare(self._store.who(id_))
                return turned_away
            except SigcaptureError as error:
                return self.out_of_service(id_, str(error))

    def attempt(self, id_: str, signature: Signature) -> Result:
        with self._attempts.held(signature.duration), self._store.vault.lock:
            try:
                check_pen(signature)
                return self._turn_away(id_) or self._attempt(id_, signature)
            except SigcaptureError as error:
                return self.out_of_service(id_, str(error))

    def out_of_service(self, id_: str, fault: str) -> Result:
        """Counts against nobody."""
        with suppress(SaveError):
            self._store.vault.record(Act.OUT_OF_SERVICE, facts={"fault": fault})
        return Result(self._listed(id_), Outcome.OUT_OF_SERVICE, self._store.clock(), fault=fault)

    def _listed(self, id_: str) -> str:
        """As the operator wrote it, however it was typed, so that other programs know it again."""
        return member.id if (member := self._store.member(id_)) else id_

    def _turn_away(self, id_: str) -> Result | None:
        store, who = self._store, self._store.who(id_)
        if not (lock := store.ledger.standing(who).lock(store.clock())):
            return None
        entry = store.vault.record(Act.TURNED_AWAY, who, {"lock": lock})
        return Result(self._listed(id_), Outcome.SEE_STAFF, entry.time, entry=entry.number)

    def _attempt(self, id_: str, signature: Signature) -> Result:
        store, who, now = self._store, self._store.who(id_), self._store.clock()
        member, standing = store.members.get(who), store.ledger.standing(who)
        prepared = self._prepare(who)
        cause, decision, score, seen = self._judge(prepared, member, signature)
        limit = store.settings.monthly_limit
        lock = "" if cause is Cause.MATCH else standing.after_failure(now, limit).lock(now)
        if cause is Cause.MATCH:
            outcome = Outcome.ACCEPTED
        elif lock or cause in (Cause.SUSPENDED, Cause.EXPIRED):
            outcome = Outcome.SEE_STAFF
        else:
            outcome = Outcome.SIGN_AGAIN
        take = Take(signature, "", recorded_at=now, provenance={"id": id_[:LONGEST_ID]})
        files = imprints_file(who, prepared.earlier, seen)
        files[attempt_slot(store.ledger.count + 1, now, who)] = encode_takes([take])
        facts = {"outcome": outcome, "cause": cause, "score": score, "lock": lock}
        entry = store.vault.record(Act.ATTEMPT, who, facts | {"monthly_limit": limit}, files, now)
        if member is None or outcome is not Outcome.ACCEPTED:
            return Result(self._listed(id_), outcome, now, decision, entry.number)
        top_up_due = standing.top_up_due(now)
        return Result(member.id, outcome, now, decision, entry.number, top_up_due, member.language)

    def _judge(
        self, prepared: _Prepared, member: Member | None, signature: Signature
    ) -> tuple[Cause, Decision, float | None, list[Floats32]]:
        """Also the imprints that are to be remembered, if any."""
        if not is_usable(signature):
            return Cause.UNUSABLE, Decision.REJECT, None, []
        pairing, verdict = find_and_verify(prepared.template, signature)
        assert pairing is not None
        # Waiting for a second thread on a busy computer takes longer than the work.
        with self._threads.limit(limits=1):
            known = np.concatenate([prepared.references, prepared.earlier])
            is_copy = is_replay(pairing, known, len(prepared.references))
        # A replay is known already, and must not push what is remembered out of the file.
        seen = [] if is_copy else imprints_of(pairing.questioned)
        if member is None or prepared.is_decoy:
            return Cause.NOT_ENROLLED if member else Cause.UNKNOWN, Decision.REJECT, None, seen
        return *self._cause(member, verdict, is_copy), round(verdict.score, 2), seen

    def _cause(self, member: Member, verdict: Verdict, is_copy: bool) -> tuple[Cause, Decision]:
        if is_copy:
            return Cause.REPLAY, Decision.REJECT
        if verdict.decision is not Decision.ACCEPT:
            return Cause.MISMATCH, verdict.decision
        if member.suspended or member.has_expired(self._store.clock()):
            return Cause.SUSPENDED if member.suspended else Cause.EXPIRED, Decision.REJECT
        return Cause.MATCH, Decision.ACCEPT

    def _prepare(self, who: str) -> _Prepared:
        """Anew if anything has changed since the claim, as at the desk."""
        store = self._store
        versions = (store.ledger.files.get(f"{kind}/{who}") for kind in (SIGNERS, IMPRINTS))
        source = who, *versions, store.settings
        if self._prepared is None or self._prepared.source != source:
            own = [take.signature for take in store.references(who)]
            # An id with no references costs the same work as any other.
            references = own or _invented(int(who[:8], 16))
            model = store.settings.model_in_force()
            template = enroll(references, model.matcher, model)
            imprints = np.concatenate(list(map(imprints_of, find_references(references))))
            self._prepared = _Prepared(source, template, store.imprints(who), imprints, not own)
        return self._prepared


def check_pen(signature: Signature) -> None:
    if signature.input is not Input.PEN:
        raise InputError("the signature did not come from a pen; check the tablet and its driver")


def is_usable(signature: Signature) -> bool:
    try:
        return refusal(signature) is None
    except LimitError:
        return False


def warm_station() -> None:
    """Runs all of an attempt's code once, so that the first signer waits no longer than others."""
    warm_up()
    *references, questioned = _invented(0)
    verify(enroll(references), questioned)
    is_replay(questioned, imprint(references[0])[None])
    encode_takes([Take(questioned, "")])


def _invented(seed: int) -> list[Signature]:
    return list(map(SyntheticSigner(seed).sign, range(REFERENCES)))
