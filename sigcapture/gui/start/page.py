"""Try the pen, or open a study."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sigcapture.gui.dialogs import ask_for_folder
from sigcapture.gui.settings import recent_studies
from sigcapture.gui.start.try_pen import TryPen
from sigcapture.gui.theme import MARGIN, TIGHT
from sigcapture.gui.widgets import STRETCH, Button, card, column, label, plain_tip, row
from sigcapture.gui.workspace import Workspace

_SIDE_WIDTH = 250


class StartPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.try_pen = TryPen()
        self._recent = column(gap=0)
        self._recent_card = card(label(self.tr("Recent"), "heading"), self._recent, gap=TIGHT)
        studies = card(
            label(self.tr("Studies"), "heading"),
            label(self.tr("A study is a folder of signers and their signatures."), "muted", True),
            Button(self.tr("New study…"), workspace.ask_to_create, "quiet", "plus"),
            Button(self.tr("Open a study…"), workspace.ask_to_open, "quiet", "folder"),
            Button(self.tr("Explore the demo study"), workspace.open_demo, "quiet", "demo"),
            gap=TIGHT,
        )
        ask = partial(ask_for_folder, self, self.tr("A kiosk's folder, or an empty one"))
        kiosk = card(
            label(self.tr("Kiosk"), "heading"),
            Button(self.tr("Start a kiosk…"), partial(ask, self.open_kiosk), "quiet", "kiosk"),
            gap=TIGHT,
        )
        for each in (studies, kiosk, self._recent_card):
            each.setFixedWidth(_SIDE_WIDTH)
        side = column(studies, kiosk, self._recent_card, STRETCH)
        self.setLayout(row((self.try_pen, 1), side, gap=MARGIN))
        workspace.opened.connect(self._list_recent)
        self._list_recent()

    def open_kiosk(self, folder: Path) -> None:
        from sigcapture.gui.kiosk.launch import open_from

        if self._workspace.may_leave():
            open_from(self.window(), self._workspace.notice.complain, folder)

    def _list_recent(self) -> None:
        for button in self._recent_card.findChildren(Button):
            button.hide()
            button.deleteLater()
        recent = recent_studies()
        self._recent_card.setVisible(bool(recent))
        for path in recent:
            room = _SIDE_WIDTH - 3 * MARGIN - TIGHT
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, room)
            button = Button(name, partial(self._workspace.open, path), "quiet", "folder")
            button.setToolTip(plain_tip(str(path)))
            self._recent.addWidget(button)
