"""What a thief, a vandal or a power cut can do to the files."""

import shutil
import stat
import sys
from pathlib import Path

import pytest

import sigcapture
from sigcapture.kiosk import vault
from sigcapture.kiosk.entries import Outcome
from sigcapture.kiosk.gate import Gate, PassphraseError
from sigcapture.kiosk.keys import KEY_FILE
from sigcapture.kiosk.store import Store
from sigcapture.kiosk.upkeep import Upkeep
from sigcapture.model.errors import (
    DamagedFileError,
    NewerFormatError,
    SigcaptureError,
    StorageError,
)
from sigcapture.study.reader import Study
from tests.collecting import DAY
from tests.kiosk.rig import ADA, BEN, PASSPHRASE, flip, leaks, stored_files
from tests.system_calls import watched_calls

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "kiosk-format-1"


def signer_file(rig, member):
    (path,) = rig.folder.glob(f"signers/{rig.store.who(member.id)}.*")
    return path


def open_and_check(rig):
    Gate(rig.folder)
    with Store(rig.folder, rig.store.key) as store:
        store.check()


@pytest.fixture
def summarised(rig, monkeypatch):
    monkeypatch.setattr(vault, "_ENTRIES_BETWEEN_SUMMARIES", 1)
    rig.office.configure(kept_days=5)
    rig.sign(), rig.fail(2)
    rig.store.vault.summarise()
    rig.fail(1, "nobody")
    return rig


def test_no_file_or_name_gives_anything_away(summarised, tmp_path):
    rig = summarised
    rig.station.attempt(ADA.id, signature := rig.genuine())
    reference = rig.store.references(rig.store.who(BEN.id))[0].signature
    assert leaks([rig.folder], [signature, reference]) == []
    (tmp_path / "plain").write_bytes(signature.x.tobytes() + ADA.name.encode("utf-16-le"))
    assert len(leaks([tmp_path], [signature])) == 2
    if sys.platform != "win32":
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in rig.folder.rglob("*"))


def test_a_kiosk_is_no_study_so_the_train_page_cannot_open_it(rig):
    with pytest.raises(SigcaptureError):
        Study(rig.folder)


def test_a_changed_byte_in_any_file_is_reported(summarised):
    rig = summarised
    with pytest.raises(PassphraseError):
        Gate(rig.folder).open("wrong")
    rig.store.close()
    files = stored_files(rig.folder)
    kinds = {path.relative_to(rig.folder).parts[0].partition(".")[0] for path in files}
    assert kinds == {
        *["attempts", "head", "imprints", "kiosk", "roster", "settings", "signers"],
        "summary",
        "trail",
        "tries",
    }
    for path in files:
        size = path.stat().st_size
        for at in {*range(0, size, 1 if size < 600 else size // 5), size - 1}:
            flip(path, at)
            with pytest.raises(StorageError, match=path.name):
                open_and_check(rig)
            flip(path, at)


@pytest.mark.parametrize("deed", ["changed", "swapped", "deleted", "older"])
def test_a_tampered_signer_file_is_never_acted_on(rig, deed):
    older = signer_file(rig, ADA).read_bytes()
    rig.enrol(ADA)
    path = signer_file(rig, ADA)
    {
        "changed": lambda: flip(path),
        "swapped": lambda: shutil.copy(signer_file(rig, BEN), path),
        "deleted": path.unlink,
        "older": lambda: path.write_bytes(older),
    }[deed]()
    rig.reopen()
    for member in (ADA, BEN):
        result = rig.station.attempt(ADA.id, rig.genuine(member))
        assert (result.outcome, path.name in result.fault) == (Outcome.OUT_OF_SERVICE, True)
    assert not rig.standing().failures
    assert rig.gets_in(BEN)
    rig.enrol(ADA)
    assert rig.gets_in()


@pytest.mark.parametrize("deed", ["cut", "head removed", "trail removed"])
def test_failures_cannot_be_cut_off_the_trail(rig, deed):
    before = (trail := rig.folder / "trail").read_bytes()
    rig.fail(3)
    trail.unlink() if deed == "trail removed" else trail.write_bytes(before)
    if deed == "head removed":
        (rig.folder / "head").unlink()
    with pytest.raises(DamagedFileError):
        rig.reopen()


def test_a_torn_last_entry_is_dropped_and_a_whole_one_counts(rig):
    rig.fail()
    trail, head = rig.folder / "trail", rig.folder / "head"
    before, old_head = trail.stat().st_size, head.read_bytes()
    rig.station.out_of_service("", "x")
    whole, count = trail.read_bytes(), rig.store.ledger.count
    for end in (before + 1, before + 4, before + 30, len(whole) - 1, len(whole)):
        trail.write_bytes(whole[:end])
        head.write_bytes(old_head)
        rig.reopen()
        assert rig.store.ledger.count == count - (end < len(whole))
        rig.office.unlock("nobody")
        rig.reopen()
        rig.store.check()


def test_a_crash_at_any_step_leaves_each_action_done_or_not(rig, tmp_path):
    crashes = []

    def copy_the_disk(name, _):
        if name in ("fsync", "replace"):
            crashes.append(shutil.copytree(rig.folder, tmp_path / str(len(crashes))))

    with watched_calls(copy_the_disk):
        rig.fail()
        rig.enrol(ADA)
        rig.office.erase(BEN.id)
    assert len(crashes) > 20
    for crash in crashes:
        rig.reopen(crash)
        Upkeep(rig.store).run()
        assert len(list(crash.glob("signers/*"))) == len(rig.store.members)
        assert not list(crash.rglob("*.saving"))
        assert rig.gets_in()


def test_the_summary_says_what_the_whole_trail_does(summarised):
    summarised.reopen()
    quick = summarised.store.ledger
    (summarised.folder / "summary").unlink()
    summarised.reopen()
    assert summarised.store.ledger == quick


def test_old_attempts_go_but_are_still_known_as_replays(rig):
    rig.station.attempt(ADA.id, old := rig.genuine())
    entry = rig.store.ledger.recent[-1]
    rig.fail(1, "nobody")
    rig.clock.now += 90 * DAY
    Upkeep(rig.store).run()
    assert len(rig.store.attempt(entry).signature) == len(old)
    rig.clock.now += DAY
    Upkeep(rig.store).run()
    assert rig.store.attempt(entry) is None
    assert stored_files(rig.folder / "attempts") == []
    assert len(stored_files(rig.folder / "imprints")) == 2
    rig.station.attempt(ADA.id, old)
    assert rig.cause() == "replay"


@pytest.mark.parametrize("years", [-50, 50])
def test_a_clock_that_was_wrong_once_does_not_spoil_later_attempts(rig, years):
    rig.sign()
    for step in (years, -years):
        rig.clock.now += step * 365 * DAY
        rig.sign()
        Upkeep(rig.store).run()
    first, _, last = map(rig.store.attempt, rig.store.ledger.recent)
    assert last
    assert bool(first) == (years < 0)


def test_a_newer_format_is_refused_by_name(rig):
    path = rig.folder / KEY_FILE
    path.write_text(path.read_text().replace('"format":1', '"format":2'))
    with pytest.raises(NewerFormatError, match="update sigcapture"):
        rig.reopen()


def test_a_store_of_format_1_still_works(rig, tmp_path):
    """Every later version must pass this with the fixture as it is."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    recorded = Gate(folder).open(FORMAT_1.with_suffix(".txt").read_text().split()[-1])
    rig.store.close()
    rig.store.key = Gate(folder).open(PASSPHRASE).key
    assert rig.store.key == recorded.key
    rig.clock.now += DAY + 60
    rig.reopen(folder)
    rig.store.check()
    assert list(rig.store.members.values()) == [ADA, BEN]
    assert (rig.store.settings.level, rig.store.settings.kept_days) == ("strict", 30)
    assert rig.station.claim(BEN.id).outcome is Outcome.SEE_STAFF
    first = rig.store.attempt(rig.store.ledger.recent[0]).signature
    assert first.synthetic
    rig.station.attempt(ADA.id, first)
    assert rig.cause() == "replay"
    template = [take.signature for take in rig.store.references(rig.store.who(ADA.id))]
    assert len(template) == 5
    held_back = sigcapture.read(FORMAT_1.with_suffix(".h5"))
    assert rig.station.attempt(ADA.id, held_back).outcome is Outcome.ACCEPTED
