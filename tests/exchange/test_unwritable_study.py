"""A study whose own disk is full or read-only."""

import errno
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from sigcapture.exchange.backup import back_up
from sigcapture.exchange.exporting.writing import ExportRequest, export
from sigcapture.model.errors import SaveError
from sigcapture.model.folders import data_folder
from sigcapture.study.check import check
from sigcapture.study.consent import withdraw
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter, opened_to_copy
from tests.collecting import attend, enrol, genuine, new_study, protocol_of
from tests.system_calls import watched_calls

either_fault = pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])


@contextmanager
def failing(code, *folders):
    """A full disk refuses new files, and a read-only one the lock as well."""

    def refuse(name, arguments):
        if name == "open" and any(map(Path(arguments[0]).is_relative_to, folders)):
            is_lock = str(arguments[0]).endswith(".lock")
            if arguments[1] & (os.O_WRONLY | os.O_RDWR) and (code == errno.EROFS or not is_lock):
                raise OSError(code, os.strerror(code), arguments[0])

    with watched_calls(refuse):
        yield


@pytest.fixture
def path(tmp_path):
    with new_study(tmp_path / "bad disk" / "s", protocol_of([genuine(1)])) as study:
        for _ in range(2):
            attend(study, enrol(study, shared=True), 1)
    return study.path


def withdraw_one(path):
    with StudyWriter(path) as study:
        return withdraw(study, study.signers[0].id)


@either_fault
def test_it_is_backed_up_and_a_later_withdrawal_reaches_that_backup(path, tmp_path, code):
    with failing(code, path), opened_to_copy(path) as study:
        backup = back_up(study, tmp_path / "backup")
    assert backup.warning.startswith(f"{path}: ")
    assert os.strerror(code).lower() in backup.warning
    assert (check(Study(backup.folder)).problems, len(Study(backup.folder).index())) == ([], 2)
    assert withdraw_one(path).unfinished == []
    assert len(Study(backup.folder).stored) == 1


@either_fault
@pytest.mark.parametrize("is_moved", [False, True])
def test_it_is_exported_and_a_later_withdrawal_names_that_release(path, tmp_path, code, is_moved):
    with failing(code, path), opened_to_copy(path) as study:
        result = export(study, ExportRequest(tmp_path / "out", "csv"))
    assert len(list((tmp_path / "out").rglob("*.csv"))) == 2
    assert result.warnings[0].startswith(f"{path}: the study could not record")
    if is_moved:
        path = shutil.copytree(path, tmp_path / "good disk")
    assert [each.release for each in withdraw_one(path).releases] == [
        f"{result.release.name} (out)"
    ]


def test_if_the_users_own_folder_is_full_too_the_record_lies_beside_the_release(path, tmp_path):
    with failing(errno.ENOSPC, path, data_folder()), opened_to_copy(path) as study:
        (warning,) = export(study, ExportRequest(tmp_path / "out.zip", "csv")).warnings
        assert "will not reach" in back_up(study, tmp_path / "backup").warning
    (record,) = tmp_path.glob("*.h5")
    assert str(record) in warning
    shutil.move(record, path)
    assert len(withdraw_one(path).releases) == 1


def test_a_release_that_can_be_recorded_nowhere_is_not_made(path, tmp_path):
    (out := path.with_name("drive")).mkdir()

    def refuse(name, arguments):
        if name == "replace" and not Path(arguments[1]).is_relative_to(out):
            raise OSError(errno.ENOSPC, "No space left on device")

    with watched_calls(refuse), opened_to_copy(path) as study:
        with pytest.raises(SaveError, match=r"s: the study could not.*nothing exported"):
            export(study, ExportRequest(out, "csv"))
        assert list(out.iterdir()) == []


@either_fault
def test_a_bad_target_is_the_one_that_is_blamed(path, tmp_path, code):
    with failing(code, target := tmp_path / "target"), opened_to_copy(path) as study:
        with pytest.raises(SaveError, match=r"^\S*target.backup"):
            back_up(study, target / "backup")
        with pytest.raises(SaveError, match=r"^\S*target.out"):
            export(study, ExportRequest(target / "out", "csv"))
