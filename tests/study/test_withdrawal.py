import itertools
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import h5py
import pytest

from sigcapture.exchange.backup import back_up, forget_backup
from sigcapture.exchange.merge import merge
from sigcapture.model.errors import InputError
from sigcapture.model.event import Event, EventKind
from sigcapture.model.signer import Alias
from sigcapture.model.take import Kind, Take
from sigcapture.study import curation
from sigcapture.study.check import check
from sigcapture.study.consent import withdraw
from sigcapture.study.participants import join
from sigcapture.study.reader import Study
from sigcapture.study.releases import record_release
from sigcapture.study.schedule import Schedule
from sigcapture.study.writer import StudyWriter
from tests.collecting import (
    attend,
    enrol,
    forgery,
    fresh_signature,
    genuine,
    new_study,
    protocol_of,
)
from tests.commands import assert_refused, result_of, sigcapture

NAME, NOTE = "Zeynep Öztürk", "her sleeve dragged"


@dataclass
class Scene:
    """Ann, then Zeynep, then Cem. Zeynep has forged Ann, and Cem has forged Zeynep."""

    root: Path
    ann: str
    zeynep: str
    cem: str
    traces: list
    others_takes: set

    @property
    def study(self):
        return self.root / "study"

    def found(self, folder=""):
        """Which traces are in any file, temporary ones included, raw or decoded."""
        content = b""
        for path in filter(Path.is_file, (self.root / folder).rglob("*")):
            content += path.name.encode() + path.read_bytes()
            if h5py.is_hdf5(path):
                with h5py.File(path) as file:
                    content += b"".join(table[:].tobytes() for table in file.values())
        return [trace for trace in self.traces if trace in content]


@pytest.fixture
def scene(tmp_path):
    root = tmp_path / "all"
    with new_study(root / "study", protocol_of([genuine(2), forgery(2)])) as study:
        people = [enrol(study, name) for name in ("Ann", NAME, "Cem")]
        for signer in people:
            attend(study, signer, 1)
        takes = [take for signer in people for take in study.takes(signer)]
        hers = [take for take in takes if people[1] in (take.owner, take.author)]
        assert len(hers) == 6
        curation.annotate(study, hers[0].owner, hers[0].id, NOTE)
        back_up(study, root / "backup")
    traces = [NAME.encode(), NOTE.encode(), *(take.signature.x[20].tobytes() for take in hers)]
    return Scene(root, *people, traces, {take.id.encode() for take in takes if take not in hers})


def test_it_leaves_no_trace_in_the_study_or_its_backup(scene):
    assert scene.found("study") == scene.found("backup") == scene.traces
    shutil.copy(
        scene.study / "signers" / f"{scene.zeynep}.h5", scene.study / "signers" / ".a.saving"
    )
    with StudyWriter(scene.study) as study:
        record_release(study, "v1", {scene.zeynep: "S007"})
        report = withdraw(study, scene.zeynep)
        assert Schedule(study, 0).visits(scene.cem)[0].state == "done"
    assert scene.found() == []
    assert (report.unfinished, [each.known_as for each in report.releases]) == ([], ["S007"])
    for folder in ("study", "backup"):
        left = Study(scene.root / folder)
        assert set(left.index()["id"].tolist()) == scene.others_takes
        assert not check(left).problems


KILLED_AT_EACH_STEP = """
import itertools, os, shutil, signal, sys
from pathlib import Path
from sigcapture.study.consent import withdraw
from sigcapture.study.writer import StudyWriter
from tests.system_calls import watched_calls

root, signer = Path(sys.argv[1]), sys.argv[2]
shutil.copytree(root, root.with_name("before"))
for step in itertools.count():
    if (child := os.fork()) == 0:
        calls = itertools.count()
        def kill(name, arguments):
            if name in ("fsync", "replace", "unlink") and next(calls) == step:
                os.kill(os.getpid(), signal.SIGKILL)
        with StudyWriter(root / "study") as study, watched_calls(kill):
            withdraw(study, signer)
        os._exit(0)
    if os.waitpid(child, 0)[1] != signal.SIGKILL:
        break
    root.rename(root.with_name(f"killed-{step}"))
    shutil.copytree(root.with_name("before"), root)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_killed_at_any_step_it_is_honoured_at_once_and_finished_by_the_next_writer(scene):
    program = [sys.executable, "-c", KILLED_AT_EACH_STEP, scene.root, scene.zeynep]
    subprocess.run(program, check=True, cwd=Path(__file__).parents[2])
    outcomes = []
    for step in itertools.count():
        if not (killed := scene.root.with_name(f"killed-{step}")).exists():
            break
        shutil.rmtree(scene.root)
        killed.rename(scene.root)
        reader = Study(scene.study)
        outcomes.append(is_on_record := reader.find(scene.zeynep) is None)
        if is_on_record:
            assert set(reader.index()["id"].tolist()) == scene.others_takes
        with StudyWriter(scene.study) as study:
            assert study.unfinished == []
            assert scene.others_takes <= set(study.index()["id"].tolist())
        assert scene.found() == ([] if is_on_record else scene.traces)
    assert outcomes == sorted(outcomes)
    assert outcomes.count(True) > 20


@pytest.mark.parametrize("harmed_byte", [60, -500])
def test_one_that_a_damaged_file_blocks_is_unfinished_until_it_is_restored(scene, harmed_byte):
    anns = scene.study / "signers" / f"{scene.ann}.h5"
    data = bytearray(anns.read_bytes())
    data[harmed_byte if harmed_byte > 0 else data.index(scene.traces[2])] ^= 1
    anns.write_bytes(data)
    done = sigcapture("withdraw", scene.study, scene.zeynep, "--yes")
    assert_refused(done, "unfinished", anns.name)
    with StudyWriter(scene.study) as study:
        assert anns.name in study.unfinished[0]
    assert anns.read_bytes() == data
    shutil.copy(scene.root / "backup" / "signers" / anns.name, anns)
    with StudyWriter(scene.study) as study:
        assert study.unfinished == []
    assert scene.found() == []


@pytest.mark.parametrize("comes_back", [True, False])
def test_it_waits_for_a_backup_that_is_unplugged(scene, comes_back):
    backup = scene.root / "backup"
    backup.rename(scene.root.with_name("drawer"))
    with StudyWriter(scene.study) as study:
        assert "cannot be reached" in withdraw(study, scene.zeynep).unfinished[0]
        if not comes_back:
            forget_backup(study, backup)
    if comes_back:
        scene.root.with_name("drawer").rename(backup)
    with StudyWriter(scene.study) as study:
        assert study.unfinished == []
    assert scene.found() == []


@pytest.mark.parametrize("from_the_other", [False, True])
def test_a_merge_carries_it_and_brings_nothing_back(scene, from_the_other):
    other = scene.root / "other"
    with StudyWriter(scene.study) as study:
        merge(study, other)
        withdraw(study, scene.zeynep)
    with StudyWriter(other) as station:
        # Meanwhile she came back there under a second id, which was joined to her first.
        again = enrol(station, NAME)
        attend(station, again, 1, takes=1)
        scene.traces.append(station.takes(again)[0].signature.x[20].tobytes())
        join(station, again, scene.zeynep)
    with StudyWriter(other if from_the_other else scene.study) as study:
        assert merge(study, scene.study if from_the_other else other).problems == []
        assert {signer.id for signer in study.signers} == {scene.ann, scene.cem}
    assert scene.found() == []


def test_her_signatures_are_not_taken_in_again_under_another_name_or_unit(scene):
    with StudyWriter(scene.study) as study:
        hers = [take.signature for take in study.takes(scene.zeynep) if take.kind == Kind.GENUINE]
        withdraw(study, scene.zeynep)
        rescaled = [replace(s, x=s.x * 40 + 7, y=s.y * 40, unit="device", raw=None) for s in hers]
        assert study.withdrawals.covers_writer(Alias("Elsewhere", "U1"), rescaled)
        assert not study.withdrawals.covers_writer(Alias("Elsewhere", "U1"), [fresh_signature()])
        owner = study.add_signer(Alias("Elsewhere", "U2"))
        assert study.add_takes(Take(signature, owner) for signature in rescaled) == 0
        with pytest.raises(InputError, match="has withdrawn"):
            study.takes(scene.zeynep)


def test_the_command_deletes_nothing_without_yes(scene):
    assert_refused(sigcapture("withdraw", scene.study, scene.zeynep), "--yes")
    assert scene.found() == scene.traces
    typed = scene.zeynep.lower().replace("-", "")
    assert result_of("withdraw", scene.study, typed, "--yes")["unfinished"] == []
    assert scene.found() == []


def unmark(scene):
    """Leaves the backup and its record as 0.2.0 wrote them."""
    with StudyWriter(scene.root / "backup") as backup:
        backup.record(replacing=backup.events_of(EventKind.PURGED))
    with StudyWriter(scene.study) as study:
        (record,) = study.events_of(EventKind.BACKED_UP)
        study.record(Event(record.kind, data=record.data), replacing=[record])


@pytest.mark.parametrize("is_updated", [False, True])
def test_it_reaches_a_backup_of_an_older_version(scene, is_updated):
    unmark(scene)
    with StudyWriter(scene.study) as study:
        if is_updated:
            back_up(study)
        assert withdraw(study, scene.zeynep).unfinished == []
    assert scene.found() == []


def test_the_commands_say_which_backup_it_has_not_reached(scene):
    (scene.root / "backup").rename(scene.root / "renamed")
    with StudyWriter(scene.study) as study:
        withdraw(study, scene.zeynep)
    assert "not yet reached the backup" in sigcapture("check", scene.study).stdout


@pytest.mark.parametrize("folder", ["study", "backup"])
def test_files_that_a_sync_service_brings_back_fail_the_check_and_go_again(scene, folder):
    before = shutil.copytree(scene.study / "signers", scene.root.with_name("before"))
    with StudyWriter(scene.study) as study:
        withdraw(study, scene.zeynep)
    shutil.copytree(before, scene.root / folder / "signers", dirs_exist_ok=True)
    checkup = check(Study(scene.root / folder))
    assert checkup.files == 4
    assert ["has withdrawn" in str(each) for each in checkup.problems] == [True, True]
    with StudyWriter(scene.study) as study:
        assert withdraw(study, scene.zeynep).unfinished == []
    assert scene.found() == []


def test_an_unknown_file_in_a_backup_is_named(scene):
    (scene.root / "backup" / "old.zip").touch()
    with StudyWriter(scene.study) as study:
        assert "old.zip: not one of the study's files" in back_up(study).warning


@pytest.mark.parametrize("in_its_place", ["another study", "a station's copy", "a new backup"])
@pytest.mark.parametrize("is_old", [False, True])
def test_it_waits_for_a_backup_whose_place_something_else_has_taken(scene, in_its_place, is_old):
    backup = scene.root / "backup"
    if is_old:
        unmark(scene)
    backup.rename(renamed := scene.root / "renamed")
    with StudyWriter(scene.study) as study:
        if in_its_place == "another study":
            new_study(backup, protocol_of([genuine(1)])).close()
        else:
            (back_up if in_its_place == "a new backup" else merge)(study, backup)
        before = (backup / "study.h5").read_bytes()
        (obstacle,) = withdraw(study, scene.zeynep).unfinished
    assert "in its place" in obstacle
    assert ((backup / "study.h5").read_bytes() == before) == (in_its_place != "a new backup")
    shutil.rmtree(backup)
    renamed.rename(backup)
    with StudyWriter(scene.study) as study:
        assert study.unfinished == []
    assert scene.found() == []


def test_one_that_an_older_version_counted_as_done_in_another_study_is_taken_up_again(scene):
    unmark(scene)
    (backup := scene.root / "backup").rename(renamed := scene.root / "renamed")
    new_study(backup, protocol_of([genuine(1)])).close()
    with StudyWriter(scene.study) as study:
        withdraw(study, scene.zeynep)
        (record,) = study.events_of(EventKind.BACKED_UP)
        data = {**record.data, "withdrawn": [scene.zeynep]}
        study.record(Event(record.kind, data=data), replacing=[record])
    with StudyWriter(scene.study) as study:
        assert "a different study" in study.unfinished[0]
    shutil.rmtree(backup)
    renamed.rename(backup)
    StudyWriter(scene.study).close()
    assert scene.found() == []


def test_a_backup_that_was_made_again_outlasts_the_forgetting_of_the_destroyed_one(scene):
    shutil.rmtree(backup := scene.root / "backup")
    with StudyWriter(scene.study) as study:
        back_up(study, backup)
        forget_backup(study, backup)
        assert withdraw(study, scene.zeynep).unfinished == []
    assert scene.found() == []


def test_releases_are_named_until_their_recipients_were_told(scene):
    other = scene.root / "other"
    with StudyWriter(scene.study) as study:
        record_release(study, "Release 1a (here)", {scene.zeynep: "007", scene.ann: "002"})
        merge(study, other)
    assert_refused(sigcapture("withdraw", scene.study, scene.zeynep, "--told"), "not withdrawn")
    for command in (["withdraw", scene.study, scene.zeynep, "--yes"], ["check", scene.study]):
        said = sigcapture(*command).stdout
        assert re.search(r"Release 1a \(here\), of [-\d]+, as signer 007", said)
        assert f"{scene.zeynep} --told" in said
    assert result_of("withdraw", scene.study, scene.zeynep, "--told")["releases_to_tell"] == []
    with StudyWriter(other) as station:
        record_release(station, "Release 2b (there)", {scene.zeynep: "001"})
    (due,) = result_of("merge", other, scene.study)["releases_to_tell"]
    assert (due["release"], due["known_as"]) == ("Release 2b (there)", "001")
