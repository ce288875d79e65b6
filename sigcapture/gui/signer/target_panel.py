"""Beside the pad: the target's name, picture or playback, as the lesson's material has it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from sigcapture.gui.player.controls import PlayerControls
from sigcapture.gui.player.transport import Transport
from sigcapture.gui.player.view import PlaybackView
from sigcapture.gui.signer.picture import PictureView
from sigcapture.gui.widgets import STRETCH, Button, card, column, label, row
from sigcapture.model.device import Unit
from sigcapture.training.feedback import Feedback
from sigcapture.training.material import Material


class TargetPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.transport = Transport(self)
        self.picture, self.player = PictureView(), PlaybackView(self.transport)
        self.controls = PlayerControls(self.transport)
        self.name = label(role="instruction", wrap=True)
        self.name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.caption = label(role="muted")
        self.other = Button(self.tr("See another of theirs"), self._show_the_next)
        self._name_card = card(self.name)
        self._material, self._place = Material(), 0
        self._pixels_per_mm: float | None = None
        self._last_try: Feedback | None = None
        views = (self._name_card, 1), (self.picture, 1), (self.player, 1)
        self.setLayout(column(row(self.caption, STRETCH, self.other), *views, self.controls))
        self.controls.air_toggled.connect(self.player.show_air)
        self.show_material(self._material, None)

    @property
    def is_true_size(self) -> bool:
        return (self.picture if self._material.pictures else self.player).is_at_scale

    def show_material(self, material: Material, pixels_per_mm: float | None) -> None:
        """``pixels_per_mm`` is that of a calibrated pad."""
        self._material, self._pixels_per_mm = material, pixels_per_mm
        self._place, self._last_try = 0, None
        self.name.setText(material.name)
        self._name_card.setVisible(bool(material.name))
        self.picture.setVisible(bool(material.pictures))
        self.player.setVisible(bool(material.movements))
        self.controls.setVisible(bool(material.movements))
        self.other.setVisible(self._count() > 1)
        self._show()

    def play_with(self, feedback: Feedback) -> None:
        """The last try together with the target, where that is a movement."""
        if feedback.laid and self._material.movements:
            self._place, self._last_try = 0, feedback
            self._show()
            self.transport.play()

    def _count(self) -> int:
        return len(self._material.pictures or self._material.movements)

    def _show_the_next(self) -> None:
        self._place = (self._place + 1) % self._count()
        self._show()

    def _show(self) -> None:
        material, place = self._material, self._place
        picture = material.pictures[place] if material.pictures else None
        movement = material.movements[place] if material.movements else None
        shown = picture or movement
        scale = self._pixels_per_mm if shown and shown.unit == Unit.MILLIMETRE else None
        last_try = None if place else self._last_try
        self.picture.show_picture(picture, scale)
        self.player.set_scale(scale)
        self.transport.load(movement, beside=last_try.laid if last_try else None)
        self.player.number_strokes(last_try.strokes if last_try else ())
        if place:
            caption = self.tr("Another of theirs: {n} of {total}")
        elif last_try:
            caption = self.tr("Theirs in dark ink, and your try in orange")
        else:
            caption = self.tr("Their name") if material.name else self.tr("The one to imitate")
        self.caption.setText(caption.format(n=place, total=self._count() - 1))
