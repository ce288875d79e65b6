"""The operator's window: a rail on the left, and pages that are built when first shown."""

from functools import partial
from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import QT_TRANSLATE_NOOP, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QFrame, QStackedWidget, QWidget

from sigcapture.gui.exchange.drops import FileDrops
from sigcapture.gui.language import for_the_operator
from sigcapture.gui.small_screens import ScrollIfNeeded, open_at_size
from sigcapture.gui.theme import GAP, MARGIN, TIGHT, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, plain_tip, row
from sigcapture.gui.workspace import Workspace

_RAIL_WIDTH = 156


class Page(NamedTuple):
    title: object
    widget: str
    """A class under ``sigcapture.gui`` that takes the Workspace. The window gives it margins."""
    least_height: int = 0
    """For a page of curves, which would rather scroll than be squeezed flat."""


# A page's key also names its icon.
PAGES = {
    "start": Page(QT_TRANSLATE_NOOP("MainWindow", "Start"), "start.page:StartPage"),
    "collect": Page(QT_TRANSLATE_NOOP("MainWindow", "Collect"), "collect.page:CollectPage"),
    "browse": Page(QT_TRANSLATE_NOOP("MainWindow", "Browse"), "browse.page:BrowsePage", 530),
    "train": Page(QT_TRANSLATE_NOOP("MainWindow", "Train"), "train.page:TrainPage"),
    "compare": Page(QT_TRANSLATE_NOOP("MainWindow", "Compare"), "compare.page:ComparePage", 530),
    "evaluate": Page(QT_TRANSLATE_NOOP("MainWindow", "Evaluate"), "evaluate.page:EvaluatePage"),
    "tablet": Page(QT_TRANSLATE_NOOP("MainWindow", "Tablet"), "tablet.page:TabletPage"),
}


class MainWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self._pages: dict[str, QWidget] = {}
        self._buttons: dict[str, Button] = {}
        self._stack = QStackedWidget()
        self._study_name = label(role="muted")
        above = workspace.notice, workspace.reminders, workspace.jobs
        content = column(*above, (self._stack, 1), gap=WIDE)
        content.setContentsMargins(MARGIN, WIDE, MARGIN, WIDE)
        self.setLayout(row(self._rail(), (content, 1), gap=0))
        self.setWindowTitle("sigcapture")
        open_at_size(self, QSize(1240, 680))
        QShortcut(QKeySequence.StandardKey.Open, self, workspace.ask_to_open)
        QShortcut(QKeySequence.StandardKey.New, self, workspace.ask_to_create)
        QShortcut(QKeySequence("Ctrl+I"), self, workspace.ask_to_import)
        QShortcut(QKeySequence("Ctrl+E"), self, workspace.ask_to_export)
        FileDrops(self, workspace.take_dropped)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)
        workspace.opened.connect(self._show_study)
        workspace.page_requested.connect(self.show_page)
        self.show_page("start")

    def show_page(self, key: str, subject: object = None) -> QWidget:
        if key not in self._pages:
            module, name = PAGES[key].widget.split(":")
            with for_the_operator():
                page = getattr(import_module(f"sigcapture.gui.{module}"), name)(self.workspace)
            page.setMinimumHeight(PAGES[key].least_height)
            self._pages[key] = page
            self._stack.addWidget(ScrollIfNeeded(page))
        self._stack.setCurrentIndex(list(self._pages).index(key))
        self._buttons[key].setChecked(True)
        self._stack.setFocus()
        if subject is not None:
            self._pages[key].present(subject)  # type: ignore[attr-defined]
        return self._pages[key]

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.may_leave():
            self.workspace.close()
        else:
            event.ignore()

    def _rail(self) -> QFrame:
        group = QButtonGroup(self)
        for number, (key, page) in enumerate(PAGES.items(), start=1):
            button = Button(self.tr(str(page.title)), partial(self.show_page, key), "rail", key)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setShortcut(QKeySequence(f"Ctrl+{number}"))
            button.setToolTip(button.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
            group.addButton(button)
            self._buttons[key] = button
        name = label("sigcapture", "heading")
        name.setContentsMargins(12, WIDE, 0, WIDE)
        self._study_name.setContentsMargins(12, 0, 0, GAP)
        rail = QFrame()
        rail.setProperty("role", "rail")
        rail.setFixedWidth(_RAIL_WIDTH)
        items = name, *self._buttons.values(), STRETCH, self._study_name
        rail.setLayout(column(*items, gap=TIGHT, margin=GAP))
        return rail

    def _show_study(self) -> None:
        from sigcapture.model.event import EventKind

        if study := self.workspace.study:
            self.setWindowTitle(f"{study.name} – sigcapture")
            room = _RAIL_WIDTH - 2 * WIDE
            name = self.fontMetrics().elidedText(study.name, Qt.TextElideMode.ElideMiddle, room)
            self._study_name.setText(name)
            self._study_name.setToolTip(plain_tip(str(study.path)))
            # A new study needs a protocol, and a running one its next visit.
            is_collecting = not study.signers or study.events_of(EventKind.PROTOCOL)
            self.show_page("collect" if is_collecting else "browse")
