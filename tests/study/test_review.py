"""Whose signature a take is, judged by the other takes as they come."""

import itertools

import pytest

import sigcapture
from sigcapture.evaluation.reporting.overview import warnings_of
from sigcapture.exchange.exporting.writing import ExportRequest, export
from sigcapture.model.take import Take
from sigcapture.study import curation
from sigcapture.study.agreement import is_their_own, odd_ones
from sigcapture.study.free_practice import FreePractice
from sigcapture.study.reader import Study
from sigcapture.study.references import references_of
from sigcapture.study.visit import Visit
from tests.collecting import enrol, forgery, genuine, new_study, protocol_of
from tests.forging import step_at

HANDS = {"A": sigcapture.SyntheticSigner(11), "B": sigcapture.SyntheticSigner(4)}
_serial = itertools.count()


@pytest.fixture
def study_of(tmp_path):
    def make(*visits):
        made.append(new_study(tmp_path / "s", protocol_of(*visits, gap_days=0)))
        return made[0]

    made = []
    yield make
    made[0].close()


def sign(visit, hands, **options):
    """One take for each letter. Returns their ids."""
    ids = []
    for hand in hands:
        signature = HANDS[hand].sign(next(_serial))
        ids.append(Take(signature, visit.task.owner).id)
        visit.submit(visit.task, signature, **options)
    return ids


def doubts(study, signer, ids):
    found = Study(study.path).dossier(signer).doubts
    return [" ".join(found.get(id_, [])) for id_ in ids]


@pytest.mark.parametrize("hands", ["BAA", "ABA", "AAB", "BBAAA", "BABAA", "BBBAAAA", "AAAA"])
def test_the_takes_of_the_minority_are_doubted_wherever_they_come(study_of, hands):
    study = study_of([genuine(7)])
    ids = sign(Visit(study, ada := enrol(study), 1), hands)
    assert doubts(study, ada, ids) == ["unlike" if hand == "B" else "" for hand in hands]
    shown = [take.id for take in references_of(study, ada)]
    assert shown == [id_ for id_, hand in zip(ids, hands, strict=True) if hand == "A"]


def test_of_two_that_disagree_neither_is_shown_until_one_is_kept(study_of):
    study = study_of([genuine(2), forgery(1)])
    ids = sign(Visit(study, ada := enrol(study), 1), "BA")
    assert doubts(study, ada, ids) == ["no-majority"] * 2
    sign(visit := Visit(study, enrol(study), 1), "BB")
    assert (visit.task, visit.progress.owed) == (None, 1)
    curation.keep(study, ada, ids[1])
    visit.advance()
    assert visit.task.owner == ada
    assert [take.id for take in references_of(study, ada)] == ids[1:]


def test_a_take_that_is_doubted_for_any_cause_is_not_shown(study_of):
    study = study_of([genuine(1), forgery(1)])
    sign(Visit(study, ada := enrol(study), 1), "A", left_the_box=True)
    sign(visit := Visit(study, enrol(study), 1), "B")
    assert visit.task is None
    with pytest.raises(sigcapture.SigcaptureError, match="no undoubted signature"):
        references_of(study, ada)


def test_settling_one_doubt_leaves_the_others_and_the_operators_ruling_stands(study_of):
    study = study_of([genuine(5)])
    visit = Visit(study, ada := enrol(study), 1)
    ids = sign(visit, "B") + sign(visit, "A", left_the_box=True) + sign(visit, "A")
    assert doubts(study, ada, ids) == ["unlike", "off-box", ""]
    curation.keep(study, ada, ids[0])
    sign(visit, "A")
    assert doubts(study, ada, ids) == ["", "off-box", ""]


def test_whoever_comes_to_a_later_visit_does_not_outvote_the_first(study_of):
    study = study_of([genuine(2)], [genuine(3)])
    ids = sign(Visit(study, ada := enrol(study), 1), "AA") + sign(Visit(study, ada, 2), "BBB")
    assert doubts(study, ada, ids) == ["", "", "unlike", "unlike", "unlike"]


def test_a_reference_that_proves_wrong_gives_way_and_its_forgeries_are_doubted(study_of):
    study = study_of([genuine(5), forgery(2)])
    ids = sign(first := Visit(study, ada := enrol(study), 1), "BB")
    forger = Visit(study, enrol(study), 1)
    forger.skip(forger.task, rest_of_step=True)
    forger.submit(forger.task, forged := HANDS["B"].forge(1))
    ids += sign(first, "AAA")
    assert doubts(study, ada, [Take(forged, ada).id]) == ["doubted-reference"]
    assert references_of(study, ada)[0].id == ids[2]


def test_an_only_take_is_not_shown_while_its_visit_asks_for_more(study_of):
    study = study_of([genuine(2), forgery(1)])
    sign(first := Visit(study, ada := enrol(study), 1), "A")
    sign(forger := Visit(study, enrol(study), 1), "BB")
    assert (forger.task, forger.progress.owed) == (None, 1)
    sign(first, "A")
    forger.advance()
    assert forger.task.owner == ada


def test_an_odd_take_that_was_never_judged_is_not_shown_either(study_of):
    study = study_of([genuine(1)])
    ada = enrol(study)
    takes = [Take(HANDS[hand].sign(n), ada, number=n) for n, hand in enumerate("BAA", 1)]
    study.add_takes(takes)
    assert [take.id for take in references_of(study, ada)] == [take.id for take in takes[1:]]


@pytest.mark.parametrize(
    ("level", "doubt"), [("static-trained", ["own-signature"]), ("random", [])]
)
def test_a_forger_who_writes_their_own_signature_is_doubted(study_of, level, doubt):
    study = study_of([genuine(2), forgery(2, level)])
    sign(Visit(study, enrol(study), 1), "AA")
    sign(visit := Visit(study, enrol(study), 1), "BB")
    assert visit.submit(visit.task, HANDS["B"].sign(next(_serial))) == doubt
    assert visit.submit(visit.task, HANDS["A"].forge(1)) == []


def test_so_is_one_who_forges_before_they_have_signed(study_of):
    study = study_of([forgery(1), genuine(2)])
    sign(Visit(study, ada := enrol(study), 1), "AA")
    ids = sign(Visit(study, enrol(study), 1), "BB")
    assert doubts(study, ada, ids[:1]) == ["own-signature"]


def test_real_hands(svc2004):
    def takes(writer, *numbers):
        paths = (svc2004 / "Task2" / f"U{writer}S{number}.TXT" for number in numbers)
        return [Take(sigcapture.read(path), "") for path in paths]

    for writer in range(1, 6):
        own, others = takes(writer, 1, 2, 3), takes(writer + 1, 1, 2, 3)
        assert odd_ones([others[0], *own]) == {others[0].id: "unlike"}
        assert is_their_own(*takes(writer, 4), own, others)
        assert not is_their_own(*takes(writer + 1, 21), own, others)


def test_a_take_that_was_kept_for_one_doubt_can_get_another(study_of):
    study = study_of([genuine(3)])
    ids = sign(visit := Visit(study, ada := enrol(study), 1), "B", left_the_box=True)
    curation.keep(study, ada, ids[0])
    ids += sign(visit, "AA")
    assert doubts(study, ada, ids) == ["unlike", "", ""]


def test_forgeries_in_free_practice_are_judged_too(study_of):
    study = study_of([genuine(2)])
    sign(Visit(study, ada := enrol(study), 1), "AA")
    sign(Visit(study, bob := enrol(study), 1), "BB")
    practice = FreePractice(study, bob, ada, step_at("static-trained"), with_takes=True)
    assert doubts(study, ada, sign(practice, "B")) == ["own-signature"]


def test_a_skilled_forgery_that_comes_first_is_not_shown(study_of, svc2004):
    study = study_of([genuine(5)])
    for writer in range(1, 11):
        ada = enrol(study)
        files = (svc2004 / "Task2" / f"U{writer}S{n}.TXT" for n in (21, 2, 3, 4, 5))
        takes = [Take(sigcapture.read(file), ada, number=n) for n, file in enumerate(files, 1)]
        study.add_takes(takes)
        assert takes[0].id not in [take.id for take in references_of(study, ada)]


def test_a_forgers_own_signature_is_no_trial_until_it_is_kept(study_of, tmp_path):
    study = study_of([genuine(3), forgery(2)])
    sign(first := Visit(study, ada := enrol(study), 1), "AA")
    sign(first, "A", left_the_box=True)
    *_, own = sign(visit := Visit(study, enrol(study), 1), "BBBB")
    visit.submit(visit.task, HANDS["A"].forge(1))
    export(study, ExportRequest(tmp_path / "out", "csv", include_unshared=True))
    assert "2 of them were doubted" in (tmp_path / "out" / "datasheet.md").read_text("utf-8")
    for trials in (1, 2):
        found = sigcapture.evaluate(study.path, "susig-single-session", references=2, cores=1)
        assert len(found.scores_of("default", "skilled")) == trials
        assert (found.forgeries_left_out, found.as_dict()["doubted"]) == (2 - trials, 1)
        said = " ".join(warnings_of(found))
        assert ("Doubtful takes" in said, "Forgeries left out" in said) == (True, trials == 1)
        curation.keep(study, ada, own)
