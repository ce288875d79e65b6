from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QFileDialog, QScrollArea, QWidget

from sigcapture.gui.dialogs import ask_for_folder, ask_where_to_save
from sigcapture.gui.settings import remember_study


def test_the_wheel_scrolls_a_form_and_changes_only_the_field_in_focus(
    window, open_study, until, tmp_path
):
    def turn_over(field):
        at = field.mapTo(window, field.rect().center())
        QTest.wheelEvent(window.windowHandle(), at, QPoint(0, -120))

    def text_of(field):
        return field.currentText() if isinstance(field, QComboBox) else field.text()

    open_study(tmp_path / "new", create=True)
    editor = window.show_page("collect").editor
    window.resize(1280, 440)
    area = next(one for one in editor.findChildren(QScrollArea) if one.isVisible())
    until(area.verticalScrollBar().maximum)
    kinds = QAbstractSpinBox, QComboBox
    fields = [one for one in area.findChildren(QWidget) if isinstance(one, kinds)]
    fields = [one for one in fields if not one.visibleRegion().isEmpty()]
    before = list(map(text_of, fields))
    assert len(fields) > 5
    for field in fields:
        area.verticalScrollBar().setValue(0)
        turn_over(field)
        assert area.verticalScrollBar().value() > 0
    assert list(map(text_of, fields)) == before
    area.verticalScrollBar().setValue(0)
    fields[0].setFocus(Qt.FocusReason.TabFocusReason)
    until(fields[0].hasFocus)
    turn_over(fields[0])
    assert text_of(fields[0]) != before[0]


def test_a_file_dialog_opens_beside_the_studies_and_then_where_the_last_one_ended(window, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    remember_study(tmp_path / "study")
    ask_where_to_save(window, "Save", "signature.h5", (chosen := []).append)
    dialog = window.findChild(QFileDialog)
    assert dialog.selectedFiles() == [(tmp_path / "signature.h5").as_posix()]
    dialog.setDirectory(str(elsewhere))
    dialog.accept()
    assert chosen == [elsewhere / "signature.h5"]
    ask_for_folder(window, "Open", chosen.append)
    assert window.findChildren(QFileDialog)[-1].directory().path() == elsewhere.as_posix()
