import errno
import itertools
import os
import stat
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from sigcapture.model.errors import SaveError, StudyInUseError
from sigcapture.model.take import Take
from sigcapture.study import writer as writer_module
from sigcapture.study.check import check
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter
from tests.samples import squiggle
from tests.system_calls import watched_calls

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def ids(study):
    return {id_.decode() for id_ in study.index()["id"]}


def run_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_save_writes_syncs_renames_syncs_the_folder_and_only_then_returns(writer, owner):
    steps = []

    def note(name, arguments):
        if name == "fsync":
            status = os.fstat(arguments[0])
            steps.append(("fsync folder" if stat.S_ISDIR(status.st_mode) else name, status.st_ino))
        elif name == "write":
            steps.append((name, os.fstat(arguments[0]).st_ino))
        elif name == "replace":
            steps.append(("rename", Path(arguments[0]).stat().st_ino))

    with watched_calls(note):
        writer.add_takes([Take(squiggle(70), owner)])
        steps.append(("acknowledge", None))
    folder = writer.path / "signers"
    file = (folder / f"{owner}.h5").stat().st_ino
    assert steps == [
        ("write", file),
        ("fsync", file),
        ("rename", file),
        ("fsync folder", folder.stat().st_ino),
        ("acknowledge", None),
    ]


@pytest.mark.parametrize("starts_a_file", [False, True])
def test_a_save_that_fails_at_any_step_loses_nothing_and_can_be_retried(
    writer, owner, monkeypatch, starts_a_file
):
    if starts_a_file:
        monkeypatch.setattr(writer_module, "PART_BYTES", 1)
    for failing in itertools.count():
        before, take = ids(writer), Take(squiggle(100 + failing), owner)
        calls = itertools.count()

        def fail(name, arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")

        try:
            with watched_calls(fail):
                writer.add_takes([take])
            break
        except SaveError as error:
            message = str(error)
        assert "the disk is full" in message
        assert not list(writer.path.rglob("*.saving"))
        assert before <= ids(Study(writer.path)) <= before | {take.id}
        writer.add_takes([take])
        reopened = Study(writer.path)
        assert not check(reopened).problems
        assert len(reopened.index()) == len(before) + 1
    assert failing >= (8 if starts_a_file else 4)


@posix_only
def test_a_writer_killed_at_200_random_moments_loses_no_acknowledged_take(tmp_path):
    output = run_python("-m", "tests.storage.killed_writer", str(tmp_path), "200")
    acknowledged, killed_in_mid_save = map(int, output.split())
    assert acknowledged > 0
    assert killed_in_mid_save > 0


def test_the_next_writer_clears_what_a_crash_left(writer):
    leftover = writer.path / "signers" / ".x1y2.saving"
    leftover.write_bytes(b"half a file")
    writer.close()
    StudyWriter(writer.path).close()
    assert not leftover.exists()


def test_a_second_writer_is_refused_and_readers_are_not(writer):
    with pytest.raises(StudyInUseError, match="another sigcapture window or command"):
        StudyWriter(writer.path)
    assert len(Study(writer.path).index()) == 6
    writer.close()
    StudyWriter(writer.path).close()


@posix_only
def test_a_read_only_folder_is_named_and_can_still_be_read():
    program = """
        import os, shutil, tempfile
        from pathlib import Path
        from sigcapture.model.errors import SaveError
        from sigcapture.study.reader import Study
        from sigcapture.study.writer import StudyWriter

        with tempfile.TemporaryDirectory() as first_use:
            StudyWriter(first_use, create=True).close()
        if os.geteuid() == 0:  # root may write anywhere
            os.setuid(65534)
        with tempfile.TemporaryDirectory() as name:
            StudyWriter(name, create=True).close()
            for path in [*Path(name).rglob("*"), Path(name)]:
                path.chmod(0o500)
            try:
                StudyWriter(name)
            except SaveError as error:
                print(error, len(Study(name).index()))
    """
    assert run_python("-c", textwrap.dedent(program)).endswith(
        "not saved: the folder is read-only or belongs to someone else 0\n"
    )
