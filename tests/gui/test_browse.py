import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit

from sigcapture import Signature
from sigcapture.drawing.curves import curves_of
from sigcapture.gui.player.curves import CurvesView
from sigcapture.gui.player.view import PlaybackView
from sigcapture.gui.window import PAGES
from sigcapture.model.signer import Alias
from sigcapture.model.take import Take
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter
from tests.pen_script import scribble
from tests.samples import squiggle


@pytest.fixture
def page(window, small_study, open_study, until):
    open_study(small_study)
    page = window.show_page("browse")
    until(lambda: page.findChild(CurvesView))
    return page


def dark_pixels(widget):
    image = (
        widget.grab().toImage().convertToFormat(widget.grab().toImage().Format.Format_Grayscale8)
    )
    return sum(value < 110 for value in bytes(image.constBits()))


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    assert box.currentText() == text


def test_filters_and_order(page, until):
    assert len(page.grid.rows) == 46
    choose(page.filters.signer, "Synthetic 2")
    choose(page.filters.visit, "Visit 2")
    assert page.grid.rows["number"].tolist() == list(range(11, 21))
    until(lambda: page.detail.take.number == 11)
    choose(page.filters.order, "Longest first")
    assert page.grid.rows["duration"].tolist() == sorted(page.grid.rows["duration"], reverse=True)
    choose(page.filters.kind, "Forgery")
    assert not page.grid.isVisible()
    page.filters.reset()
    assert len(page.grid.rows) == 46


def test_ink_and_the_cursor_follow_one_position(page, qtbot):
    transport, curves = page.detail.transport, page.findChild(CurvesView)
    view, length = page.findChild(PlaybackView), transport.playback.length
    qtbot.wait(50)
    seen = []
    for share in (0.5, 0.1, 0.9):
        transport.scrub(share * length)
        seen.append((dark_pixels(view), curves.cursor_line.x()))
    for measure in range(2):
        assert seen[1][measure] < seen[0][measure] < seen[2][measure]
    viewport = curves._canvas.viewport()
    qtbot.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=QPoint(seen[0][1], 30))
    assert transport.playback.position == pytest.approx(length / 2, rel=0.02)


def test_playing_ends_by_itself(page, until):
    transport = page.detail.transport
    transport.scrub(transport.playback.length - 0.1)
    transport.play()
    until(lambda: not transport.playback.playing)
    assert transport.playback.position == transport.playback.length


def test_notes_relabels_and_discards_are_saved(page, small_study, qtbot, until):
    bar, take = page.detail.curation, page.detail.take
    bar.discard_button.click()
    assert "reason" in page.window().workspace.notice.text()
    next(action for action in bar.labels.actions() if action.text() == "Practice").trigger()
    until(lambda: page.detail.take.kind == "practice")
    qtbot.keyClicks(bar.note, "pen slipped")
    qtbot.keyClick(bar.note, Qt.Key.Key_Return)
    bar.discard_button.click()
    until(lambda: len(page.grid.rows) == 45)
    dossier = Study(small_study).dossier(take.owner)
    assert dossier.discarded == dossier.notes == {take.id: "pen slipped"}
    page.filters.discarded.click()
    until(lambda: bar.discard_button.text() == "Restore")
    bar.discard_button.click()
    until(lambda: len(page.grid.rows) == 0)
    assert len(Study(small_study).index()) == 46


def test_a_study_in_use_opens_for_reading(window, small_study, open_study):
    with StudyWriter(small_study):
        open_study(small_study)
    assert window.workspace.writer is None
    assert "reading only" in window.workspace.notice.text()


def test_a_damaged_file_is_reported_and_the_rest_shown(window, small_study, open_study):
    damaged = next((small_study / "signers").iterdir())
    damaged.write_bytes(b"not HDF5")
    open_study(small_study)
    assert damaged.name in window.workspace.notice.text()
    assert len(window.show_page("browse").grid.rows) == 23


def test_users_text_is_not_markup(window, tmp_path, open_study, until):
    with StudyWriter(tmp_path / "s", create=True) as study:
        study.add_takes([Take(squiggle(), study.add_signer(Alias("<h1>big", "<img src=x>")))])
    open_study(study.path)
    page = window.show_page("browse")
    until(lambda: page.detail.take)
    labels = [label for label in page.findChildren(QLabel) if "<h1>" in label.text()]
    assert labels
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in labels)


@pytest.mark.parametrize("key", PAGES)
def test_every_page_fits_a_small_screen_and_names_its_controls(
    window, small_study, open_study, key
):
    open_study(small_study)
    page = window.show_page(key)
    needed = window.minimumSizeHint()
    assert needed.width() <= 1280
    assert needed.height() <= 690
    for kind in (QComboBox, QLineEdit, QAbstractButton):
        for control in page.findChildren(kind):
            if control.isVisible() and not control.objectName().startswith("qt_"):
                assert control.accessibleName() or control.text(), control


def test_after_a_discard_the_next_take_is_chosen(page, qtbot, until):
    page.grid.choose(30)
    chosen, following = (page.grid.rows["id"][place].decode() for place in (30, 31))
    until(lambda: page.detail.take.id == chosen)
    scrolled = page.grid.verticalScrollBar().value()
    qtbot.keyClicks(page.detail.curation.note, "pen slipped")
    page.detail.curation.discard_button.click()
    until(lambda: page.detail.take.id != chosen)
    assert page.detail.take.id == following
    assert page.grid.verticalScrollBar().value() == scrolled > 0


def test_a_long_label_does_not_widen_the_window(window, tmp_path, open_study, until):
    with StudyWriter(tmp_path / "s", create=True) as study:
        study.add_takes([Take(squiggle(), study.add_signer(Alias("Corpus", "W" * 150)))])
    open_study(study.path)
    until(lambda: window.show_page("browse").detail.take)
    assert window.minimumSizeHint().width() <= 1280


@pytest.mark.parametrize("seen", [0, 1, 4], ids=["nothing", "the release", "until out of range"])
def test_curves_have_a_gap_where_a_lift_was_not_measured(seen):
    whole = scribble()
    lift = np.flatnonzero(~whole.contact)
    kept = np.delete(np.arange(len(whole)), lift[seen:])
    columns = (getattr(whole, name)[kept] for name in ("t", "x", "y", "contact", "pressure"))
    curves = curves_of(Signature(*columns, stroke=whole.stroke[kept]))
    for values in curves.values.values():
        is_drawn = np.isfinite(values[1:] + values[:-1])
        assert np.diff(curves.t)[is_drawn].max() < 0.01
        assert np.isnan(values).sum() == 1
    assert np.isfinite(list(curves_of(whole).values.values())).all()
