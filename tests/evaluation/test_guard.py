"""No file that the user names lands on a study or in a kiosk's store."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from sigcapture import SyntheticSigner
from sigcapture.evaluation.reporting.report import write_report
from sigcapture.evaluation.reporting.score_files import write_scores
from sigcapture.matching.models import save_model, shipped_model
from sigcapture.model.errors import InputError
from sigcapture.storage.flat import write_flat
from sigcapture.storage.outputs import check_output, write_output
from sigcapture.storage.single import save_signature
from tests import commands

FIXTURES = Path(__file__).parents[1] / "fixtures"
SIGNER = "3E1DN-ZNJXG.h5"
with_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")


@pytest.fixture
def stores(tmp_path, monkeypatch):
    """A study and a kiosk's store in the working folder. The test must leave both as they were."""
    shutil.copytree(FIXTURES / "study-format-1", tmp_path / "study")
    shutil.copytree(FIXTURES / "kiosk-format-1", tmp_path / "kiosk")
    monkeypatch.chdir(tmp_path)

    def contents():
        paths = (path for store in ("study", "kiosk") for path in (tmp_path / store).rglob("*"))
        return {path: path.read_bytes() for path in paths if path.is_file()}

    before = contents()
    yield
    assert contents() == before


@pytest.mark.parametrize(
    "path",
    [
        "study/study.h5",
        "study/STUDY.H5",
        "study/study.h5.",
        "study/study (conflicted copy).h5",
        "study/writer.lock",
        "study/signers/../study.h5",
        "kiosk/../study/./study.h5",
        f"study/signers/{SIGNER}",
        "study/signers/3E1DN-ZNJXG.2.h5",
        "study/signers/scores.txt",
        "kiosk/kiosk.json",
        "kiosk/trail",
        "kiosk/attempts/20833/new.csv",
    ],
)
def test_a_stores_files_are_refused_however_they_are_spelt(stores, path):
    with pytest.raises(InputError, match=r"a study keeps|kiosk's store"):
        write_output(Path(path), b"scores")


@with_links
@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("study/study.h5", "link"),
        ("study/writer.lock", "link"),
        ("study", "link/study.h5"),
        ("study/signers", f"link/{SIGNER}"),
        ("study/signers", "link/../study.h5"),
        ("kiosk/signers", "link/../head"),
    ],
)
def test_links_lead_to_no_store(stores, target, path):
    Path("link").symlink_to(target)
    with pytest.raises(InputError, match=r"a study keeps|kiosk's store"):
        write_output(Path(path), b"scores")


def test_a_studys_file_is_known_by_its_content_too(stores):
    os.link(f"study/signers/{SIGNER}", "hard")
    with Path("release.h5").open("w+b") as file:
        write_flat(file, [], [])
    for name in ("hard", "release.h5"):
        with pytest.raises(InputError, match="a study's own file"):
            check_output(Path(name), overwrite=True)


def test_a_study_that_has_lost_its_first_file_is_still_guarded(tmp_path):
    shutil.copytree(FIXTURES / "study-format-1" / "signers", tmp_path / "signers")
    with pytest.raises(InputError, match="a study keeps"):
        write_output(tmp_path / "study.h5", b"scores")


def test_other_files_are_written_and_replaced(stores):
    save_signature(Path("study.h5"), SyntheticSigner(1).sign())
    for path in map(Path, ("study.h5", "kiosk.json", "trail", "study/../r.html", "study/r.html")):
        write_output(path, b"mine")
        assert path.read_bytes() == b"mine"
        path.unlink()


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("evaluate study --overwrite --scores", "study/study.h5"),
        ("evaluate study --overwrite --report", f"study/signers/{SIGNER}"),
        ("fit study --overwrite --out", "kiosk/kiosk.json"),
        ("record --overwrite", "study/study.h5"),
        ("kiosk kiosk --export-trail", "study/writer.lock"),
    ],
)
def test_commands_refuse(stores, command, path):
    commands.assert_refused(commands.sigcapture(*command.split(), path), Path(path), "outside the")


@pytest.mark.parametrize("write", [write_scores, write_report])
def test_python_calls_refuse(stores, evaluation, write):
    with pytest.raises(InputError, match="a study keeps"):
        write(evaluation, f"study/signers/{SIGNER}", overwrite=True)


def test_the_windows_files_are_refused(stores, qtbot):
    from PySide6.QtPrintSupport import QPrintDialog
    from PySide6.QtWidgets import QWidget

    from sigcapture.gui.compare.pdf import write_pdf
    from sigcapture.gui.printing import ask_to_print
    from sigcapture.gui.tablet.printed_sheet import paint_sheet
    from sigcapture.gui.unsaved import save_file
    from sigcapture.matching.examination import examine

    path, hand = Path("study/study.h5"), SyntheticSigner(1)
    with pytest.raises(InputError, match="a study keeps"):
        save_file(path, hand.sign())
    with pytest.raises(InputError, match="a study keeps"):
        write_pdf(path, examine(hand.sign(1), [hand.sign(2)]), ["questioned", "reference"])
    if sys.platform != "linux":
        return  # Elsewhere it is the system that prints to a file.
    qtbot.addWidget(page := QWidget())
    ask_to_print(page, paint_sheet)
    dialog = page.findChild(QPrintDialog)
    dialog.printer().setOutputFileName(str(path))
    with qtbot.captureExceptions() as raised:
        dialog.done(QPrintDialog.DialogCode.Accepted)
    assert "a study keeps" in str(raised[0][1])


def test_models_and_recordings_are_refused_in_python_too(stores):
    with pytest.raises(InputError, match="a study keeps"):
        save_model(shipped_model("default"), "study/study.h5")
    with pytest.raises(InputError, match="a study keeps"):
        save_signature(Path("study/study.h5"), SyntheticSigner(1).sign(), overwrite=True)


def test_no_export_backup_or_new_study_goes_into_a_store(stores, four, tmp_path):
    shutil.copytree(four.path, tmp_path / "four")
    for command in (
        "export four kiosk --format csv --include-unshared --overwrite",
        "backup four kiosk/copy",
        "protocol svc2004 --into study/signers/new",
    ):
        commands.assert_refused(commands.sigcapture(*command.split()), "outside the")
