from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from sigcapture.formats.corpora import svc2004
from sigcapture.gui.exchange.export_dialog import ExportDialog
from sigcapture.gui.exchange.import_dialog import ImportDialog
from sigcapture.gui.settings import remember_study
from sigcapture.study.opening import open_study as open_for_reading
from tests.gui.conftest import open_study, small_study, until, window  # noqa: F401
from tests.samples import squiggle

# ruff: noqa: F811


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for event in (QDragEnterEvent(QPointF(9, 9), *rest), QDropEvent(QPointF(9, 9), *rest)):
        QApplication.sendEvent(widget, event)
        assert event.isAccepted()
        assert event.dropAction() == Qt.DropAction.CopyAction


def press(widget, name):
    buttons = widget.findChildren(QPushButton)
    next(each for each in buttons if each.accessibleName() == name and each.isVisible()).click()


def save_as(dialog, path):
    chooser = dialog.findChild(QFileDialog)
    chooser.selectFile(str(path))
    chooser.accept()


@pytest.fixture
def corpus(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    for number in (1, 2, 21):
        (folder / f"U1S{number}.TXT").write_bytes(svc2004.encode(squiggle(number)))
    return folder


def test_a_dropped_folder_becomes_a_new_study(window, until, corpus, tmp_path):
    drop(window, corpus)
    dialog = window.findChild(ImportDialog)
    until(dialog.action.isEnabled)
    assert dialog.summary.text() == "Signers: 1 · genuine: 2 · forgeries: 1"
    remember_study(tmp_path / "earlier")
    dialog.action.click()
    assert Path(dialog.findChild(QFileDialog).directory().path()) == tmp_path
    save_as(dialog, tmp_path / "new")
    until(lambda: window.workspace.study)
    assert len(window.workspace.study.index()) == 3
    assert "added: 3" in window.workspace.notice.text()


def test_the_preview_follows_the_settings_and_bad_files_stay_on_show(
    window, until, open_study, tmp_path
):
    study = open_study(tmp_path / "empty", create=True)
    window.show_page("browse")
    press(window, "Import…")
    dialog = window.findChild(ImportDialog)
    (tmp_path / "a.csv").write_text("1,2\n2,5\n")
    (tmp_path / "b.csv").write_text("1,2\n2,<b>\n")
    drop(dialog, tmp_path / "a.csv", tmp_path / "b.csv")
    until(lambda: "“Columns”" in dialog.remarks.toPlainText())
    assert not dialog.action.isEnabled()
    dialog.settings.columns.setText("x,y")
    dialog.settings.flip_y.click()
    until(dialog.action.isEnabled)
    assert dialog.specimens[0].signature.y.tolist() == [-2, -5]
    dialog.action.click()
    until(dialog.notice.text)
    assert "b.csv: line 2: '<b>'" in dialog.remarks.toPlainText()
    assert study.load(study.index())[0].signature.y.tolist() == [-2, -5]


@pytest.mark.parametrize("cause", ["a label", "'banana'"])
def test_a_setting_that_cannot_be_used_is_said_once(window, until, corpus, cause):
    drop(window, corpus)
    dialog = window.findChild(ImportDialog)
    until(dialog.action.isEnabled)
    if cause == "a label":
        dialog.settings.whose.setCurrentText("All by one person")
    else:
        dialog.settings.columns.setText("x,y,banana")
    until(lambda: cause in dialog.notice.text())
    assert not dialog.action.isEnabled()
    assert (dialog.remarks.toPlainText(), dialog.specimens[0].signature) == ("", None)


def test_remarks_on_files_past_the_preview_are_shown(
    window, until, open_study, corpus, tmp_path, monkeypatch
):
    monkeypatch.setattr("sigcapture.gui.exchange.import_dialog._PREVIEWED", 1)
    open_study(tmp_path / "empty", create=True)
    drop(window, corpus)
    dialog = window.findChild(ImportDialog)
    dialog.settings.whose.setCurrentText("One person in each folder")
    until(dialog.action.isEnabled)
    assert "not genuine" not in dialog.remarks.toPlainText()
    dialog.action.click()
    until(dialog.notice.text)
    assert "U1S21.TXT: labelled as not genuine" in dialog.remarks.toPlainText()


def test_a_dropped_study_is_opened_and_exported_once_confirmed(
    window, until, small_study, tmp_path
):
    drop(window, small_study)
    until(lambda: window.workspace.study)
    window.workspace.ask_to_import([corpus_of_one(tmp_path)])
    importing = window.findChild(ImportDialog)
    until(importing.action.isEnabled)
    importing.action.click()
    until(window.workspace.notice.text)
    press(window, "Export…")
    dialog = window.findChild(ExportDialog)
    dialog.format.setCurrentText("PNG")
    until(lambda: "SVC2004 Task 2 U1" in dialog.remarks.toPlainText())
    dialog.corpus.setCurrentText("SVC2004 Task 2")
    dialog.remarks.clear()
    dialog.practice.click()  # The preview is made again, and must keep the choice of corpus.
    until(dialog.remarks.toPlainText)
    dialog.vouch.click()
    assert not any(s.consent.shared for s in window.workspace.study.signers if "U1" in s.label)
    press(dialog, "Allow")
    until(lambda: "SVC2004" not in dialog.remarks.toPlainText() and dialog.action.isEnabled())
    assert not dialog.specimen.picture.isNull()
    dialog.format.setCurrentText("HDF5")
    until(dialog.action.isEnabled)
    promised = dialog.summary.text()
    dialog.action.click()
    save_as(dialog, tmp_path / "out.h5")
    until(lambda: "exported" in window.workspace.notice.text())
    assert promised.startswith(f"Signers: {len(open_for_reading(tmp_path / 'out.h5').signers)} ")


def corpus_of_one(folder):
    (folder / "U1S1.TXT").write_bytes(svc2004.encode(squiggle()))
    return folder / "U1S1.TXT"


@pytest.mark.parametrize(
    ("answer", "last_y"), [("Turn them over", -5), ("They are the right way up", 5)]
)
def test_signatures_that_look_upside_down_wait_for_an_answer(
    window, until, open_study, tmp_path, answer, last_y
):
    study = open_study(tmp_path / "empty", create=True)
    for number in range(3):
        (tmp_path / f"{number}.csv").write_text(f"x,y,colour\n{number},2,red\n9,5,red\n")
    drop(window, *tmp_path.glob("*.csv"))
    dialog = window.findChild(ImportDialog)
    until(lambda: "upside down" in dialog.way_up.text())
    assert not dialog.action.isEnabled()
    assert "not used: colour" in dialog.remarks.toPlainText()
    press(dialog, answer)
    until(dialog.action.isEnabled)
    assert not dialog.way_up.text()
    dialog.action.click()
    until(lambda: "added: 3" in window.workspace.notice.text())
    assert [take.signature.y[-1] for take in study.load(study.index())] == [last_y] * 3
