"""The player's buttons, large enough for a pen."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from sigcapture.gui.player.transport import Transport
from sigcapture.gui.theme import TIGHT
from sigcapture.gui.widgets import Button, choice, label, row

_SPEEDS = (0.1, 0.25, 0.5, 1.0, 1.5, 2.0)


class Scrubber(QSlider):
    """In milliseconds. A tap jumps to the place, where a plain slider would step a page."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = round(event.position().x())
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), x, self.width()))
        super().mousePressEvent(event)


class PlayerControls(QWidget):
    air_toggled = Signal(bool)

    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self._transport = transport
        self._play = Button(self.tr("Play"), transport.toggle, "icon", "play")
        back = Button(self.tr("Previous stroke"), lambda: transport.step(False), "icon", "previous")
        onward = Button(self.tr("Next stroke"), lambda: transport.step(True), "icon", "next")
        loop: Button = Button(
            self.tr("Loop"), lambda: transport.set_looping(loop.isChecked()), "icon", "loop"
        )
        air: Button = Button(
            self.tr("In-air path"), lambda: self.air_toggled.emit(air.isChecked()), "icon", "air"
        )
        loop.setCheckable(True)
        air.setCheckable(True)
        air.setChecked(True)
        self._scrubber = Scrubber(Qt.Orientation.Horizontal)
        self._scrubber.setSingleStep(20)
        self._scrubber.setPageStep(250)
        self._scrubber.setAccessibleName(self.tr("Position"))
        self._scrubber.valueChanged.connect(self._scrub)
        self._time = label(role="muted")
        self._time.setMinimumWidth(self.fontMetrics().horizontalAdvance("00.00 s"))
        self._time.setAlignment(Qt.AlignmentFlag.AlignCenter)
        speed = choice(self.tr("Speed"), ((f"{each:g}×", each) for each in _SPEEDS))
        speed.setCurrentIndex(_SPEEDS.index(1.0))
        speed.currentIndexChanged.connect(lambda index: transport.set_speed(_SPEEDS[index]))
        items = back, self._play, onward, (self._scrubber, 1), self._time, speed, loop, air
        self.setLayout(row(*items, gap=TIGHT // 2))
        transport.moved.connect(self._show_position)
        transport.playing_changed.connect(self._show_playing)
        self._show_position(transport.playback.position)

    def _scrub(self, milliseconds: int) -> None:
        at_end = milliseconds == self._scrubber.maximum()
        self._transport.scrub(self._transport.playback.length if at_end else milliseconds / 1000)

    def _show_position(self, seconds: float) -> None:
        playback = self._transport.playback
        with QSignalBlocker(self._scrubber):
            self._scrubber.setMaximum(min(round(playback.length * 1000), 2**31 - 1))
            self._scrubber.setValue(min(round(seconds * 1000), self._scrubber.maximum()))
        is_timed = playback.signature.t is not None
        self._time.setText(self.tr("{seconds:.2f} s").format(seconds=seconds) if is_timed else "")

    def _show_playing(self, playing: bool) -> None:
        if playing:
            self._play.show_as(self.tr("Pause"), "pause")
        else:
            self._play.show_as(self.tr("Play"), "play")
