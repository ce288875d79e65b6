import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sigcapture import Signature
from sigcapture.cli import main
from sigcapture.exchange.demo import add_synthetic_signers
from sigcapture.kiosk.founding import create_store
from sigcapture.storage.single import save_signature
from sigcapture.study.writer import StudyWriter
from sigcapture.synthesis.signers import SyntheticSigner
from tests.commands import assert_refused, result_of, sigcapture


@pytest.fixture
def saved(tmp_path):
    def save(name, signature):
        save_signature(tmp_path / name, signature)
        return tmp_path / name

    return save


@pytest.fixture
def references(saved):
    paths = [saved(f"{number}.h5", SyntheticSigner(1).sign(number)) for number in range(3)]
    return [word for path in paths for word in ("--reference", path)]


@pytest.fixture
def study(tmp_path):
    with StudyWriter(tmp_path / "study", create=True) as writer:
        add_synthetic_signers(writer, 2, forgeries=3)
    return writer.path


def test_verify_exits_with_its_decision(saved, references):
    genuine = result_of("verify", saved("g.h5", SyntheticSigner(1).sign(9)), *references)
    other = sigcapture("verify", saved("o.h5", SyntheticSigner(2).sign()), *references, "--json")
    assert genuine["decision"] == "accept"
    assert (other.returncode, json.loads(other.stdout)["decision"]) == (1, "reject")
    assert json.loads(other.stdout)["score"] < genuine["score"]


def test_verify_on_svc2004_files(svc2004):
    folder = svc2004 / "Task2"
    references = [word for n in range(1, 6) for word in ("--reference", folder / f"U1S{n}.TXT")]
    assert sigcapture("verify", folder / "U1S6.TXT", *references).returncode == 0
    assert sigcapture("verify", folder / "U2S6.TXT", *references).returncode == 1


def test_verify_names_the_file_that_it_cannot_use(saved, references, tmp_path):
    dot = saved("dot.h5", Signature([0], [1], [1]))
    assert sigcapture("verify", dot, *references).returncode == 1
    assert_refused(sigcapture("verify", references[1], "--reference", dot), "dot.h5", "dot")
    assert_refused(sigcapture("verify", tmp_path / "gone.h5", *references), "gone", "no such")
    assert_refused(sigcapture("verify", tmp_path / "two\nlines.h5", *references), "two\\nlines")
    untimed = saved("untimed.h5", Signature(None, range(20), [0, 5] * 10))
    assert_refused(sigcapture("verify", untimed, *references), "untimed.h5", "no times")


@pytest.mark.parametrize("line", ["info @", "lognormal @", "verify @ --reference @"])
def test_every_command_that_reads_a_file_takes_the_reading_options(tmp_path, line):
    made = SyntheticSigner(1).sign()
    rows = zip(made.x, made.y, made.pressure * 90_000, strict=True)
    (path := tmp_path / "a.txt").write_text("".join(f"{x} {y} {p}\n" for x, y, p in rows))
    words = [path if word == "@" else word for word in line.split()]
    words += ["--columns", "x,y,p", "--rate", "100"]
    assert_refused(sigcapture(*words), "--pressure-max")
    assert json.loads(sigcapture(*words, "--pressure-max", "90000", "--json").stdout)


@pytest.mark.parametrize("line", ["chek", "verify a", "info a --rate fast", "info a --nothing"])
def test_a_mistyped_command_gets_one_line(line):
    assert_refused(sigcapture(*line.split()), "--help")


def run_into(output, *arguments):
    command = [sys.executable, "-m", "sigcapture", *map(str, arguments)]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, timeout=300)


@pytest.mark.parametrize(("signer", "code"), [(1, 0), (2, 1)])
def test_a_closed_pipe_leaves_the_exit_code_to_tell_the_verdict(saved, references, signer, code):
    questioned = saved("g.h5", SyntheticSigner(signer).sign(9))
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed:
        done = run_into(closed, "verify", questioned, *references)
    assert (done.returncode, done.stderr) == (code, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_goes_nowhere_is_never_a_verdict(saved, references):
    arguments = "verify", saved("g.h5", SyntheticSigner(1).sign(9)), *references
    with Path("/dev/full").open("w") as full:
        assert_refused(run_into(full, *arguments), "standard output: no space")


def test_pipes_carry_utf_8_whatever_the_systems_code_page(tmp_path):
    options = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    name, passphrase = "Yazıcı 签名", "çok gizli şifre 签名"
    printed = sigcapture("protocol", "five-minute").stdout.replace("Five minutes", name)
    (tmp_path / "protocol.toml").write_text(printed, "utf-8")
    assert sigcapture("protocol", tmp_path / "protocol.toml", **options).stdout == printed
    assert_refused(sigcapture("info", tmp_path / f"{name}.csv", **options), name)
    create_store(tmp_path / "kiosk", passphrase)[0].close()
    check = "kiosk", tmp_path / "kiosk", "--check", "--passphrase-stdin"
    for sent in (passphrase, f"\ufeff{passphrase}\n"):
        assert sigcapture(*check, input=sent, **options).returncode == 0
    assert_refused(sigcapture(*check, input="çok", encoding="cp1252", **options), "UTF-8")


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files")
@pytest.mark.parametrize("room", [5_000, 200_000])
def test_hdf5_that_cannot_be_written_whole_is_no_crash(study, room):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    out = study.parent / "out" / "a.h5"
    arguments = "export", study, out, "--format", "hdf5", "--include-unshared"
    assert_refused(sigcapture(*arguments, preexec_fn=limit), "not saved")
    assert not out.parent.exists()


def test_ctrl_c_is_one_line_and_leaves_no_half_export(study, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sigcapture.exchange.exporting.writing.datasheet", interrupt)
    arguments = ["export", study, out := study.parent / "out", "--format", "csv"]
    monkeypatch.setattr(sys, "argv", ["sigcapture", *map(str, arguments), "--include-unshared"])
    with pytest.raises(SystemExit, match="130"):
        main()
    (message,) = capsys.readouterr().err.splitlines()
    assert "interrupted" in message
    assert not out.exists()


def test_info_counts_a_study_and_describes_a_file(study, saved):
    facts = result_of("info", study)
    assert [facts[name] for name in ("signers", "genuine", "forgeries")] == [2, 40, 6]
    assert facts["synthetic"] == 46
    signature = SyntheticSigner(1).sign()
    facts = result_of("info", saved("one.h5", signature))
    assert (facts["samples"], facts["rate_hz"], facts["unit"]) == (len(signature), 100, "mm")


def test_check_passes_a_sound_study_and_names_a_damaged_file(study):
    assert result_of("check", study)["takes"] == 46
    path = next((study / "signers").iterdir())
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 4
    path.write_bytes(data)
    assert_refused(sigcapture("check", study), path.name, "damaged")


def test_what_is_not_a_study_is_refused(tmp_path):
    assert_refused(sigcapture("check", tmp_path), "not a study")
    assert_refused(sigcapture(tmp_path / "nothing"), "nothing", "no such")


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
@pytest.mark.parametrize("odd", ["loop", "file/inside", "L" * 300], ids=lambda name: name[:9])
@pytest.mark.parametrize(
    "line",
    [
        *("info @", "check @", "import @ --into study", "protocol @", "protocol svc2004 --into @"),
        *("export study @ --format csv --include-unshared", "merge study @", "backup study @"),
    ],
)
def test_a_path_that_cannot_be_used_is_named_in_one_line(study, monkeypatch, capsys, line, odd):
    monkeypatch.chdir(study.parent)
    (study.parent / "file").touch()
    (study.parent / "loop").symlink_to("loop")
    monkeypatch.setattr(sys, "argv", ["sigcapture", *line.replace("@", odd).split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    (message,) = capsys.readouterr().err.splitlines()
    assert odd in message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_without_a_display_the_application_says_so():
    assert_refused(sigcapture(), "no display")


def modules_after(program):
    program += "\nimport sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


def test_help_and_the_start_page_load_nothing_heavy():
    heavy = {"h5py", "numba", "numpy", "pydantic", "pyqtgraph", "scipy", "sklearn"}
    asking = (
        "import contextlib, sys; from sigcapture.cli import main; sys.argv[1:] = ['--help']\n"
        "with contextlib.suppress(SystemExit): main()"
    )
    launching = (
        "from sigcapture.gui.app import MainWindow, start_qt\n"
        "app = start_qt(); window = MainWindow(); window.show(); app.processEvents()"
    )
    assert not modules_after(asking) & (heavy | {"PySide6"})
    assert not modules_after(launching) & heavy
