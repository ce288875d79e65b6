import shutil

import pytest

from sigcapture.exchange.backup import back_up
from sigcapture.exchange.exporting.writing import ExportRequest, export
from sigcapture.model.errors import StorageError
from sigcapture.study.check import check
from sigcapture.study.consent import give_consent, take_back, withdraw
from sigcapture.study.participants import join
from sigcapture.study.reader import Study
from sigcapture.study.separation import joins_of, undo_join
from sigcapture.study.writer import StudyWriter
from tests.collecting import attend, enrol, forgery, genuine, new_study, protocol_of
from tests.commands import assert_refused, result_of, sigcapture
from tests.stations import HOUR, at_station, choices, synced
from tests.system_calls import refusing

NAME = "Zeynep Öztürk"
NAMES = {
    "Dropbox": "{stem} (Lab's conflicted copy 2027-01-04).h5",
    "OneDrive": "{stem}-DESKTOP-4F2.h5",
    "Syncthing": "{stem}.sync-conflict-20270104-101500-ABCDEFG.h5",
    "iCloud": "{stem} 2.h5",
    "Google Drive": "{stem} (1).h5",
    "numbered": "{stem}.1.h5",
    "by hand": "Copy of {stem}.H5.bak",
}


@pytest.fixture
def pair(tmp_path):
    """Two copies of a study in which Zeynep has forged Ann."""
    protocol = protocol_of([genuine(1), forgery(1)], [genuine(1)], gap_days=0)
    with new_study(tmp_path / "a", protocol) as study:
        people = [enrol(study, name, shared=True) for name in ("Ann", NAME)]
        for signer in people:
            attend(study, signer, 1)
    return study.path, shutil.copytree(study.path, tmp_path / "b"), *people


def content(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_what_only_a_copy_holds_counts_at_once_and_is_merged_in(pair, name):
    a, b, ann, zeynep = pair
    with StudyWriter(b) as study:
        attend(study, ann, 2)
        take_back(study, ann, ["shared"])
        withdraw(study, zeynep)
    with at_station(a, HOUR) as study:
        give_consent(study, ann, recorded=True, shared=True)
    copies = synced(b, a, name)
    for is_merged in (False, True):
        study = Study(a)
        assert (list(study.dossiers), len(study.index())) == ([ann], 2)
        assert choices(a, ann) == (True, False, False)
        assert len(check(study).problems) == (0 if is_merged else 4)
        StudyWriter(a).close()
    assert not any(path.exists() for path in copies)
    assert NAME.encode() not in content(a)


@pytest.mark.parametrize("place", ["signers", "signers (conflicted copy)", "."])
def test_a_withdrawal_reaches_copies_that_came_while_the_study_was_open(pair, tmp_path, place):
    a, b, ann, zeynep = pair
    with StudyWriter(b) as study:
        attend(study, zeynep, 2)
        hers = [t for each in (ann, zeynep) for t in study.takes(each) if t.author == zeynep]
    with StudyWriter(a) as study:
        back_up(study, backup := tmp_path / "backup")
        for folder in (a / place, backup / place):
            folder.mkdir(exist_ok=True)
            for signer in (ann, zeynep):
                shutil.copy(b / "signers" / f"{signer}.h5", folder / f"{signer} (conflict).h5")
        assert withdraw(study, zeynep).unfinished == []
        assert all(study.withdrawals.covers(take.signature) for take in hers)
    for trace in (NAME.encode(), *(take.signature.x[20].tobytes() for take in hers)):
        assert trace in content(b)
        assert trace not in content(a) + content(backup)
    assert check(Study(a)).problems == []


def test_a_withdrawal_that_replaces_study_h5_under_an_open_study_is_kept(pair):
    a, b, _, zeynep = pair
    with StudyWriter(b) as study:
        withdraw(study, zeynep)
    with StudyWriter(a) as study:
        shutil.copy(b / "study.h5", a)
        enrol(study)
    assert Study(a).find(zeynep) is None


def test_an_answer_under_a_join_that_was_undone_before_it_arrived_widens_nothing(pair):
    a, b, ann, zeynep = pair
    with StudyWriter(a) as study:
        take_back(study, ann, ["shared"])
        join(study, ann, zeynep)
    shutil.copytree(a, b, dirs_exist_ok=True)
    with StudyWriter(a) as study:
        undo_join(study, joins_of(study, ann)[0])
    with StudyWriter(b) as study:
        give_consent(study, ann, recorded=True, shared=True)
    shutil.copy(b / "signers" / f"{ann}.h5", a / "signers")
    assert choices(a, ann) == (True, False, False)
    StudyWriter(a).close()
    assert (choices(a, ann), choices(a, zeynep)) == ((True, False, False), (True, False, True))


def test_a_copy_that_cannot_be_merged_in_stays_and_still_counts(pair):
    a, b, ann, _ = pair
    with StudyWriter(b) as study:
        attend(study, ann, 2)
    (copy,) = synced(b, a)
    with refusing("replace", ann), StudyWriter(a) as study:
        assert len(study.dossier(ann).genuine) == 2
    assert copy.exists()


def test_half_a_copy_stops_an_export_and_goes_with_its_signer(pair, tmp_path):
    a, _, _, zeynep = pair
    half = a / "signers" / f"{zeynep} (conflicted copy).h5"
    half.write_bytes((a / "signers" / f"{zeynep}.h5").read_bytes()[:5000])
    with StudyWriter(a) as study:
        with pytest.raises(StorageError, match="conflicted copy"):
            export(study, ExportRequest(tmp_path / "out", "csv"))
        assert withdraw(study, zeynep).unfinished == []
    assert not half.exists()


@pytest.mark.parametrize("name", ["names.xlsx", "signers/old.zip", "before", "other study.h5"])
def test_an_unknown_file_is_named_and_left_alone(pair, tmp_path, name):
    a, b, _, zeynep = pair
    if name == "before":
        shutil.copytree(b, a / name)
    elif name.endswith(".h5"):
        StudyWriter(tmp_path / "other", create=True).close()
        shutil.copy(tmp_path / "other" / "study.h5", a / name)
    else:
        (a / name).write_text(NAME)
    (problem,) = check(Study(a)).problems
    with StudyWriter(a) as study:
        assert withdraw(study, zeynep).unfinished == [str(problem)]
    assert str(a / name) in str(problem)
    with StudyWriter(a) as study:
        assert study.unfinished == [str(problem)]
    (a / name).rename(tmp_path / "moved out")
    with StudyWriter(a) as study:
        assert study.unfinished == []


def test_the_commands_name_an_unknown_file_but_not_a_systems_own(pair):
    a = pair[0]
    for name in (".DS_Store", "signers/Thumbs.db", "._study.h5", "writer (conflicted copy).lock"):
        (a / name).write_text("x")
    assert result_of("check", a)["ok"]
    (a / "notes.txt").write_text(NAME)
    assert_refused(sigcapture("check", a), "notes.txt")
    assert "notes.txt" in sigcapture("info", a).stderr
