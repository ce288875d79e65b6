from dataclasses import replace

import numpy as np
import pytest

from sigcapture import Signature, evaluate
from sigcapture.model.errors import ConsentError, InputError
from sigcapture.model.event import EventKind
from sigcapture.model.take import Kind, Take
from sigcapture.study import curation
from sigcapture.study.consent import confirm_imported, give_consent, needs_to_be_asked, withdraw
from sigcapture.study.participants import add_participant, join, namesakes, search, set_details
from sigcapture.study.protocols import protocol_versions, set_protocol
from sigcapture.study.reader import Study
from sigcapture.study.schedule import Schedule
from sigcapture.study.summary import summarise
from sigcapture.study.visit import Visit
from sigcapture.study.writer import StudyWriter
from sigcapture.synthesis.signers import SyntheticSigner
from tests.collecting import (
    DAY,
    Clock,
    attend,
    enrol,
    forgery,
    fresh_signature,
    genuine,
    new_study,
    protocol_of,
)

FIRST = [{"kind": "warm-up", "count": 1}, genuine(3), {"kind": "rest", "seconds": 30}, genuine(1)]


@pytest.fixture
def study(tmp_path):
    with new_study(tmp_path / "s", protocol_of(FIRST, [genuine(2), forgery(2)])) as study:
        yield study


@pytest.fixture
def clock():
    return Clock()


def states(study, signer, clock):
    return [visit.state for visit in Schedule(study, clock()).visits(signer)]


def places(study, signer):
    return [(take.kind, take.visit, take.step, take.number) for take in study.takes(signer)]


def test_a_visit_stores_what_the_protocol_calls_for(study, clock):
    ada = enrol(study)
    assert states(study, ada, clock) == ["due", "later"]
    attend(study, ada, 1, clock)
    assert places(Study(study.path), ada) == [
        ("practice", 1, 1, 1),
        *[("genuine", 1, 2, number) for number in (1, 2, 3)],
        ("genuine", 1, 4, 1),
    ]
    assert states(study, ada, clock) == ["done", "too-early"]
    clock.now += 7 * DAY
    assert states(study, ada, clock) == ["done", "due"]


def test_it_resumes_at_the_next_take_and_a_rest_runs_on_meanwhile(study, clock):
    ada = enrol(study)
    attend(study, ada, 1, clock, takes=2)
    study.close()
    with StudyWriter(study.path) as again:
        assert states(again, ada, clock) == ["unfinished", "later"]
        visit = attend(again, ada, 1, clock, takes=2)
        assert (visit.task.step.kind, visit.rest_ends_at) == ("rest", clock.now + 30)
        clock.now += 31
        assert Visit(again, ada, 1, clock).task.step_number == 4


def test_an_early_visit_needs_a_reason_which_is_recorded(study, clock):
    ada = enrol(study)
    with pytest.raises(InputError, match="visit 1 must be finished"):
        Visit(study, ada, 2, clock, override="impatient")
    attend(study, ada, 1, clock)
    clock.now += 2 * DAY
    with pytest.raises(InputError, match="too early"):
        Visit(study, ada, 2, clock)
    attend(study, ada, 2, clock, override="leaves tomorrow")
    begun = list(Study(study.path).dossier(ada).events_of(EventKind.VISIT_BEGUN))
    assert begun[-1].data["override"] == "leaves tomorrow"
    assert (summarise(study).overrides, summarise(study).gaps_days["median"]) == (1, 2)


def test_cleared_and_redone_takes_are_kept_with_their_reason_and_asked_for_again(study, clock):
    ada = enrol(study)
    visit = attend(study, ada, 1, clock, takes=2)
    asked = visit.task
    visit.clear(asked, fresh_signature())
    assert visit.task == asked
    visit.redo_last()
    assert (visit.task.step_number, visit.task.number) == (2, 1)
    visit.skip(visit.task)
    assert visit.task == asked
    reasons = sorted(study.dossier(ada).discarded.values())
    assert reasons == ["cleared by the signer", "redone at the operator's request"]
    assert (len(study.takes(ada)), len(study.takes(ada, with_discarded=True))) == (1, 3)


def test_a_later_discard_or_relabel_does_not_reopen_a_visit(study, clock):
    attend(study, ada := enrol(study), 1, clock)
    first, second = study.takes(ada)[1:3]
    curation.discard(study, ada, first.id, "smudged")
    curation.relabel(study, ada, second.id, Kind.FORGERY)
    assert states(study, ada, clock)[0] == "done"
    assert study.takes(ada)[1].author is None


def test_a_new_protocol_leaves_begun_visits_as_they_were(study, clock):
    ada, bob = enrol(study), enrol(study)
    attend(study, ada, 1, clock, takes=2)
    set_protocol(study, protocol_of([genuine(1)], [genuine(1)]))
    attend(study, ada, 1, clock)
    attend(study, bob, 1, clock)
    assert (len(study.takes(ada)), len(study.takes(bob))) == (5, 1)
    old, new = protocol_versions(Study(study.path))
    assert {take.protocol for take in study.takes(ada)} == {old}
    assert {take.protocol for take in study.takes(bob)} == {new}


def with_a_gap(signature):
    speed = np.hypot(np.diff(signature.x), np.diff(signature.y)) * signature.contact[1:]
    first = signature.strokes()[0]
    fastest = first.start + 10 + int(speed[first.start + 10 : first.stop - 10].argmax())
    kept = np.abs(np.arange(len(signature)) - fastest) > 7
    columns = (signature.t, signature.x, signature.y, signature.contact, signature.pressure)
    return Signature(*(column[kept] for column in columns), unit="mm", input="pen")


@pytest.mark.parametrize(
    ("signature", "left_the_box", "doubt"),
    [
        (fresh_signature(), False, None),
        (fresh_signature(), True, "off-box"),
        (Signature([0], [1], [1], input="pen"), False, "too-short"),
        (replace(fresh_signature(), input="mouse"), False, "wrong-input"),
        (with_a_gap(fresh_signature()), False, "gaps"),
        (SyntheticSigner(4).sign(), False, "unlike"),
    ],
)
def test_a_doubtful_take_is_kept_and_put_to_the_operator(study, signature, left_the_box, doubt):
    visit = attend(study, ada := enrol(study), 1, takes=3)
    found = visit.submit(visit.task, signature, left_the_box)
    assert doubt in found if doubt else not found
    take = Study(study.path).takes(ada)[-1]
    assert len(take.signature) == len(signature)
    assert Study(study.path).dossier(ada).doubts == ({take.id: found} if doubt else {})
    curation.keep(study, ada, take.id)
    assert not study.dossier(ada).doubts


def test_a_fault_in_the_checks_does_not_cost_the_take(study, monkeypatch):
    visit = attend(study, ada := enrol(study), 1, takes=3)
    monkeypatch.setattr("sigcapture.matching.enroll", None)
    assert visit.submit(visit.task, fresh_signature()) == ["unchecked"]
    assert len(Study(study.path).takes(ada)) == 4


def test_nothing_is_recorded_without_consent(study, clock):
    ada = add_participant(study)
    with pytest.raises(ConsentError):
        Visit(study, ada, 1, clock)
    with pytest.raises(ConsentError, match="recorded"):
        study.add_takes([Take(fresh_signature(), ada)])
    with pytest.raises(ConsentError, match="answers for themselves"):
        confirm_imported(study, [ada], shared=True)
    give_consent(study, ada, recorded=True)
    visit = Visit(study, ada, 1, clock)
    give_consent(study, ada, recorded=False)
    with pytest.raises(ConsentError):
        visit.submit(visit.task, fresh_signature())
    assert study.takes(ada, with_discarded=True) == []


@pytest.mark.parametrize("is_author_known", [True, False])
def test_nobody_is_forged_who_has_not_agreed(study, is_author_known):
    ada, bob = enrol(study, shown=False), enrol(study)
    take = Take(fresh_signature(), ada, Kind.FORGERY, bob if is_author_known else None)
    with pytest.raises(ConsentError, match="shown to forgers"):
        study.add_takes([take])


def test_only_a_new_consent_text_is_asked_again(study):
    ada = enrol(study)
    set_protocol(study, protocol_of([genuine(1)]))
    assert not needs_to_be_asked(study, ada)
    set_protocol(study, protocol_of([genuine(1)], consent="We also publish."))
    assert needs_to_be_asked(study, ada)


def test_someone_is_found_however_their_name_or_id_is_typed(study):
    ada, _ = enrol(study, "Işıl  Çağlar"), enrol(study, "Bob")
    for typed in ("isil", "CAGLAR işıl", ada.lower().replace("-", " ").replace("0", "o")):
        assert [signer.id for signer in search(study, typed)] == [ada]
    assert [signer.id for signer in namesakes(study, "Caglar, Isil")] == [ada]
    set_details(study, ada, {"name": "", "sex": "female"})
    assert study.dossier(ada).signer.details == {"sex": "female"}
    assert summarise(study).demographics == {"sex": {"female": 1}}


def test_two_ids_become_one_person_who_has_not_forged_themselves(study, clock):
    first, second = enrol(study, "Ada"), enrol(study)
    for signer in (first, second):
        attend(study, signer, 1, clock)
    attend(study, second, 2, clock, override="test")
    ids = set(study.index()["id"].tolist())
    give_consent(study, second, recorded=True, shared=True)
    join(study, first, second)
    joined = Study(study.path)
    assert [(s.id, s.details["name"], s.consent.shared) for s in joined.signers] == [
        (first, "Ada", True)
    ]
    takes = joined.takes(second)
    assert {take.id.encode() for take in takes} == ids
    assert {(take.owner, take.author) for take in takes} == {(first, first)}
    assert summarise(joined).forgeries == 0


def test_evaluating_after_one_visit_names_the_protocol_that_can_run(tmp_path):
    with new_study(tmp_path, protocol_of([genuine(6)])) as study:
        attend(study, enrol(study), 1)
    with pytest.raises(InputError, match="use the protocol susig-single-session"):
        evaluate(tmp_path)


def test_a_take_redone_after_the_next_visit_does_not_make_the_gap_negative(study, clock):
    attend(study, ada := enrol(study), 1, clock)
    clock.now += 8 * DAY
    attend(study, ada, 2, clock)
    curation.discard(study, ada, study.takes(ada)[1].id, "smudged", redo=True)
    clock.now += 3 * DAY
    attend(study, ada, 1, clock)
    assert summarise(study).gaps_days == {"least": 8, "median": 8, "most": 8}


@pytest.mark.parametrize("level", ["blind", "dynamic-trained"])
def test_a_target_who_can_no_longer_be_forged_gives_way_to_another(tmp_path, level):
    with new_study(tmp_path, protocol_of([genuine(1), forgery(1, level)])) as study:
        for name in ("Ann", "Bob"):
            attend(study, enrol(study, name), 1)
        first = attend(study, forger := enrol(study), 1, takes=1).task.owner
        if level == "blind":
            set_details(study, first, {"name": ""})
        else:
            curation.discard(study, first, study.dossier(first).genuine["id"][0].decode(), "a dot")
        assert Visit(study, forger, 1).task.owner not in (first, forger)


def test_a_schedule_outlasts_a_withdrawal(study, clock):
    attend(study, ada := enrol(study), 1, clock)
    schedule = Schedule(study, clock())
    withdraw(study, ada)
    assert schedule.visits(ada)[0].state == "done"
