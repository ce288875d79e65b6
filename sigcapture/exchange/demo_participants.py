"""Synthetic participants at every stage of a protocol, so that the demo has visits to run."""

import time
from dataclasses import replace
from typing import NamedTuple

from sigcapture.model.event import SECONDS_A_DAY
from sigcapture.study.consent import confirm_imported, give_consent
from sigcapture.study.participants import add_participant
from sigcapture.study.protocol import Forging, Protocol
from sigcapture.study.protocol_file import load_protocol, validated
from sigcapture.study.protocols import set_protocol
from sigcapture.study.visit import Visit
from sigcapture.study.writer import StudyWriter
from sigcapture.synthesis.signers import SyntheticSigner

_WHOLE = 1000


class _Participant(NamedTuple):
    name: str
    visits: tuple[tuple[int, int], ...]
    """How many days ago each was, and how many takes they gave."""
    shown_to_forgers: bool = True
    shared: bool = True


_PARTICIPANTS = (
    _Participant("Ada Synthetic", ((21, _WHOLE), (13, _WHOLE))),
    _Participant("Bo Synthetic", ((20, _WHOLE), (12, 17)), shared=False),
    _Participant("Cem Synthetic", ((15, _WHOLE), (2, 7))),
    _Participant("Dara Synthetic", ((9, _WHOLE),), shown_to_forgers=False),
    _Participant("Eli Synthetic", ((1, _WHOLE),)),
    _Participant("Fen Synthetic", ()),
)


def add_synthetic_participants(study: StudyWriter, first_seed: int) -> None:
    """Under SUSIG's visual protocol, with a mouse allowed. The last has yet to consent."""
    corpus = [signer.id for signer in study.signers]
    changes = {"name": "Demo", "input": "any", "box_width_mm": 120.0, "box_height_mm": 50.0}
    protocol = load_protocol("susig-visual").model_copy(update=changes)
    with study.in_bulk():
        set_protocol(study, _without_practice(protocol))
        hands, diary = {}, []
        for seed, (name, visits, shown, shared) in enumerate(_PARTICIPANTS, first_seed):
            id_ = add_participant(study, {"name": name})
            hands[id_] = SyntheticSigner(seed)
            if visits:
                give_consent(study, id_, recorded=True, shown_to_forgers=shown, shared=shared)
            diary += [(-ago, id_, number, takes) for number, (ago, takes) in enumerate(visits, 1)]
        for day, id_, number, takes in sorted(diary):
            _attend(study, id_, number, takes, time.time() + day * SECONDS_A_DAY, hands)
        set_protocol(study, protocol)
        # Only now, so that the participants have forged each other.
        confirm_imported(study, corpus, shown_to_forgers=True, shared=True)


def _without_practice(protocol: Protocol) -> Protocol:
    """For the visits in the past. Scoring their tries would keep the user waiting."""
    fields = protocol.model_dump()
    for visit in fields["visits"]:
        visit["steps"] = [
            {key: step[key] for key in ("kind", "level", "count") if key in step}
            for step in visit["steps"]
        ]
    return validated(fields)


def _attend(
    study: StudyWriter,
    signer: str,
    number: int,
    takes: int,
    moment: float,
    hands: dict[str, SyntheticSigner],
) -> None:
    """Saves a step at a time, where a real visit saves each take."""
    visit = Visit(study, signer, number, lambda: moment, trusts_targets=True)
    while (task := visit.task) and takes:
        made, hand = [], hands[task.owner]
        for place in task.numbers[:takes]:
            if isinstance(task.step, Forging):
                signature = hand.forge(100 * list(hands).index(signer) + place, task.step.level)
            else:
                signature = hand.sign(100 * task.step_number + place, number)
            made.append(visit.take_for(replace(task, number=place), signature))
        study.add_takes(made)
        takes -= len(made)
        visit.advance()
