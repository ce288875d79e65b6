"""Asking questions without a nested event loop, which would repeat pen presses."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QListView, QWidget

from sigcapture.gui.settings import folder_of_studies, last_folder, remember_folder
from sigcapture.gui.small_screens import ScrollIfNeeded, open_at_size
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, Item, column, label, row

_NARROWEST_FORM = 460


def ask_for_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog, chosen)


def ask_for_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, chosen)


def ask_for_files(parent: QWidget, title: str, chosen: Callable[[list[Path]], object]) -> None:
    dialog = _file_dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(lambda names: chosen(list(map(Path, names))))
    _show(dialog)


def ask_where_to_save(
    parent: QWidget, title: str, name: str, chosen: Callable[[Path], object]
) -> None:
    """The dialog itself asks before it returns a file that exists."""
    dialog = _file_dialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    _open(dialog, chosen)


def ask_for_a_new_study(parent: QWidget, chosen: Callable[[Path], object]) -> None:
    title, name = parent.tr("Name the new study's folder"), parent.tr("My study")
    ask_where_to_save(parent, title, str(folder_of_studies() / name), chosen)


class FormDialog(QDialog):
    """Asks one thing."""

    def __init__(
        self, parent: QWidget, title: str, action: str, *items: Item, role: str = "primary"
    ) -> None:
        super().__init__(parent)
        self.confirm = Button(action, self.accept, role)
        buttons = row(STRETCH, Button(self.tr("Cancel"), self.reject), self.confirm)
        heading = label(title, "heading", wrap=True)
        body = QWidget()
        body.setLayout(column(heading, *items, gap=WIDE))
        self.setLayout(column(ScrollIfNeeded(body), buttons, gap=WIDE, margin=MARGIN))
        # Enter never confirms what cannot be undone.
        self.confirm.setDefault(role == "primary")
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def ask(self, confirmed: Callable[[], object]) -> Self:
        self.accepted.connect(confirmed)
        self._make_room(QSize(max(self.sizeHint().width(), _NARROWEST_FORM), 0))
        self.open()
        return self

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._make_room(self.size().expandedTo(QSize(self.minimumSizeHint().width(), 0)))
        return super().event(event)

    def _make_room(self, least: QSize) -> None:
        # Left alone, Qt takes the height that its text would need in a narrower dialog.
        open_at_size(self, least.expandedTo(QSize(0, self.heightForWidth(least.width()))))


def _file_dialog(parent: QWidget, title: str, kinds: str = "") -> QFileDialog:
    """Never in the working folder, which may be the program's own and no place for signatures."""
    dialog = QFileDialog(parent, title, str(last_folder()), kinds)
    dialog.filesSelected.connect(lambda names: remember_folder(Path(names[0]).parent))
    return dialog


def _open(dialog: QFileDialog, chosen: Callable[[Path], object]) -> None:
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    _show(dialog)


def _show(dialog: QFileDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    # While a path is typed, Qt's own dialog may keep the folders on the way to it selected, and
    # then closes with no answer. A system's dialog has neither of these parts.
    field, files = (
        dialog.findChild(QLineEdit, "fileNameEdit"),
        dialog.findChild(QListView, "listView"),
    )
    if field and files:
        field.textEdited.connect(files.clearSelection)
