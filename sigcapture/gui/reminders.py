"""What the operator has yet to do about the open study. It stays above every page until then."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.long_text import breakable
from sigcapture.gui.notice import Notice
from sigcapture.gui.widgets import STRETCH, Button, column, label, row, scrolling, tick_box

# The study's modules load h5py, so they are imported once a study is open.
if TYPE_CHECKING:
    from sigcapture.gui.workspace import Workspace
    from sigcapture.study.releases import Appearance

_MOST_SHOWN = 2


class Reminders(QWidget):
    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace = workspace
        self._untold: list[Appearance] = []
        self.told = Button(self.tr("I have told them…"), self.ask_who_was_told)
        self.releases, self.protocol = Notice(self.told), Notice()
        self.setLayout(column(self.releases, self.protocol))
        self.hide()
        workspace.changed.connect(self._refresh)

    def ask_who_was_told(self) -> FormDialog:
        from sigcapture.study.releases import record_told

        boxes, lines = {}, []
        for each in self._untold:
            boxes[each] = box = tick_box("")
            box.setAccessibleName(sentence := self._sentence(each))
            lines.append(row(box, (label(breakable(sentence), wrap=True), 1)))
        note = self.tr("Tick each export whose recipients were told to delete that signer.")
        title = self.tr("Who has been told?")
        items = label(note, wrap=True), scrolling(column(*lines, STRETCH))
        dialog = FormDialog(self, title, self.tr("Save"), *items)

        def ticked() -> list["Appearance"]:
            return [each for each, box in boxes.items() if box.isChecked()]

        dialog.confirm.setEnabled(False)
        for box in boxes.values():
            box.toggled.connect(lambda: dialog.confirm.setEnabled(bool(ticked())))
        return dialog.ask(
            lambda: self._workspace.change(partial(record_told, appearances=ticked()))
        )

    def _refresh(self) -> None:
        from sigcapture.study.protocols import clashed_settings
        from sigcapture.study.releases import untold

        study = self._workspace.study
        self._untold, clashed = (untold(study), clashed_settings(study)) if study else ([], [])
        lines = [
            self.tr("Someone has withdrawn. Ask whoever has these exports to delete that signer:"),
            *map(self._sentence, self._untold[:_MOST_SHOWN]),
        ]
        if (more := len(self._untold) - _MOST_SHOWN) > 0:
            lines[-1] += self.tr(" And {count:,} more.").format(count=more)
        self.releases.say("\n".join(lines), "warning")
        self.releases.setVisible(bool(self._untold))
        self.told.setEnabled(self._workspace.writer is not None)
        words = self.tr(
            "Two stations changed these settings of the protocol differently: {names}. Only one "
            "change holds. On Collect, open Protocol…, check them, and press Use this protocol."
        )
        self.protocol.say(words.format(names=", ".join(clashed)), "warning")
        self.protocol.setVisible(bool(clashed))
        self.setVisible(bool(self._untold or clashed))

    def _sentence(self, each: "Appearance") -> str:
        words = self.tr("{release}, of {day:%d %b %Y}, holds {signer} as signer {known_as}.")
        return words.format(day=datetime.fromtimestamp(each.time), **each._asdict())
