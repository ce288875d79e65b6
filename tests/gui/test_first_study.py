"""What someone meets on the way from a new study to its evaluation."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QLabel, QMenu

from sigcapture.gui.icons import icon
from sigcapture.gui.signer.box import BoxPad
from sigcapture.gui.theme import DARK, LIGHT, apply_theme
from sigcapture.gui.widgets import Button
from sigcapture.model.take import Take
from sigcapture.synthesis.signers import SyntheticSigner
from tests.collecting import attend, enrol, forgery, genuine, new_study, protocol_of
from tests.forging import pixels, study_for
from tests.pen_events import EventPen
from tests.remote_window import RemoteWindow


def solid_colours(pixmap):
    image = pixmap.toImage()
    every = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return {colour.name() for colour in every if colour.alpha() == 255}


@pytest.mark.parametrize(
    "ask", ["ask_for_folder(window, '', {})", "ask_for_file(window, '', '', {})"]
)
def test_a_path_that_is_typed_in_full_is_the_answer(x_server, tmp_path, ask):
    if shutil.which("xdotool") is None:
        pytest.skip("xdotool is not installed")
    wanted = tmp_path / "wanted"
    wanted.mkdir() if "folder" in ask else wanted.touch()
    with RemoteWindow(x_server) as app:
        app.ask("exec('from sigcapture.gui.dialogs import *; chosen = []', globals())")
        app.ask(f"__import__('os').chdir({str(tmp_path)!r})")
        app.ask(ask.format("chosen.append"))
        app.wait_for("(dialog := window.findChild(QFileDialog)).windowHandle().isExposed()")
        app.ask("dialog.activateWindow()")
        app.wait_for("dialog.isActiveWindow()")
        subprocess.run(["xdotool", "type", f"{wanted}\r"], env=x_server.environ(), check=True)
        assert app.wait_for("chosen") == [str(wanted)]


def test_a_new_study_is_offered_a_place_beside_the_last(window, open_study, tmp_path):
    open_study(tmp_path / "first", create=True)
    window.workspace.ask_to_create()
    dialog = window.findChild(QFileDialog)
    assert Path(dialog.selectedFiles()[0]) == tmp_path.resolve() / "My study"
    dialog.reject()


def test_a_study_of_one_visit_is_evaluated_at_the_first_press(window, open_study, tmp_path, until):
    with new_study(tmp_path / "s", protocol_of([genuine(7)])) as study:
        for hand in map(SyntheticSigner, (1, 2)):
            signer = enrol(study)
            study.add_takes(Take(hand.sign(n), signer, visit=1, number=n) for n in range(1, 8))
    open_study(study.path)
    page = window.show_page("evaluate")
    page.run()
    until(lambda: page.evaluation or window.workspace.notice.text())
    assert page.evaluation.trials.protocol == "susig-single-session"


def test_compare_tells_a_forgers_tries_apart(window, open_study, tmp_path):
    study, forger, target = study_for(tmp_path / "s", practice=3)
    with study:
        attend(study, forger, 1)
    open_study(study.path)
    picker = window.show_page("compare").questioned
    picker.origin.setCurrentIndex(picker.origin.findData(target))
    assert len({picker.entries.item(row).text() for row in range(picker.entries.count())}) == 8


def test_one_forgery_is_owed_in_the_singular(window, open_study, tmp_path, until):
    with new_study(tmp_path / "s", protocol_of([genuine(1), forgery(1)])) as study:
        attend(study, enrol(study), 1)
    open_study(study.path)
    grid = window.show_page("collect").roster.grid
    until(lambda: grid.lines)
    assert grid.model().index(0, grid.model().columnCount() - 1).data() == "▲ Owes a forgery"


def test_a_new_forger_can_be_given_a_language(window, open_study, tmp_path, until):
    study = open_study(tmp_path / "s", create=True)
    setup = window.show_page("train").setup
    setup.add.click()
    dialog = setup.findChild(QDialog)
    language = dialog.findChild(QComboBox)
    language.setCurrentIndex(language.findData("tr"))
    dialog.confirm.click()
    until(setup.forger.currentData)
    assert study.signers[0].details["language"] == "tr"


def test_icons_stay_visible_when_greyed_and_when_the_system_turns_dark(window, qapp):
    start = window.show_page("collect").roster.start
    assert solid_colours(start.icon().pixmap(96, QIcon.Mode.Disabled)) == {LIGHT.faint}
    window.workspace.notice.say("Saved.", "good")
    apply_theme(qapp, DARK)
    shown = window.workspace.notice.findChild(QLabel).pixmap().toImage()
    wanted = icon("good", DARK.good).pixmap(shown.size()).toImage()
    apply_theme(qapp, LIGHT)
    assert shown == wanted


def test_ink_outside_the_box_shows_in_the_dark(qtbot, qapp):
    qtbot.addWidget(pad := BoxPad())
    pad.resize(900, 400)
    pad.show()
    EventPen(pad).write(SyntheticSigner(1).sign(), (20, 20, 150, 60))
    apply_theme(qapp, DARK)
    corner = pixels(pad)[15:85, 15:175].mean(axis=2)
    apply_theme(qapp, LIGHT)
    assert np.median(corner) - corner.min() > 50


def test_the_participants_menu_does_not_open_under_the_pointer(window, open_study, tmp_path, until):
    with new_study(tmp_path / "s", protocol_of([genuine(1)])) as study:
        enrol(study)
    open_study(study.path)
    roster = window.show_page("collect").roster
    until(lambda: roster.grid.lines)
    roster.grid.selectRow(0)
    button = next(one for one in roster.findChildren(Button) if one.text() == "Participant…")
    button.click()
    menu = roster.findChild(QMenu)
    assert menu.isVisible()
    assert menu.geometry().bottom() < button.mapToGlobal(button.rect().center()).y()
    menu.close()


def test_an_import_that_cannot_be_read_stops_saying_that_it_is_reading(window, tmp_path, until):
    window.workspace.ask_to_import([tmp_path / "unplugged"])
    dialog = window.findChild(QDialog)
    until(dialog.notice.text)
    assert dialog.summary.text() == "Nothing to show"
    dialog.reject()
