"""What the two dialogs are both made of."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from sigcapture.gui.exchange.specimen import Specimen
from sigcapture.gui.latest import Latest
from sigcapture.gui.notice import Notice
from sigcapture.gui.small_screens import ScrollIfNeeded, open_at_size
from sigcapture.gui.tasks import JobBar, Result
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.gui.workspace import Workspace
from sigcapture.model.errors import CancelledError
from sigcapture.model.progress import Progress

_SETTINGS_WIDTH = 370
_LONG_NAME = re.compile(r"([^\s/\\]{20})[^\s/\\]{9,}([^\s/\\]{16})")


class ExchangeDialog(QDialog):
    """Settings beside a preview that follows them, and one job that can be cancelled."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.notice, self.jobs = Notice(), JobBar()
        self.summary = label(role="heading", wrap=True)
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName(self.tr("Remarks"))
        self.remarks.setAcceptDrops(False)
        self._close = Button(self.tr("Close"), self.reject)
        self._body = QWidget()
        self._previews = Latest(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        open_at_size(self, QSize(1000, 620))

    def arrange(self, settings: QWidget, preview: QWidget, action: Button) -> None:
        self.action = action
        settings.setFixedWidth(_SETTINGS_WIDTH)
        self._body.setLayout(row(settings, (preview, 1), gap=MARGIN))
        buttons = row((self.jobs, 4), STRETCH, self._close, action)
        title = label(self.windowTitle(), "title")
        body = ScrollIfNeeded(self._body)
        self.setLayout(column(title, (body, 1), self.notice, buttons, gap=12, margin=WIDE))

    def preview(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        """Each stops the one before it."""
        self.action.setEnabled(False)
        self.notice.hide()
        self._previews.run_stoppable(work, done, self.refuse_preview)

    def run(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        if_cancelled: str,
    ) -> None:
        def attempt(progress: Progress) -> list[Result]:
            try:
                return [work(progress)]
            except CancelledError:
                return []

        def ending(reply: Callable[..., object]) -> Callable[..., object]:
            def end(outcome: object) -> None:
                self._enable(True)
                self.workspace.changed.emit()
                reply(outcome)

            return end

        def finish(results: list[Result]) -> None:
            if results:
                done(results[0])
            else:
                self.notice.say(if_cancelled)

        self._enable(False)
        self.notice.hide()
        self.jobs.run(title, attempt, ending(finish), ending(self.complain))

    def show_remarks(self, lines: Iterable[str]) -> None:
        self.remarks.setPlainText(shortened("\n".join(f"• {line}" for line in lines)))

    def refuse_preview(self, cause: str) -> None:
        self._previews.forget()
        self.action.setEnabled(False)
        self.summary.setText(self.tr("Nothing to show"))
        self.remarks.clear()
        for specimen in self.findChildren(Specimen):
            specimen.show_signature(None)
        self.complain(cause)

    def complain(self, text: str) -> None:
        self.notice.complain(text)

    def done(self, result: int) -> None:
        """While the job runs, closing only cancels it, so that its outcome is seen."""
        if self.jobs.busy:
            self.jobs.cancel()
        else:
            self._previews.forget()
            super().done(result)

    def _enable(self, enabled: bool) -> None:
        for widget in (self._body, self._close, self.action):
            widget.setEnabled(enabled)


def shortened(text: str) -> str:
    """Its long names, which would push out what is said of them."""
    return _LONG_NAME.sub(r"\1…\2", text)
