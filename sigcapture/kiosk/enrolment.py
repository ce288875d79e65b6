"""Collecting references while an operator watches. Nothing else ever changes a template."""

from enum import Enum, auto

import numpy as np

from sigcapture.kiosk.contents import SIGNERS
from sigcapture.kiosk.entries import Act
from sigcapture.kiosk.levels import REFERENCES
from sigcapture.kiosk.members import Member
from sigcapture.kiosk.station import check_pen, is_usable
from sigcapture.kiosk.store import Store, encode_takes, imprints_file
from sigcapture.matching import Decision, enroll, rate_enrolment, verify
from sigcapture.matching.finding import find_signature
from sigcapture.matching.replay import imprints_of, is_replay
from sigcapture.model.arrays import Floats32
from sigcapture.model.errors import ConsentError, InputError
from sigcapture.model.signature import Signature
from sigcapture.model.take import Take

TOP_UP = 3
MOST_REFERENCES = 10
_MOST_ASKED_AGAIN = 3


class Step(Enum):
    """What became of a signature."""

    TAKEN = auto()
    UNUSABLE = auto()
    ODD_ONE_OUT = auto()
    """The set was full, and one unlike the rest has left it."""


class Concern(Enum):
    """Each needs the operator's override."""

    TOO_SIMPLE = auto()
    STILL_ODD = auto()
    UNLIKE_ENROLMENT = auto()


class Enrolment:
    def __init__(self, store: Store, member: Member, is_top_up: bool = False) -> None:
        self.member, self.is_top_up = member, is_top_up
        self.needed = TOP_UP if is_top_up else REFERENCES
        self.signatures: list[Signature] = []
        self.concerns: list[Concern] = []
        self.is_inconsistent = False
        """Worth telling the operator, but no danger: the signer will often need another try."""
        self._store, self._who = store, store.who(member.id)
        self.consented_at: float | None = None
        self._seen: list[Floats32] = []
        self._asked_again = 0
        if is_top_up and not store.ledger.standing(self._who).may_top_up(store.clock()):
            raise InputError("a top-up needs an enrolment from an earlier day")

    @property
    def is_complete(self) -> bool:
        return len(self.signatures) == self.needed

    def consent(self) -> None:
        self.consented_at = self._store.clock()

    def add(self, signature: Signature) -> Step:
        if self.consented_at is None:
            raise ConsentError("the signer has not agreed to be enrolled")
        if self.is_complete:
            raise InputError("the enrolment has all its signatures")
        check_pen(signature)
        known = np.concatenate([self._store.imprints(self._who), *(s[None] for s in self._seen)])
        if not is_usable(signature):
            return Step.UNUSABLE
        pairing = find_signature(signature, self.signatures)
        if is_replay(pairing, known):
            return Step.UNUSABLE
        self._seen += imprints_of(pairing.questioned)
        self.signatures.append(signature)
        return self._review() if self.is_complete else Step.TAKEN

    def confirm(self, override: bool = False) -> None:
        """The operator's word that they watched this person make these signatures."""
        if not self.is_complete:
            raise InputError(f"the enrolment needs {self.needed} signatures")
        if self.concerns and not override:
            raise InputError("these signatures protect too little to be saved without an override")
        store, who, now = self._store, self._who, self._store.clock()
        with store.vault.lock:
            if who not in store.members:
                raise InputError("this signer has been erased meanwhile")
            kept = store.references(who) if self.is_top_up else []
            visit = max((take.visit for take in kept), default=0) + 1
            takes = [Take(one, "", visit=visit, recorded_at=now) for one in self.signatures]
            files = imprints_file(who, store.imprints(who), self._seen)
            files[f"{SIGNERS}/{who}"] = encode_takes((kept + takes)[-MOST_REFERENCES:])
            facts = {
                "consented_at": round(self.consented_at or 0),
                "overridden": [concern.name.lower() for concern in self.concerns],
            }
            store.vault.record(Act.TOPPED_UP if self.is_top_up else Act.ENROLLED, who, facts, files)

    def _review(self) -> Step:
        rating = rate_enrolment(self.signatures, self._store.settings.model)
        odd = rating.odd_one_out
        if odd is not None and self._asked_again < _MOST_ASKED_AGAIN:
            self._asked_again += 1
            del self.signatures[odd]
            return Step.ODD_ONE_OUT
        found = {
            Concern.TOO_SIMPLE: rating.is_too_simple,
            Concern.STILL_ODD: odd is not None,
            Concern.UNLIKE_ENROLMENT: self.is_top_up and self._is_unlike_enrolment(),
        }
        self.is_inconsistent = rating.is_inconsistent
        self.concerns = [concern for concern in Concern if found[concern]]
        return Step.TAKEN

    def _is_unlike_enrolment(self) -> bool:
        model = self._store.settings.model_in_force()
        references = [take.signature for take in self._store.references(self._who)]
        template = enroll(references, model.matcher, model)
        return any(verify(template, one).decision is Decision.REJECT for one in self.signatures)
