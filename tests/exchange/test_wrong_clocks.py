import shutil

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sigcapture.exchange.exporting.release import Release
from sigcapture.model.event import EventKind
from sigcapture.model.take import Kind, Level
from sigcapture.study import curation
from sigcapture.study.answers import CHOICES
from sigcapture.study.consent import give_consent, needs_to_be_asked, take_back
from sigcapture.study.free_practice import FreePractice
from sigcapture.study.participants import join, set_details
from sigcapture.study.protocols import clashed_settings, require_protocol, set_protocol
from sigcapture.study.reader import Study
from sigcapture.study.separation import joins_of, undo_join
from sigcapture.study.visit import Visit
from sigcapture.study.writer import StudyWriter
from tests.collecting import Clock, attend, enrol, genuine, new_study, protocol_of
from tests.commands import result_of, sigcapture
from tests.forging import TARGET, step_at
from tests.stations import HOUR, at_station, choices, merged, synced

PROTOCOL = protocol_of([genuine(1)], [genuine(1)], gap_days=0)
SKEWS = st.tuples(*[st.sampled_from([0, HOUR, -HOUR, 9000 * HOUR, -9000 * HOUR])] * 3)
STATION, ANSWER = st.integers(0, 2), st.tuples(*[st.booleans()] * 3)
YES, NO = (True,) * 3, (True, True, False)


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """Ann and Bob have signed, and agreed to everything."""
    with new_study(tmp_path_factory.mktemp("origin") / "s", PROTOCOL) as study:
        people = [enrol(study, name, shared=True) for name in ("Ann", "Bob")]
        for signer in people:
            attend(study, signer, 1)
    return study.path, people


@pytest.fixture
def pair(origin, tmp_path):
    return *(shutil.copytree(origin[0], tmp_path / name) for name in "ab"), *origin[1]


def answer(study, signer, said):
    give_consent(study, signer, **dict(zip(CHOICES, said, strict=True)))


class Stations:
    """Three copies, and beside them an account of who knew what that never looks at a clock."""

    def __init__(self, origin, root, skews):
        self.paths = [shutil.copytree(origin[0], root / name) for name in "abc"]
        self.people, self.skews = origin[1], skews
        self.answers, self.known = [], [set(), set(), set()]

    def answer(self, at, signer, said, is_old=False):
        with at_station(self.paths[at], self.skews[at], is_old) as study:
            answer(study, signer, said)
        self.answers.append((signer, said, frozenset(self.known[at])))
        self.known[at].add(len(self.answers) - 1)

    def meet(self, at, how):
        other = (at + 1) % 3
        if how == "merge":
            merged(self.paths[at], self.paths[other])
            self.known[other] |= self.known[at]
        else:
            synced(self.paths[other], self.paths[at])
            StudyWriter(self.paths[at]).close()
        self.known[at] |= self.known[other]

    def last_words(self, at, signer, lifted_by):
        """Their answers known there, less those that a later one of ``lifted_by`` had seen."""
        known = {n: self.answers[n] for n in self.known[at]}
        lifted = {n for who, _, seen in known.values() if who in lifted_by for n in seen}
        return [said for n, (who, said, _) in known.items() if who == signer and n not in lifted]


@settings(max_examples=30)
@example((0, HOUR, 0), [], [(1, YES), (0, NO), (0, "merge")])
@example((0, HOUR, 0), [], [(1, NO), (0, "merge"), (0, YES), (0, "sync")])
@given(
    SKEWS,
    st.lists(st.tuples(STATION, ANSWER), max_size=3),
    st.lists(st.tuples(STATION, ANSWER | st.sampled_from(["merge", "sync"])), max_size=12),
)
def test_consent_is_what_all_the_answers_allow_that_no_later_one_had_seen(
    origin, tmp_path_factory, skews, by_old_stations, history
):
    stations = Stations(origin, tmp_path_factory.mktemp("stations"), skews)
    ann = stations.people[0]
    if by_old_stations:
        with at_station(stations.paths[0], is_old=True) as study:
            ann = enrol(study, shared=True)
        for path in stations.paths[1:]:
            merged(stations.paths[0], path)
    for at, said in by_old_stations:
        stations.answer(at, ann, said, is_old=True)
    for at, action in [*history, (0, "merge"), (1, "merge"), (0, "merge")]:
        if isinstance(action, str):
            stations.meet(at, action)
        else:
            stations.answer(at, ann, action)
        expected = tuple(map(all, zip(YES, *stations.last_words(at, ann, {ann}), strict=True)))
        assert choices(stations.paths[at], ann) == expected
    assert len({choices(path, ann) for path in stations.paths}) == 1


@settings(max_examples=20)
@given(
    SKEWS,
    st.lists(
        st.tuples(STATION, st.booleans(), ANSWER | st.sampled_from(["merge", "sync", "join"])),
        min_size=6,
        max_size=14,
    ),
)
def test_no_refusal_is_lost_through_joins_and_their_undoing(
    origin, tmp_path_factory, skews, history
):
    stations = Stations(origin, tmp_path_factory.mktemp("stations"), skews)
    for at, who, action in [*history, (0, 0, "merge"), (1, 0, "merge"), (0, 0, "merge")]:
        if action == "join":
            with at_station(stations.paths[at], skews[at]) as study:
                if joins := study.identities.joins:
                    undo_join(study, joins[0])
                else:
                    join(study, *stations.people[:: 1 if who else -1])
        elif isinstance(action, str):
            stations.meet(at, action)
        else:
            stations.answer(at, stations.people[who], action)
        for signer in stations.people:
            same = Study(stations.paths[at]).identities.ids_of(signer)
            for said in stations.last_words(at, signer, same):
                allowed = choices(stations.paths[at], signer)
                assert not any(now > then for now, then in zip(allowed, said, strict=True))


@pytest.mark.parametrize("is_old", [False, True])
def test_who_agrees_at_a_fast_station_and_takes_it_back_at_another_is_not_exported(pair, is_old):
    a, b, *_ = pair
    with at_station(a, is_old=is_old) as study:
        attend(study, cem := enrol(study, shared=True), 1)
    merged(a, b)
    with at_station(b, HOUR, is_old) as study:
        answer(study, cem, YES)
    with at_station(a, is_old=is_old) as study:
        take_back(study, cem, ["shared"])
    merged(b, a)
    assert Release(Study(a)).left_out == Release(Study(b)).left_out == [cem]
    with at_station(a, -HOUR) as study:
        answer(study, cem, YES)
    merged(a, b)
    assert Release(Study(b)).left_out == []


@pytest.mark.parametrize(
    ("has_two_stations", "hours", "is_shared"), [(0, 1, True), (1, 1, False), (1, 30, True)]
)
def test_old_answers_that_are_already_together_go_by_times_that_can_be_trusted(
    pair, tmp_path, monkeypatch, has_two_stations, hours, is_shared
):
    with at_station(pair[0], is_old=True) as study:
        attend(study, cem := enrol(study, shared=False), 1)
    if has_two_stations:
        monkeypatch.setenv("SIGCAPTURE_HOME", str(tmp_path / "another computer"))
    with at_station(pair[0], hours * HOUR, is_old=True) as study:
        answer(study, cem, YES)
        Visit(study, cem, 2)
    assert choices(pair[0], cem) == (True, True, is_shared)


def test_so_do_those_of_someone_who_answered_at_the_second_station_without_a_visit(
    pair, tmp_path, monkeypatch
):
    with at_station(pair[0], is_old=True) as study:
        attend(study, cem := enrol(study, shared=False), 1)
    monkeypatch.setenv("SIGCAPTURE_HOME", str(tmp_path / "another computer"))
    with at_station(pair[0], HOUR, is_old=True) as study:
        answer(study, cem, YES)
        attend(study, enrol(study), 1)
        assert not study.dossier(cem).signer.consent.shared
    assert choices(pair[0], cem) == NO
    with at_station(pair[0]) as study:
        answer(study, cem, YES)
    assert choices(pair[0], cem) == YES


def test_two_ids_from_two_stations_are_joined_under_the_stricter_answer(pair):
    a, b, *_ = pair
    with at_station(b, HOUR) as study:
        there = enrol(study, shared=True)
    with at_station(a) as study:
        here = enrol(study, shared=False)
    merged(a, b)
    with at_station(a) as study:
        join(study, there, here)
    assert choices(a, there) == NO


def test_what_a_slow_station_does_under_a_join_is_known_to_be_under_it(pair):
    a, b, ann, bob = pair
    with at_station(a) as study:
        take_back(study, ann, ["shared"])
        join(study, ann, bob)
    merged(a, b)
    with at_station(b, -HOUR) as study:
        answer(study, ann, YES)
        attend(study, ann, 2, Clock(1e9))
    with at_station(a) as study:
        undo_join(study, joins_of(study, ann)[0])
    merged(a, b)
    assert choices(a, ann) == NO
    assert [len(Study(a).dossier(each).unclaimed) for each in (ann, bob)] == [1, 0]


def test_an_undoing_covers_the_same_join_at_a_fast_station(pair):
    a, b, ann, bob = pair
    with at_station(b, HOUR) as study:
        join(study, bob, ann)
    with at_station(a) as study:
        join(study, ann, bob)
        undo_join(study, joins_of(study, ann)[0])
    merged(a, b)
    assert set(Study(b).dossiers) == {ann, bob}


@pytest.mark.parametrize("is_old", [False, True])
def test_a_restoring_does_not_lift_a_discard_that_it_had_not_seen(pair, is_old):
    a, b, ann, _ = pair
    (take,) = Study(a).takes(ann)
    with at_station(b, HOUR, is_old) as study:
        curation.discard(study, ann, take.id, "by mistake")
        curation.restore(study, ann, take.id)
    with at_station(a, is_old=is_old) as study:
        curation.discard(study, ann, take.id, "not hers")
    merged(a, b)
    assert Study(b).dossier(ann).discarded == {take.id: "not hers"}
    with at_station(b) as study:
        curation.restore(study, ann, take.id)
    merged(a, b)
    assert Study(a).dossier(ann).discarded == {}


def test_a_take_is_not_made_genuine_by_a_station_that_did_not_know_of_the_doubt(pair):
    a, b, ann, _ = pair
    (take,) = Study(a).takes(ann)
    for path, skew, kind in ((a, 0, "forgery"), (b, HOUR, "practice"), (b, HOUR, "genuine")):
        with at_station(path, skew) as study:
            curation.relabel(study, ann, take.id, Kind(kind))
    merged(a, b)
    assert [each.kind for each in Study(b).takes(ann)] == [Kind.FORGERY]


def test_an_erased_name_does_not_come_back_from_a_fast_station(pair):
    a, b, ann, _ = pair
    for path, skew, name in ((b, HOUR, "Ann Lee"), (a, 0, "")):
        with at_station(path, skew) as study:
            set_details(study, ann, {"name": name})
    merged(a, b)
    with at_station(b) as study:
        assert study.dossier(ann).signer.details == {}
        set_details(study, ann, {"name": "Ann"})
        assert study.dossier(ann).signer.details == {"name": "Ann"}


@pytest.mark.parametrize("is_old", [False, True])
def test_a_showing_at_a_fast_station_raises_the_takes_that_it_had_not_seen(pair, is_old):
    a, b, ann, bob = pair

    def forge(number):
        with at_station(a, is_old=is_old) as study:
            practice = FreePractice(study, bob, ann, step_at("blind"), True, Clock(1e9 + number))
            practice.submit(practice.task, TARGET.forge(number))

    forge(0)
    merged(a, b)
    with at_station(b, HOUR, is_old) as study:
        FreePractice(study, bob, ann, step_at("dynamic-trained"), clock=Clock(1e9 + HOUR))
    forge(1)
    merged(a, b)
    levels = [take.level for take in Study(b).takes(ann) if take.author == bob]
    assert levels == [Level.BLIND, Level.DYNAMIC_TRAINED]


def change(path, skew=0, is_old=False, **settings):
    with at_station(path, skew, is_old) as study:
        set_protocol(study, require_protocol(study).model_validate({**dump(path), **settings}))


def dump(path):
    return require_protocol(Study(path)).model_dump(mode="json")


LONGER = protocol_of([genuine(3)]).model_dump(mode="json")["visits"]


@pytest.mark.parametrize("meet", [merged, synced])
@pytest.mark.parametrize("is_old", [False, True])
def test_a_new_consent_text_outlasts_another_stations_change_of_steps(pair, meet, is_old):
    a, b, ann, _ = pair
    change(a, 0, is_old, consent="We also share.")
    change(b, HOUR, is_old, visits=LONGER)
    meet(a, b)
    assert (dump(b)["consent"], dump(b)["visits"]) == ("We also share.", LONGER)
    assert needs_to_be_asked(Study(b), ann)
    assert clashed_settings(Study(b)) == []


def test_a_text_that_was_changed_back_stays_so_whichever_way_the_news_travels(pair, tmp_path):
    a, b, *_ = pair
    change(a, consent="A draft.")
    c = shutil.copytree(a, tmp_path / "c")
    change(b, HOUR, visits=LONGER)
    merged(b, c)
    change(a, consent=PROTOCOL.consent)
    merged(a, shutil.copytree(b, tmp_path / "stick"))
    merged(a, c)
    assert (dump(c)["consent"], dump(c)["visits"]) == (PROTOCOL.consent, LONGER)


def test_a_translation_of_the_old_text_is_not_put_beside_the_new_one(pair):
    a, b, *_ = pair
    change(a, consent="We also share.")
    change(b, HOUR, consent_in={"es": "Grabamos."})
    merged(a, b)
    assert (dump(a)["consent"], dump(a)["consent_in"]) == ("We also share.", {})
    assert clashed_settings(Study(a)) == ["consent_in"]


def test_two_different_new_texts_are_pointed_out_until_the_protocol_is_set_again(pair):
    a, b, *_ = pair
    change(a, consent="One text.")
    change(b, consent="Another.")
    assert "differently: consent." in sigcapture("merge", a, b).stdout
    assert result_of("info", b)["protocol_clashes"] == ["consent"]
    change(a)
    merged(a, b)
    assert (dump(a) == dump(b), clashed_settings(Study(b))) == (True, [])


@pytest.mark.parametrize("skew", [HOUR, -HOUR])
def test_rival_decisions_come_out_the_same_whichever_clock_is_fast(pair, skew):
    a, b, ann, _ = pair
    (take,) = Study(a).takes(ann)
    for path, ahead, text, level in ((a, 0, "One", "regained"), (b, skew, "Another", "blind")):
        change(path, ahead, consent=text)
        with at_station(path, ahead) as study:
            curation.annotate(study, ann, take.id, text)
            curation.relabel(study, ann, take.id, Kind.FORGERY, Level(level))
            set_details(study, ann, {"name": text})
    merged(a, b)
    dossier = Study(a).dossier(ann)
    assert (dump(a)["consent"], dossier.signer.details["name"]) == ("Another", "Another")
    assert dossier.notes == {take.id: "Another / One"}
    assert [each.level for each in Study(a).takes(ann)] == [Level.REGAINED]
    with at_station(b, -2 * HOUR) as study:
        curation.annotate(study, ann, take.id, "Settled")
        assert study.dossier(ann).notes == {take.id: "Settled"}


def test_keeping_a_take_does_not_settle_a_doubt_that_its_station_had_not_seen(pair):
    a, b, ann, _ = pair
    (take,) = Study(a).takes(ann)
    with at_station(a) as study:
        said = study.dossier(ann).next_event(EventKind.DOUBTED, take.id, {"doubts": ["unlike"]})
        study.append(ann, events=[said])
    for doubts in ({take.id: ["unlike"]}, {}):
        with at_station(b, HOUR) as study:
            curation.keep(study, ann, take.id)
        merged(a, b)
        assert Study(a).dossier(ann).doubts == doubts
