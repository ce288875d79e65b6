from dataclasses import replace

import pytest

import sigcapture
from sigcapture.exchange.demo import add_synthetic_signers
from sigcapture.model.signer import Alias, new_signer_id
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter, added_event
from sigcapture.synthesis.signers import SyntheticSigner


@pytest.fixture(scope="session")
def four(tmp_path_factory):
    """Four synthetic signers, numbered as in SVC2004. Not to be changed."""
    with StudyWriter(tmp_path_factory.mktemp("bench") / "four", create=True) as study:
        add_synthetic_signers(study, 4)
    return Study(study.path)


@pytest.fixture(scope="session")
def evaluation(four):
    return sigcapture.evaluate(four, matchers=["baseline-dtw", "protected"], references=1)


@pytest.fixture
def writer(tmp_path):
    with StudyWriter(tmp_path / "study", create=True) as study:
        yield study


@pytest.fixture
def add_signer(writer):
    """``changes`` gives, by a take's number, other fields for it, or a signature's ``device``."""

    def add(seed, visits=(6, 3), forgeries=3, alias=None, changes=None):
        hand, owner = SyntheticSigner(seed), new_signer_id()
        days = [visit for visit, count in enumerate(visits, 1) for _ in range(count)]
        takes = [
            Take(hand.sign(n, visit), owner, visit=visit, number=n)
            for n, visit in enumerate(days, 1)
        ]
        for n in range(len(days) + 1, len(days) + forgeries + 1):
            level = Level.STATIC_TRAINED
            takes.append(Take(hand.forge(n), owner, Kind.FORGERY, level=level, number=n))
        for place, take in enumerate(takes):
            fields = dict((changes or {}).get(take.number, {}))
            if device := fields.pop("device", None):
                fields["signature"] = replace(take.signature, device=device)
            takes[place] = replace(
                take, provenance={"file": f"u{seed}_{take.number}.txt"}, **fields
            )
        writer.append(owner, takes, [added_event(alias or Alias("Lab", str(seed)))])
        return takes

    return add
