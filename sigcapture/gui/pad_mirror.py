"""A second view of a pad, for an operator who cannot see the signer's screen."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from sigcapture.gui.pad import Pad
from sigcapture.gui.sheet import Sheet


class PadMirror(Sheet):
    """Shows the pad's live ink at any size, also when the pad hides it. It takes no input."""

    def __init__(self, pad: Pad, parent: QWidget | None = None) -> None:
        super().__init__(pad.recorder, parent)
        self._paper = pad.paper()
        self.setAccessibleName(self.tr("Live view of the signature pad"))
        pad.ink_added.connect(self.draw_new_ink)
        pad.cleared.connect(self.redraw)
        pad.resized.connect(self._follow_size)

    def sizeHint(self) -> QSize:
        return QSize(400, 180)

    def paper(self) -> QRectF:
        return self._paper

    def view_transform(self) -> QTransform:
        paper = self.paper()
        scale = min(self.width() / paper.width(), self.height() / paper.height())
        corner = QRectF(self.rect()).center() - paper.center() * scale
        return QTransform(scale, 0, 0, scale, corner.x(), corner.y())

    def _follow_size(self, size: QSize) -> None:
        self._paper.setSize(size.toSizeF())
        self.redraw()
