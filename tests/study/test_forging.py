import json
import threading
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigcapture.evaluation.trials.protocols import make_trials
from sigcapture.exchange.merge import merge
from sigcapture.model.errors import ConsentError, InputError, SaveError
from sigcapture.model.event import EventKind
from sigcapture.model.take import Kind, Level, Take
from sigcapture.storage.folder import StudyFolder
from sigcapture.study import curation
from sigcapture.study.consent import give_consent, withdraw
from sigcapture.study.exposure import most_seen
from sigcapture.study.free_practice import FreePractice
from sigcapture.study.participants import join
from sigcapture.study.protocol_file import load_protocol
from sigcapture.study.reader import Study
from sigcapture.study.standings import Standings
from sigcapture.study.visit import Visit
from sigcapture.study.writer import StudyWriter
from sigcapture.training.levels import LEAST_TO_MOST, highest, rank
from tests.collecting import DAY, Clock, attend, enrol, forgery, new_study, protocol_of
from tests.forging import NAME, TARGET, step_at, study_for


@pytest.fixture
def made(tmp_path):
    """Makes a study, and closes it afterwards."""
    studies = []

    def make(*arguments, **more):
        studies.append(study_for(tmp_path / "s", *arguments, **more))
        return studies[0]

    yield make
    studies[0][0].close()


def imitations(study, target):
    return [take for take in Study(study.path).takes(target) if take.kind != Kind.GENUINE]


def forge_freely(study, forger, target, level, clock, signature):
    clock.now += 1
    practice = FreePractice(study, forger, target, step_at(level), True, clock)
    clock.now += 1
    practice.submit(practice.task, signature)


def test_every_level_has_its_rank():
    assert sorted(LEAST_TO_MOST) == sorted(Level)


def test_tries_come_first_and_everything_is_in_the_provenance(made):
    study, forger, target = made(count=2, practice=2, feedback=True, matcher="kholmatov")
    clock = Clock()
    visit = Visit(study, forger, 1, clock)
    assert most_seen(Study(study.path), forger, target) == Level.DYNAMIC_TRAINED
    visit.task.lesson.history.count_play(0.5)
    clock.now += 20
    visit.clear(visit.task, TARGET.forge(9))
    visit.submit(visit.task, TARGET.forge(0))
    clock.now += DAY
    visit = Visit(study, forger, 1, clock)
    assert (visit.task.is_try, visit.task.place) == (True, 2)
    visit.task.lesson.history.count_play(0.5)
    for number in (1, 2, 3):
        clock.now += 10
        visit.submit(visit.task, TARGET.forge(number))
    takes = imitations(study, target)
    assert visit.task is None
    assert [(t.kind, t.number) for t in takes] == [
        *[("practice", 0)] * 2,
        ("forgery", 1),
        ("forgery", 2),
    ]
    assert {(t.level, t.author, t.owner) for t in takes} == {("dynamic-trained", forger, target)}
    facts = dict(takes[-1].provenance)
    assert 0 <= facts.pop("similarity") <= 100
    assert facts == {
        "shown": "dynamic-trained",
        "reference": study.takes(target)[0].id,
        "others_shown": [],
        "true_size": False,
        "plays": {"0.5": 2},
        "practice_tries": 2,
        "practice_seconds": 30,
        "feedback_from": ["kholmatov"],
        "measure": "kholmatov",
    }


def test_practice_ends_at_the_score_and_does_not_come_back(made):
    study, forger, _ = made(practice=9, feedback=True, pass_score=85)
    visit = Visit(study, forger, 1)
    visit.submit(visit.task, TARGET.forge(0, Level.BLIND))
    assert visit.task.is_try
    visit.submit(visit.task, TARGET.sign(20))
    assert not visit.task.is_try
    assert not Visit(study, forger, 1).task.is_try


def test_skipping_a_try_ends_the_practice_and_no_feedback_is_kept_from_the_forger(made):
    study, forger, target = made(count=2, practice=5)
    visit = attend(study, forger, 1, takes=1)
    assert visit.task.lesson.feedback is None
    assert imitations(study, target)[0].provenance["feedback_from"] == []
    visit.skip(visit.task)
    assert (Visit(study, forger, 1).task.is_try, visit.progress.owed) == (False, 2)


def test_neither_a_fault_in_the_feedback_nor_a_failed_save_costs_a_try(made, monkeypatch):
    study, forger, target = made(practice=3, feedback=True)
    visit, signature = Visit(study, forger, 1), TARGET.forge(0)

    def refuse(*_):
        raise SaveError("the disk is full")

    with monkeypatch.context() as broken:
        broken.setattr(study, "rewrite", refuse)
        with pytest.raises(SaveError):
            visit.submit(visit.task, signature)
    visit.submit(visit.task, signature)
    assert len(visit.task.lesson.similarities) == 1
    monkeypatch.setattr("sigcapture.training.movement.align_found", None)
    visit.submit(visit.task, TARGET.forge(1))
    assert [t.provenance["practice_tries"] for t in imitations(study, target)] == [1, 2]


def test_all_forgers_see_one_reference_until_it_is_discarded(made):
    study, forger, target = made()
    first, second = study.takes(target)[:2]

    def shown(who, **more):
        lesson = FreePractice(study, who, target, step_at("dynamic-trained", **more)).lesson
        return [Take(one, target).id for one in lesson.material.movements]

    assert shown(forger) == [first.id]
    study.add_takes([Take(TARGET.sign(30), target, number=0)])
    assert shown(enrol(study)) == [first.id]
    assert len(shown(forger, other_references=True)) == 5
    curation.discard(study, target, first.id, "smudged")
    assert shown(forger) not in ([first.id], [second.id])


@settings(max_examples=8)
@given(st.lists(st.sampled_from([x for x in Level if x not in ("random", "regained")]), max_size=4))
def test_no_take_is_labelled_below_what_its_forger_has_seen(tmp_path_factory, levels):
    study, forger, target = study_for(tmp_path_factory.mktemp("s"))
    with study:
        clock = Clock()
        for number, level in enumerate(levels):
            forge_freely(study, forger, target, level, clock, TARGET.forge(number))
        takes = imitations(study, target)
        assert [t.level for t in takes] == [highest(levels[: n + 1]) for n in range(len(levels))]
        for take in takes:
            lower = LEAST_TO_MOST[rank(take.level) - 1]
            with pytest.raises(InputError, match="had been shown"):
                curation.relabel(study, target, take.id, Kind.FORGERY, lower)
            curation.relabel(study, target, take.id, Kind.FORGERY, take.level)


def test_relabelling_by_way_of_genuine_does_not_lower_a_take(made):
    study, forger, target = made()
    attend(study, forger, 1, Clock())
    (take,) = imitations(study, target)
    curation.relabel(study, target, take.id, Kind.GENUINE)
    curation.relabel(study, target, take.id, Kind.FORGERY)
    assert imitations(study, target)[0].level == Level.DYNAMIC_TRAINED


@pytest.mark.parametrize("is_assigned_already", [False, True])
def test_free_practice_steers_a_visit_to_another_target(made, is_assigned_already):
    study, forger, target = made("static-trained")
    if is_assigned_already:
        assert Visit(study, forger, 1).task.owner == target
    FreePractice(study, forger, target, step_at("dynamic-trained"))
    assert Visit(study, forger, 1).task is None
    study.add_takes([Take(TARGET.sign(40), other := enrol(study))])
    assert attend(study, forger, 1).progress.state == "done"
    assert [take.level for take in imitations(study, other)] == [Level.STATIC_TRAINED]


def test_a_merge_raises_the_takes_that_the_station_which_showed_more_had_not_seen(made, tmp_path):
    study, forger, target = made()
    clock = Clock()
    forge_freely(study, forger, target, "static-trained", clock, TARGET.forge(0))
    merge(study, tmp_path / "there")
    with StudyWriter(tmp_path / "there") as there:
        FreePractice(there, forger, target, step_at("dynamic-trained"), clock=Clock(2e9))
    forge_freely(study, forger, target, "static-trained", clock, TARGET.forge(1))
    merge(study, there.path)
    for copy in (study, there):
        assert [t.level for t in imitations(copy, target)] == ["static-trained", "dynamic-trained"]
    assert Study(there.path).dossier(target).events == study.dossier(target).events


def test_a_join_reveals_what_was_seen_under_the_other_id(made):
    study, forger, target = made()
    clock = Clock()
    FreePractice(study, alias := enrol(study), target, step_at("dynamic-blueprint"), clock=clock)
    forge_freely(study, forger, target, "blind", clock, TARGET.forge(0))
    join(study, forger, alias)
    assert imitations(study, target)[0].level == Level.DYNAMIC_BLUEPRINT


def test_nothing_is_shown_or_noted_without_consent(made):
    study, forger, target = made()
    give_consent(study, target, recorded=True)
    with pytest.raises(ConsentError, match="shown to forgers"):
        FreePractice(study, forger, target, step_at("static-trained"))
    with pytest.raises(InputError, match="their own"):
        FreePractice(study, forger, forger, step_at("static-trained"))
    assert not list(study.dossier(forger).events_of(EventKind.SHOWN))


@pytest.mark.parametrize("who_leaves", ["target", "forger"])
def test_a_withdrawal_leaves_nothing_of_the_training(made, who_leaves):
    study, forger, target = made(practice=1, feedback=True, other_references=True)
    attend(study, forger, 1)
    forge_freely(study, forger, target, "blind", Clock(), TARGET.forge(5))
    ids = [take.id for take in study.takes(target) if who_leaves == "target" or take.level]
    withdraw(study, {"target": target, "forger": forger}[who_leaves])
    files = b"".join(path.read_bytes() for path in study.path.rglob("*") if path.is_file())
    events = json.dumps([[e.subject, e.data] for d in study.stored.values() for e in d.events])
    for trace in (*ids, "similarity", NAME if who_leaves == "target" else "Bora"):
        assert trace.encode() not in files
        assert trace not in events
    assert Standings(study).ranking("default") == []


def test_the_learning_curve_and_the_ranking(made):
    study, poor, target = made()
    good, clock = enrol(study), Clock()
    standings = Standings(study)
    tries = {poor: [TARGET.forge(0), TARGET.forge(1)], good: [TARGET.forge(2), TARGET.sign(9)]}
    for forger, signatures in tries.items():
        step = step_at("dynamic-trained", practice=2, feedback=True)
        practice = FreePractice(study, forger, target, step, clock=clock)
        for signature in signatures:
            clock.now += 1
            practice.submit(practice.task, signature)
        assert practice.task is None
    standings.update()
    assert [one.similarity for one in standings.curve(good, target)] == practice.lesson.similarities
    assert [(one.forger, one.attempts) for one in standings.ranking("default")] == [
        (good, 2),
        (poor, 2),
    ]
    assert standings.ranking("shape") == []


def test_evaluation_tells_susig_s_two_kinds_of_forgery_and_leaves_practice_out(tmp_path):
    steps = load_protocol("susig-visual").visits[1].steps[2:]
    assert [(step.feedback, step.pass_score > 0) for step in steps] == [
        (False, False),
        (True, True),
    ]
    short = [step.model_dump() | {"count": 1, "practice": 1} for step in steps]
    with new_study(tmp_path, protocol_of(short)) as study:
        target, forger = enrol(study), enrol(study)
        study.add_takes(Take(TARGET.sign(n), target, number=n) for n in range(6))
        attend(study, forger, 1)

        def tested(protocol, **options):
            trials = make_trials(study, protocol, **options)
            rows = trials.takes[trials.questioned]
            return rows[rows["kind"] != b"genuine"][["kind", "step"]].tolist()

        assert tested("susig-skilled") == [(b"forgery", 1)]
        assert tested("susig-highly-skilled") == [(b"forgery", 2)]
        assert (b"practice", 2) in tested("susig-highly-skilled", practice=True)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"level": "blind", "practice": 1, "feedback": True}, "feedback would show a blind"),
        ({"level": "random", "other_references": True}, "other_references would show"),
        ({"feedback": True}, "practice is 0"),
        ({"practice": 1, "pass_score": 80}, "pass_score needs feedback"),
        ({"matcher": "best"}, "'best' is none of"),
    ],
)
def test_a_step_that_would_leak_or_cannot_work_is_refused(keys, complaint):
    with pytest.raises(InputError, match=f"visit 1, step 1: .*{complaint}"):
        protocol_of([forgery(1, **keys)])


def test_the_manual_s_step_is_susig_s_highly_skilled_one():
    manual = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
    step = tomllib.loads(manual.split("```toml")[1].split("```")[0])
    assert protocol_of([step]).visits[0].steps == load_protocol("susig-visual").visits[1].steps[-1:]


def test_a_page_that_reads_meanwhile_does_not_spoil_a_save(made, monkeypatch):
    has_read, is_saved, read = threading.Event(), threading.Event(), StudyFolder.read

    def overtaken(folder, part):
        bundle = read(folder, part)
        if threading.current_thread().name == "page":
            has_read.set()
            is_saved.wait(60)
        return bundle

    monkeypatch.setattr(StudyFolder, "read", overtaken)
    study, forger, target = made("static-blueprint", count=2)
    visit = Visit(study, forger, 1)
    take = visit.take_for(visit.task, TARGET.forge(1))
    (page := threading.Thread(target=study.takes, args=[target], name="page")).start()
    assert has_read.wait(60)
    study.add_takes([take])
    is_saved.set()
    page.join()
    visit.advance()
    assert visit.task.number == 2
