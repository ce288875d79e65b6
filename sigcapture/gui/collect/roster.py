"""The grid of participants, with the search above it and what can be done below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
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
from sigcapture.study.separation import joins_of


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
        self.display = DisplayChoice()
        self._nobody = empty_state(
            self.tr("Nobody yet"),
            self.tr(
                "Add the first participant. They are asked for consent when their visit starts."
            ),
            Button(self.tr("Add the first participant…"), self._ask_to_add, "primary", "plus"),
        )
        self._no_match = empty_state(
            self.tr("Nobody matches"),
            self.tr("If they first came to another station, merge with it before you add them."),
            Button(self.tr("Show everyone"), self.search.clear),
        )
        self._menu = QMenu(self)
        self._fill_menu()
        bottom = row(self._more, STRETCH, self.display, self.start)
        top = row((self.search, 1), self.add)
        self.setLayout(column(top, (self.grid, 1), (self._nobody, 1), (self._no_match, 1), bottom))
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.grid.setFocus)
        self.grid.chosen.connect(self._show_choice)
        self.grid.activated.connect(self.start.click)
        self.people.chosen.connect(self._choose)
        self.show_lines(None)

    def show_lines(self, lines: list[Line] | None) -> None:
        """None while they are not known yet."""
        self._lines = lines or []
        self._nobody.setVisible(lines == [])
        for control in (self.add, self._nobody):
            control.setEnabled(self._workspace.writer is not None)
        self._filter()

    def _fill_menu(self) -> None:
        for text, action in (
            (self.tr("Details…"), self.people.ask_for_details),
            (self.tr("Ask for consent again"), self._ask_for_consent),
            (self.tr("Take back consent…"), lambda _, one: self.people.ask_to_narrow_consent(one)),
        ):
            self._add_action(text, action)
        self._menu.addSeparator()
        self._join = self._add_action(self.tr("Join with another id…"), self.people.ask_to_join)
        self._undo = self._add_action(self.tr("Undo a join…"), self.people.ask_to_undo_a_join)
        self._menu.addSeparator()
        self._add_action(self.tr("Withdraw…"), self.people.ask_to_withdraw)

    def _add_action(self, text: str, action: Callable[[Study, Signer], object]) -> QAction:
        return self._menu.addAction(text, partial(self._for_chosen, action))

    def _ask_for_consent(self, _: Study, signer: Signer) -> None:
        self.visit_requested.emit(signer.id, None, "")

    def _for_chosen(self, action: Callable[[Study, Signer], object]) -> None:
        if (study := self._workspace.study) and (line := self.grid.line):
            action(study, line.signer)

    def _offer_more(self) -> None:
        if (study := self._workspace.study) and (line := self.grid.line):
            self._join.setVisible(len(self._lines) > 1)
            self._undo.setVisible(bool(joins_of(study, line.signer.id)))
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
        self._no_match.setVisible(bool(self._lines) and not lines)
        self.grid.setVisible(self._nobody.isHidden() and self._no_match.isHidden())
        self.grid.show_lines(lines)

    def _show_choice(self) -> None:
        visit, may_write = self.grid.visit, self._workspace.writer is not None
        self._more.setEnabled(may_write and self.grid.line is not None)
        self.start.setEnabled(may_write and visit is not None)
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
