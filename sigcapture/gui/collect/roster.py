"""The grid of participants, with the search above it and what can be done below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from sigcapture.gui.collect.grid import Line, ParticipantGrid
from sigcapture.gui.collect.people import People
from sigcapture.gui.collect.wording import action_text
from sigcapture.gui.display_choice import DisplayChoice
from sigcapture.gui.widgets import STRETCH, Button, column, empty_state, open_menu, row
from sigcapture.gui.workspace import Workspace
from sigcapture.model.signer import Signer
from sigcapture.study.participants import search
from sigcapture.study.reader import Study
from sigcapture.study.schedule import State


class Roster(QWidget):
    visit_requested = Signal(str, object, str)
    """Whose; the visit's number, or None to ask for consent only; the reason for an override."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._lines: list[Line] = []
        self.people, self.grid = People(self, workspace), ParticipantGrid()
        self.search = QLineEdit(
            placeholderText=self.tr("Find by name or id"), clearButtonEnabled=True
        )
        self.search.setAccessibleName(self.tr("Find a participant"))
        self.add = Button(self.tr("New participant…"), self._ask_to_add, "", "plus")
        self.start = Button(self.tr("Start visit"), self._start, "primary", "play")
        self._more = Button(self.tr("Participant…"), self._offer_more)
        self.display = DisplayChoice(workspace)
        self._nobody = empty_state(
            self.tr("Nobody yet"),
            self.tr(
                "Add the first participant. They are asked for consent when their visit starts."
            ),
            Button(self.tr("Add the first participant…"), self._ask_to_add, "primary", "plus"),
        )
        self._menu = self._participant_menu()
        bottom = row(self._more, STRETCH, self.display, self.start)
        top = row((self.search, 1), self.add)
        self.setLayout(column(top, (self.grid, 1), (self._nobody, 1), bottom))
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.grid.setFocus)
        self.grid.chosen.connect(self._show_choice)
        self.grid.activated.connect(self._start)
        self.people.chosen.connect(self._choose)

    def show_lines(self, lines: list[Line]) -> None:
        self._lines = lines
        self.grid.setVisible(bool(lines))
        self._nobody.setVisible(not lines)
        self.setEnabled(self._workspace.writer is not None)
        self._filter()

    def _participant_menu(self) -> QMenu:
        actions: dict[str, Callable[[Study, Signer], object]] = {
            self.tr("Details…"): self.people.ask_for_details,
            self.tr("Ask for consent again"): lambda _, s: self.visit_requested.emit(
                s.id, None, ""
            ),
            self.tr("Take back consent…"): lambda _, s: self.people.ask_to_narrow_consent(s),
            self.tr("Join with another id…"): self.people.ask_to_join,
            self.tr("Withdraw…"): lambda _, s: self.people.ask_to_withdraw(s),
        }
        menu = QMenu(self)
        for text, action in actions.items():
            menu.addAction(text, partial(self._for_chosen, action))
        return menu

    def _for_chosen(self, action: Callable[[Study, Signer], object]) -> None:
        if (study := self._workspace.study) and (line := self.grid.line):
            action(study, line.signer)

    def _offer_more(self) -> None:
        open_menu(self._menu, self._more)

    def _ask_to_add(self) -> None:
        if study := self._workspace.study:
            self.people.ask_for_details(study)

    def _choose(self, signer: str) -> None:
        self.search.clear()
        self.grid.choose(signer)

    def _filter(self) -> None:
        lines = self._lines
        if (study := self._workspace.study) and self.search.text().strip():
            found = {signer.id for signer in search(study, self.search.text())}
            lines = [line for line in lines if line.signer.id in found]
        self.grid.show_lines(lines)

    def _show_choice(self) -> None:
        visit = self.grid.visit
        self._more.setEnabled(self.grid.line is not None)
        self.start.setEnabled(visit is not None)
        self.start.show_as(action_text(visit) if visit else self.tr("Start visit"))

    def _start(self) -> None:
        if (line := self.grid.line) is None or (visit := self.grid.visit) is None:
            return

        def start(override: str) -> None:
            self.visit_requested.emit(line.signer.id, visit.number, override)

        if visit.state == State.TOO_EARLY:
            self.people.ask_for_override(start)
        else:
            start("")
