import shutil
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigcapture.study.assignment import pairings
from sigcapture.study.consent import give_consent, withdraw
from sigcapture.study.protocols import set_protocol
from sigcapture.study.schedule import Schedule
from sigcapture.study.writer import StudyWriter
from tests.collecting import attend, enrol, forgery, genuine, new_study, protocol_of


def progress(study, signer):
    return Schedule(study, 0).visits(signer)[0]


def forgeries(study):
    index = study.index()
    return [
        (row["author"].decode(), row["owner"].decode())
        for row in index[index["kind"] == b"forgery"]
    ]


def loads(study):
    return Counter(pairing.target for pairing in pairings(study))


ACTIONS = st.sampled_from(
    ["arrive"] * 4 + ["arrive shy", "drop out", "return", "withdraw", "revoke"]
)


@settings(max_examples=25)
@given(st.lists(st.tuples(ACTIONS, st.integers(0, 99)), min_size=3, max_size=12), st.integers(1, 2))
def test_over_random_arrivals_and_withdrawals(tmp_path_factory, actions, targets):
    protocol = protocol_of([genuine(1), forgery(2, targets=targets)])
    with new_study(tmp_path_factory.mktemp("s"), protocol) as study:
        present, willing = [], set()

        def visit(signer, takes=None):
            before, load = pairings(study), loads(study)
            attend(study, signer, 1, takes=takes)
            new = {pairing.target for pairing in pairings(study) - before}
            assert new <= willing - {signer}
            passed_over = (
                willing - {p.target for p in pairings(study) if p.forger == signer} - {signer}
            )
            assert all(load[target] <= load[other] for target in new for other in passed_over)
            if takes is None and progress(study, signer).owed:
                assert not passed_over

        for action, pick in actions:
            if action.startswith("arrive") or action == "drop out":
                present.append(signer := enrol(study, shown=action != "arrive shy"))
                visit(signer, takes=2 if action == "drop out" else None)
                willing |= set() if action == "arrive shy" else {signer}
            elif present:
                signer = present[pick % len(present)]
                finished = [each for each in present if progress(study, each).state == "done"]
                if action == "return":
                    visit(signer)
                elif action == "revoke":
                    give_consent(study, signer, recorded=True)
                    willing.discard(signer)
                else:
                    withdraw(study, signer)
                    present.remove(signer)
                    willing.discard(signer)
                assert all(progress(study, s).state == "done" for s in finished if s in present)
        for (forger, target), count in Counter(forgeries(study)).items():
            assert forger != target
            assert {forger, target} <= set(present)
            assert count <= 2


@pytest.mark.parametrize("has_everyone_signed_first", [False, True])
def test_everyone_ends_up_forged_exactly_once(tmp_path, has_everyone_signed_first):
    with new_study(tmp_path, protocol_of([genuine(1)], [forgery(1)], gap_days=0)) as study:
        people = []
        for _ in range(7):
            attend(study, signer := enrol(study), 1)
            people.append(signer)
            if not has_everyone_signed_first:
                attend(study, signer, 2)
        if not has_everyone_signed_first:
            assert [Schedule(study, 0).visits(p)[1].state for p in people[:2]] == ["owed", "done"]
        for signer in people:
            attend(study, signer, 2)
        assert loads(study) == dict.fromkeys(people, 1)


def test_the_seed_decides_and_a_blind_target_has_a_name(tmp_path):
    def protocol(seed):
        return protocol_of([genuine(1)], [forgery(1, "blind")], gap_days=0, seed=seed)

    with new_study(tmp_path / "s", protocol(0)) as study:
        named = [enrol(study, f"Name {n}") for n in range(4)]
        forger = enrol(study)
        for signer in (*named, enrol(study), enrol(study), forger):
            attend(study, signer, 1)

    def target(seed, copy):
        with StudyWriter(shutil.copytree(tmp_path / "s", tmp_path / f"{seed}{copy}")) as study:
            set_protocol(study, protocol(seed))
            return attend(study, forger, 2, takes=0).task.owner

    chosen = [target(seed, "a") for seed in range(12)]
    assert len(set(chosen)) > 1
    assert set(chosen) <= set(named)
    assert chosen[:3] == [target(seed, "b") for seed in range(3)]
