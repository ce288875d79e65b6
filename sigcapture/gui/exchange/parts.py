"""What the two dialogs are both made of."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QPlainTextEdit, QWidget

from sigcapture.gui.ink import PAPER, RULING, paint_signature
from sigcapture.gui.notice import Notice
from sigcapture.gui.tasks import JobBar, Result, in_background
from sigcapture.gui.theme import GAP, MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.gui.workspace import Workspace
from sigcapture.model.errors import CancelledError
from sigcapture.model.progress import Progress
from sigcapture.model.signature import Signature

_SETTINGS_WIDTH = 370


class Sheet(QWidget):
    """One signature on paper."""

    def __init__(self) -> None:
        super().__init__()
        self.signature: Signature | None = None
        self.setAccessibleName(self.tr("Preview of a signature"))
        self.setMinimumSize(120, 70)

    def show_signature(self, signature: Signature | None) -> None:
        self.signature = signature
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(RULING)
            painter.setBrush(PAPER)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            if self.signature is not None:
                paint_signature(
                    painter, self.signature, QRectF(self.rect()).adjusted(GAP, GAP, -GAP, -GAP)
                )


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
        self._previews = 0
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1000, 620)

    def arrange(self, settings: QWidget, preview: QWidget, action: Button) -> None:
        self.action = action
        settings.setFixedWidth(_SETTINGS_WIDTH)
        self._body.setLayout(row(settings, (preview, 1), gap=MARGIN))
        buttons = row((self.jobs, 4), STRETCH, self._close, action)
        title = label(self.windowTitle(), "title")
        self.setLayout(column(title, (self._body, 1), self.notice, buttons, gap=12, margin=WIDE))

    def preview(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        """Each stops the one before it."""
        self._previews = ticket = self._previews + 1

        def watch(done: int, total: int) -> None:
            if ticket != self._previews:
                raise CancelledError

        def if_latest(reply: Callable[..., object]) -> Callable[..., object]:
            return lambda outcome: ticket == self._previews and reply(outcome)

        self.action.setEnabled(False)
        self.notice.hide()
        in_background(self, lambda: work(watch), if_latest(done), if_latest(self.refuse_preview))

    def run(
        self, title: str, work: Callable[[Progress], Result], done: Callable[[Result], object]
    ) -> None:
        def ending(reply: Callable[..., object]) -> Callable[..., object]:
            def end(outcome: object) -> None:
                self._enable(True)
                self.workspace.changed.emit()
                reply(outcome)

            return end

        self._enable(False)
        self.notice.hide()
        self.jobs.run(title, work, ending(done), ending(self.complain))

    def refuse_preview(self, cause: str) -> None:
        self.summary.setText(self.tr("Nothing to show"))
        self.complain(cause)

    def complain(self, text: str) -> None:
        self.notice.complain(text)

    def done(self, result: int) -> None:
        """While the job runs, closing only cancels it, so that its outcome is seen."""
        if self.jobs.busy:
            self.jobs.cancel()
        else:
            self._previews += 1
            super().done(result)

    def _enable(self, enabled: bool) -> None:
        for widget in (self._body, self._close, self.action):
            widget.setEnabled(enabled)


def number_field(low: float, high: float, decimals: int, suffix: str = "") -> QDoubleSpinBox:
    made = QDoubleSpinBox()
    made.setDecimals(decimals)
    made.setRange(low, high)
    made.setSuffix(suffix)
    return made
