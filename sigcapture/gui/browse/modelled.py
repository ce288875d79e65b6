"""The switch that shows a take's lognormal pulses, and their path drawn over its ink."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF

from sigcapture.gui.player.transport import Transport
from sigcapture.gui.player.view import PlaybackView
from sigcapture.gui.tasks import in_background
from sigcapture.gui.theme import LIGHT
from sigcapture.gui.widgets import Button, label, plain_tip

if TYPE_CHECKING:
    from sigcapture.kinematics.lognormal.decomposition import Decomposition


class PulseSwitch(Button):
    """While it is on, it decomposes whatever the transport holds."""

    changed = Signal()

    def __init__(self, transport: Transport) -> None:
        super().__init__("", self._refresh)
        self.found: Decomposition | None = None
        self.summary = label(role="muted", wrap=True)
        self._transport = transport
        self._is_working = False
        self.show_as(self.tr("Pulses"))
        self.setToolTip(plain_tip(self.tr("Split the movement into sigma-lognormal pulses")))
        self.setCheckable(True)
        self.summary.hide()
        transport.loaded.connect(self._refresh)

    def _refresh(self) -> None:
        self.summary.setVisible(self.isChecked())
        signature = self._transport.playback.signature
        self._show(None, self.tr("Finding the pulses…") if len(signature) else "")
        # One at a time: an arrow key that is held down must not queue a job for every take.
        if self._is_working or not self.isChecked() or not len(signature):
            return

        def work() -> "Decomposition":
            from sigcapture.kinematics.lognormal.decomposition import decompose

            return decompose(signature)

        def finish(found: "Decomposition | None", words: str) -> None:
            self._is_working = False
            if self.isChecked() and signature is self._transport.playback.signature:
                self._show(found, words)
            else:
                self._refresh()

        self._is_working = True
        in_background(
            self,
            work,
            lambda found: finish(found, self._in_words(found)),
            lambda cause: finish(None, self.tr("No pulses: {cause}").format(cause=cause)),
        )

    def _in_words(self, found: "Decomposition") -> str:
        words = self.tr(
            "Pulses: {count} · speed peaks: {peaks} · SNR: {snr:.1f} dB · dashed: model"
        )
        return words.format(count=found.pulse_count, peaks=found.speed_peaks, snr=found.snr_db)

    def _show(self, found: "Decomposition | None", words: str) -> None:
        self.summary.setText(words)
        if found is not self.found:
            self.found = found
            self.changed.emit()


class ModelledView(PlaybackView):
    def __init__(self, transport: Transport, switch: PulseSwitch) -> None:
        super().__init__(transport)
        self._switch = switch
        switch.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (found := self._switch.found) is None:
            return
        pen = QPen(QColor(LIGHT.model), 1.4, Qt.PenStyle.DashLine, Qt.PenCapStyle.FlatCap)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen)
            for stroke in found.strokes:
                path = stroke.path[stroke.movement.t <= self._position]
                x, y = self._placement.to_view(path.real, path.imag)
                painter.drawPolyline(QPolygonF(list(map(QPointF, x, y))))
