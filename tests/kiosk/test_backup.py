import errno
import shutil
from pathlib import Path

import pytest

from sigcapture.kiosk.backup import back_up, backup_of, check_folder, restore
from sigcapture.kiosk.founding import create_store
from sigcapture.kiosk.gate import Gate, PassphraseError
from sigcapture.kiosk.upkeep import Upkeep
from sigcapture.model.errors import DamagedFileError, InputError, SaveError, StorageError
from tests.collecting import DAY
from tests.kiosk.rig import ADA, BEN, PASSPHRASE, flip, leaks, stored_files
from tests.system_calls import refusing, watched_calls


@pytest.fixture
def backup(rig, tmp_path):
    (tmp_path / "drive").mkdir()
    rig.sign(BEN), rig.fail(3)
    rig.office.configure(backup_folder=str(tmp_path / "drive"))
    Upkeep(rig.store).run()
    return backup_of(rig.store)


def contents(folder):
    return {path: path.read_bytes() for path in stored_files(folder)}


def test_a_backup_restores_signers_locks_and_attempts(rig, backup, tmp_path):
    rig.store.close()
    shutil.rmtree(rig.folder)
    assert leaks([backup], []) == []
    restore(backup, tmp_path / "new", Gate(backup).open(rig.recovery_code).key)
    rig.reopen(tmp_path / "new")
    assert rig.store.attempt(rig.store.ledger.recent[0])
    assert rig.gets_in(BEN)
    assert not rig.gets_in(ADA)
    back_up(rig.store)
    with pytest.raises(InputError, match="empty folder"):
        restore(backup, tmp_path / "new", rig.store.key)


def test_it_is_daily(rig, backup):
    before = contents(backup)
    rig.sign(BEN)
    Upkeep(rig.store).run()
    assert contents(backup) == before
    rig.clock.now += DAY
    Upkeep(rig.store).run()
    assert len(stored_files(backup / "attempts")) == 5


def test_an_erasure_and_a_new_passphrase_reach_it_at_once(rig, backup):
    who = rig.store.who(BEN.id)
    assert len(list(backup.rglob(f"*{who}*"))) == 3
    rig.office.erase(BEN.id)
    assert not list(rig.folder.rglob(f"*{who}*"))
    rig.reopen()
    Upkeep(rig.store).run()
    assert not list(backup.rglob(f"*{who}*"))
    assert [path.name for path in backup.glob("roster*")] == [
        p.name for p in rig.folder.glob("roster*")
    ]
    rig.office.change_passphrase("quite another passphrase")
    Upkeep(rig.store).run()
    with pytest.raises(PassphraseError):
        Gate(backup).open(PASSPHRASE)


def test_damage_is_never_copied_over_it(rig, backup):
    before = contents(backup)
    flip(damaged := stored_files(rig.folder / "signers")[0])
    with pytest.raises(DamagedFileError, match=damaged.name):
        back_up(rig.store)
    assert contents(backup) == before


def test_damage_to_it_stops_a_restore_and_the_next_backup_mends_it(rig, backup, tmp_path):
    for name in ("signers/*", "trail", "head", "kiosk.json"):
        flip(next(backup.glob(name)))
        with pytest.raises(DamagedFileError):
            restore(backup, tmp_path / "new", rig.store.key)
        assert not (tmp_path / "new").exists()
        back_up(rig.store)
    restore(backup, tmp_path / "new", rig.store.key)


def test_it_shows_up_a_whole_store_that_was_put_back(rig, backup, tmp_path):
    earlier = shutil.copytree(rig.folder, tmp_path / "earlier")
    rig.fail(3, BEN.id)
    back_up(rig.store)
    rig.reopen(earlier)
    with pytest.raises(DamagedFileError, match="earlier state"):
        back_up(rig.store)


def test_the_kiosk_goes_on_meanwhile_and_a_crash_leaves_it_whole(rig, backup, tmp_path):
    rig.enrol(ADA)
    crashes, meanwhile = [], [lambda: rig.office.erase(ADA.id), lambda: rig.sign(BEN)]
    back_up(rig.store, lambda *_: meanwhile and meanwhile.pop()())
    assert rig.store.ledger.backup_due(rig.clock.now)
    assert len(stored_files(rig.folder / "signers")) == 1

    def copy_the_drive(name, _):
        if name == "fsync":
            crashes.append(shutil.copytree(backup, tmp_path / f"crash{len(crashes)}"))

    with watched_calls(copy_the_drive):
        back_up(rig.store)
    for crash in crashes:
        restore(crash, crash.with_suffix(".restored"), rig.store.key)


def test_an_unplugged_drive_is_reported_and_not_made_anew(rig, backup):
    shutil.rmtree(backup.parent)
    with pytest.raises(SaveError, match="unplugged"):
        back_up(rig.store)
    with pytest.raises(InputError, match="outside"):
        rig.office.configure(backup_folder=str(rig.folder / "inside"))


@pytest.mark.parametrize("folder", ["signers", "imprints", "attempts"])
def test_an_erasure_that_leaves_a_file_says_so_and_still_reaches_the_backup(rig, backup, folder):
    who, upkeep = rig.store.who(BEN.id), Upkeep(rig.store)
    with refusing("unlink", str(rig.folder / folder)):
        for work in (lambda: rig.office.erase(BEN.id), upkeep.run):
            with pytest.raises(StorageError, match=f"{who}.*not removed: permission denied"):
                work()
    assert not list(backup.rglob(f"*{who}*"))
    upkeep.run()
    assert not list(rig.folder.rglob(f"*{who}*"))


def test_a_store_that_could_not_be_made_can_be_tried_again(rig, backup, tmp_path):
    for make in (
        lambda: restore(backup, tmp_path / "restored", rig.store.key),
        lambda: create_store(tmp_path / "new", PASSPHRASE)[0].close(),
    ):
        with refusing("replace", "kiosk.json", errno.ENOSPC), pytest.raises(SaveError):
            make()
        make()


def test_it_can_be_checked_on_a_read_only_drive(rig, backup):
    with refusing("open", "writer.lock", errno.EROFS):
        assert len(check_folder(backup, rig.store.key).members()) == 2


@pytest.mark.parametrize("name", ["trail", "head", "kiosk.json"])
def test_a_file_that_may_not_be_read_is_not_called_damaged(rig, monkeypatch, name):
    def refuse(path, *arguments, real=Path.open, **options):
        if path.name == name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(StorageError, match=f"{name}: permission denied$"):
        rig.store.check()
