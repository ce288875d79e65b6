"""What Windows does differently with files. What needs no Windows runs everywhere."""

import ctypes
import errno
import itertools
import re
import sys
import threading

import pytest

from sigcapture.exchange.exporting.writing import ExportRequest, export
from sigcapture.kiosk.founding import create_store
from sigcapture.model.errors import SaveError
from sigcapture.model.event import EventKind
from sigcapture.model.take import Take
from sigcapture.storage import durable
from sigcapture.storage.single import save_signature
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter
from tests.collecting import enrol, genuine, new_study, protocol_of
from tests.commands import assert_refused, result_of, sigcapture
from tests.samples import squiggle
from tests.system_calls import watched_calls

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def study(tmp_path):
    with new_study(tmp_path / "Yazıcı 签名", protocol_of([genuine(2)])) as made:
        for signer in (enrol(made, shared=True), enrol(made, shared=True)):
            made.add_takes(Take(squiggle(50 + n), signer, number=n) for n in (1, 2))
        yield made


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def releases(study):
    return len(list(Study(study.path).events_of(EventKind.RELEASED)))


def test_a_forbidden_folder_is_refused_at_the_first_try(tmp_path):
    tries = []

    def forbid(name, arguments):
        if name == "open":
            tries.append(arguments[0])
            raise PermissionError(errno.EACCES, "Permission denied", str(arguments[0]))

    with watched_calls(forbid), pytest.raises(SaveError, match="belongs to someone else"):
        durable.replace_file(tmp_path / "a.h5", b"data")
    assert len(tries) == 1


@pytest.mark.parametrize("later", ["csv", "svc2004"])
def test_an_export_that_fails_at_any_move_leaves_the_old_one_whole(study, tmp_path, later):
    export(study, ExportRequest(out := tmp_path / "out", "csv"))
    before = contents(out)
    for failing in itertools.count():
        moves = itertools.count()

        def fail(name, arguments, moves=moves, failing=failing):
            if name == "replace" and out in arguments[0].parents and next(moves) == failing:
                raise OSError(errno.EIO, "Input/output error")

        try:
            with watched_calls(fail):
                export(study, ExportRequest(out, later, overwrite=True))
            break
        except SaveError:
            assert contents(out) == before
    assert failing >= 7
    listed = {line[66:] for line in (out / "manifest.sha256").read_text("utf-8").splitlines()}
    present = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
    assert present == {*listed, "manifest.sha256"}


@windows_only
def test_an_export_over_a_file_that_is_open_changes_and_records_nothing(study, tmp_path):
    export(study, ExportRequest(out := tmp_path / "out", "csv"))
    before, held = contents(out), sorted(out.rglob("*.csv"))[-1]
    words = f"{re.escape(held.name)}: not saved: another program has it open"
    with held.open(), pytest.raises(SaveError, match=words):
        export(study, ExportRequest(out, "svc2004", overwrite=True))
    assert (contents(out), releases(study)) == (before, 1)


@windows_only
@pytest.mark.parametrize("change", [durable.remove_file, lambda to: durable.replace_file(to, b"")])
def test_a_file_that_is_open_is_waited_for_and_then_named(tmp_path, change):
    (path := tmp_path / "held.h5").write_bytes(b"old")
    with path.open() as held:
        with pytest.raises(SaveError, match=r"held\.h5: not saved: another program has it open"):
            change(path)
        assert contents(tmp_path) == {path: b"old"}
        threading.Timer(0.2, held.close).start()
        change(path)
    assert b"old" not in contents(tmp_path).values()


@pytest.mark.parametrize(
    "name",
    [
        "a" * 300 + ".h5",
        *(
            pytest.param(name, marks=windows_only)
            for name in ("a?b.h5", "12:30.h5", "a.h5.", "nul")
        ),
    ],
    ids=lambda name: name[:8],
)
def test_a_name_that_the_disk_refuses_is_refused_before_anybody_signs(tmp_path, name):
    assert_refused(sigcapture("record", f"{tmp_path}/{name}"), name)
    assert contents(tmp_path) == {}


def allowed(path):
    """Whom the access list names."""
    security, text = ctypes.WinDLL("advapi32"), ctypes.c_wchar_p()
    descriptor, size = ctypes.create_string_buffer(4096), ctypes.c_ulong()
    assert security.GetFileSecurityW(str(path), 4, descriptor, 4096, ctypes.byref(size))
    to_text = security.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert to_text(descriptor, 1, 4, ctypes.byref(text), None)
    return set(re.findall(r"\(A;[^)]*;([^;)]+)\)", text.value))


@windows_only
def test_no_other_account_may_open_what_is_stored(study, tmp_path):
    everyone, users, anyone_signed_in = "WD", "BU", "AU"
    for name in ("existing", "kiosk"):
        (tmp_path / name).mkdir()
    StudyWriter(tmp_path / "existing", create=True).close()
    create_store(tmp_path / "kiosk", "violet anchor mitten ladder")[0].close()
    export(study, ExportRequest(tmp_path / "release.csv", "csv"))
    durable.replace_file(tmp_path / "one.h5", b"")
    for path in tmp_path.rglob("*"):
        if path.name != "writer.lock":
            assert not allowed(path) & {everyone, users, anyone_signed_in}, path


@windows_only
def test_import_expands_wildcards(tmp_path):
    (folder := tmp_path / "[1]").mkdir()
    for count, name in enumerate(("a.h5", "b.h5", "c.hdf5"), 50):
        save_signature(folder / name, squiggle(count))
    result_of("import", folder / "*.h5", "--into", tmp_path / "study", "--writer", "P1")
    assert len(Study(tmp_path / "study").index()) == 2
