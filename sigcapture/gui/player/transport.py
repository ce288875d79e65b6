"""Drives a Playback from Qt's event loop."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from sigcapture.model.signature import Signature
from sigcapture.training.playback import Playback

_FRAME_MS = 12


class Transport(QObject):
    loaded = Signal()
    speed_changed = Signal(float)
    moved = Signal(float)
    playing_changed = Signal(bool)
    played = Signal(float)
    """With the speed: at each start, turn of a loop or new speed, but not on resuming."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.playback = Playback(Signature(None, [], []))
        self.beside: Playback | None = None
        """A second signature on the same clock, in the first one's coordinates."""
        self.speed = 1.0
        self._last_played: tuple[float, float] | None = None
        self._looping = False
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._announce)

    def load(self, signature: Signature | None, beside: Signature | None = None) -> None:
        """Shows it finished. Speed and looping carry over."""
        self.beside = None if beside is None else Playback(beside)
        self.playback = Playback(
            Signature(None, [], []) if signature is None else signature,
            at_least=self.beside.length if self.beside else 0,
        )
        self._last_played = None
        self.playback.set_speed(self.speed)
        self.playback.set_looping(self._looping)
        self.loaded.emit()
        self._announce()

    def play(self) -> None:
        self._do(self.playback.play)

    def pause(self) -> None:
        self._do(self.playback.pause)

    def toggle(self) -> None:
        self._do(self.playback.pause if self.playback.playing else self.playback.play)

    def scrub(self, seconds: float) -> None:
        self.playback.pause()
        self._do(lambda: self.playback.seek(seconds))

    def step(self, forwards: bool) -> None:
        self._do(lambda: self.playback.step(forwards))

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.playback.set_speed(speed)
        self.speed_changed.emit(speed)

    def set_looping(self, looping: bool) -> None:
        self._looping = looping
        self.playback.set_looping(looping)

    def _do(self, action: Callable[[], None]) -> None:
        action()
        self._announce()

    def _announce(self) -> None:
        playing, position = self.playback.playing, self.playback.position
        self.moved.emit(position)
        if playing:
            last, self._last_played = self._last_played, (position, self.speed)
            if last is None or position < last[0] or self.speed != last[1]:
                self.played.emit(self.speed)
        if playing != self._timer.isActive():
            if playing:
                self._timer.start()
            else:
                self._timer.stop()
            self.playing_changed.emit(playing)
