import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigcapture.exchange.backup import back_up, backups
from sigcapture.exchange.merge import merge
from sigcapture.model.errors import InputError, StorageError
from sigcapture.study import curation
from sigcapture.study.check import check
from sigcapture.study.consent import give_consent, withdraw
from sigcapture.study.participants import join, participants
from sigcapture.study.reader import Study
from sigcapture.study.schedule import Schedule
from sigcapture.study.separation import undo_join
from sigcapture.study.writer import StudyWriter
from tests.collecting import attend, enrol, forgery, genuine, new_study, protocol_of
from tests.commands import assert_refused, result_of, sigcapture

PROTOCOL = protocol_of([genuine(1), forgery(1)], [genuine(1)], gap_days=0)


def content(path):
    study = Study(path)
    assert not check(study).problems
    index = study.index(with_discarded=True)[["id", "owner", "author", "kind"]]
    return (
        sorted(index.tolist()),
        {s.id: (s, study.dossier(s.id).discarded) for s in study.signers},
        {s.id: [visit.state for visit in Schedule(study, 2e9).visits(s.id)] for s in study.signers},
    )


def files(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*.h5")}


@pytest.fixture
def study(tmp_path):
    with new_study(tmp_path / "a", PROTOCOL) as study:
        for _ in range(2):
            attend(study, enrol(study), 1)
        yield study


def act(study, action, pick):
    people = [signer.id for signer in participants(study)]
    if action == "arrive" or len(people) < 2:
        attend(study, enrol(study), 1)
        return
    signer, other = people[pick % len(people)], people[(pick + 1) % len(people)]
    match action:
        case "return":
            attend(study, signer, 2)
        case "consent":
            give_consent(study, signer, recorded=True, shown_to_forgers=True, shared=pick % 2 == 0)
        case "discard":
            curation.discard(study, signer, study.takes(signer, True)[0].id, f"reason {pick}")
        case "join":
            join(study, signer, other)
        case "undo":
            for joining in study.identities.joins[-1:]:
                if study.find(joining.subject):
                    undo_join(study, joining)
        case "withdraw":
            withdraw(study, signer)


ACTIONS = st.sampled_from(
    ["arrive", "return", "consent", "discard", "join", "undo", "withdraw", "merge"]
)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.booleans(), ACTIONS, st.integers(0, 9)), min_size=4, max_size=10))
def test_whatever_happens_at_two_stations_one_merge_levels_them(tmp_path_factory, history):
    root = tmp_path_factory.mktemp("stations")
    with new_study(root / "a", PROTOCOL) as first:
        for _ in range(3):
            act(first, "arrive", 0)
        merge(first, root / "b")
    for is_first, action, pick in [*history, (history[0][0], "merge", 0)]:
        here, there = (root / "a", root / "b")[:: 1 if is_first else -1]
        with StudyWriter(here) as study:
            if action == "merge":
                assert merge(study, there).problems == []
            else:
                act(study, action, pick)
    assert content(root / "a") == content(root / "b")
    before = files(root)
    with StudyWriter(root / "a") as study:
        merge(study, root / "b")
    assert files(root) == before


@pytest.mark.parametrize("is_later_here", [True, False])
def test_a_refusal_wins_in_either_direction(study, tmp_path, is_later_here):
    merge(study, tmp_path / "b")
    signer = study.signers[0].id
    with StudyWriter(tmp_path / "b") as other:
        earlier, later = (other, study) if is_later_here else (study, other)
        give_consent(earlier, signer, recorded=True, shared=True)
        give_consent(later, signer, recorded=True, shared=False)
    merge(study, tmp_path / "b")
    for path in (study.path, tmp_path / "b"):
        assert not Study(path).dossier(signer).signer.consent.shared


def test_only_a_copy_of_the_same_study_is_merged(study, tmp_path):
    new_study(tmp_path / "stranger", PROTOCOL).close()
    for folder, words in (("stranger", "a different study"), ("a", "itself"), ("a/in", "inside")):
        with pytest.raises(InputError, match=words):
            merge(study, tmp_path / folder)
    assert Study(tmp_path / "stranger").signers == []


def test_the_commands(study, tmp_path):
    study.close()
    assert result_of("merge", study.path, tmp_path / "b")["sent"] == 3
    assert result_of("merge", tmp_path / "b", study.path)["sent"] == 0
    assert_refused(sigcapture("backup", study.path), "no backup folder")
    assert result_of("backup", study.path, tmp_path)["folder"] == str(tmp_path / "a backup")
    assert content(tmp_path / "a backup") == content(study.path)


def test_a_backup_follows_the_study_and_mends_its_own_damage(study, tmp_path):
    first = back_up(study, tmp_path / "copy")
    next((tmp_path / "copy" / "signers").iterdir()).write_bytes(b"rot")
    attend(study, enrol(study), 1)
    assert back_up(study).verified_at > first.verified_at
    assert content(tmp_path / "copy") == content(study.path)
    assert backups(Study(tmp_path / "copy")) == []


def test_damage_in_the_study_never_replaces_its_backup(study, tmp_path):
    verified = back_up(study, tmp_path / "copy").verified_at
    before = content(study.path)
    study.close()
    (damaged := next((study.path / "signers").iterdir())).write_bytes(b"rot")
    with StudyWriter(study.path) as again:
        with pytest.raises(StorageError, match=damaged.name):
            back_up(again)
        assert backups(again)[-1].verified_at == verified
    shutil.copy(tmp_path / "copy" / "signers" / damaged.name, damaged)
    assert content(study.path) == before


def test_a_backup_that_holds_more_than_the_study_is_not_written_over(study, tmp_path):
    back_up(study, tmp_path / "copy")
    with StudyWriter(tmp_path / "copy") as copy:
        attend(copy, copy.signers[0].id, 2)
    before = content(tmp_path / "copy")
    with pytest.raises(StorageError, match="merge the two"):
        back_up(study)
    assert content(tmp_path / "copy") == before
    merge(study, tmp_path / "copy")
    assert back_up(study).verified_at


def test_an_unplugged_drive_is_not_replaced_by_a_folder_on_this_disk(study, tmp_path):
    back_up(study, tmp_path / "stick" / "copy")
    shutil.rmtree(tmp_path / "stick")
    with pytest.raises(StorageError, match="connect its drive"):
        back_up(study)
    assert not (tmp_path / "stick").exists()


def test_a_study_put_back_from_an_old_copy_learns_withdrawals_from_its_backup(study, tmp_path):
    back_up(study, tmp_path / "copy")
    shutil.copytree(study.path, tmp_path / "old", ignore=shutil.ignore_patterns("*.lock"))
    withdraw(study, gone := study.signers[0].id)
    with StudyWriter(tmp_path / "old") as old:
        back_up(old)
        assert gone not in old.stored
    assert content(tmp_path / "old") == content(tmp_path / "copy") == content(study.path)


def test_a_destroyed_backup_can_be_forgotten_by_command(study, tmp_path):
    back_up(study, tmp_path / "copy")
    shutil.rmtree(tmp_path / "copy")
    study.close()
    assert_refused(sigcapture("withdraw", study.path, gone := study.signers[0].id, "--yes"), "copy")
    result_of("backup", study.path, tmp_path / "copy", "--forget")
    assert result_of("withdraw", study.path, gone)["unfinished"] == []
