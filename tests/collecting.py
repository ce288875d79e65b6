"""Runs visits without a window."""

import itertools

from sigcapture.study.consent import give_consent
from sigcapture.study.participants import add_participant
from sigcapture.study.protocol import Rest
from sigcapture.study.protocol_file import validated
from sigcapture.study.protocols import set_protocol
from sigcapture.study.visit import Visit
from sigcapture.study.writer import StudyWriter
from sigcapture.synthesis.signers import SyntheticSigner

DAY = 86_400
_serial = itertools.count()


class Clock:
    def __init__(self, now=1.8e9):
        self.now = now

    def __call__(self):
        return self.now


def protocol_of(*visits, gap_days=7, **more):
    plans = [{"steps": steps, "gap_days": gap_days * bool(n)} for n, steps in enumerate(visits)]
    return validated({"name": "Test", "consent": "We record.", "visits": plans, **more})


def genuine(count):
    return {"kind": "genuine", "count": count}


def forgery(count, level="dynamic-trained", **more):
    return {"kind": "forgery", "level": level, "count": count, **more}


def new_study(path, protocol):
    study = StudyWriter(path, create=True)
    set_protocol(study, protocol)
    return study


def enrol(study, name="", shown=True, shared=False):
    signer = add_participant(study, {"name": name})
    give_consent(study, signer, recorded=True, shown_to_forgers=shown, shared=shared)
    return signer


def fresh_signature(seed=11):
    """Never the same twice, so that none is taken for a duplicate."""
    return SyntheticSigner(seed).sign(next(_serial))


def attend(study, signer, number, clock=None, takes=None, **options):
    """Does the whole visit, or only so many ``takes`` of it."""
    clock = clock or Clock()
    visit = Visit(study, signer, number, clock, **options)
    for _ in itertools.repeat(None) if takes is None else range(takes):
        if visit.task and isinstance(visit.task.step, Rest):
            clock.now += visit.task.step.seconds
            visit.advance()
        if visit.task is None:
            break
        clock.now += 5
        visit.submit(visit.task, fresh_signature())
    return visit
