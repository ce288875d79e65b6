"""A small place for one signature."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from sigcapture.gui.theme import GAP, PAPER, RULING, colours

# An empty slot is on the Start page, which launches without numpy.
if TYPE_CHECKING:
    from sigcapture.matching.finding import Found
    from sigcapture.model.signature import Signature


class SignatureSlot(QWidget):
    """A dashed outline with a caption, until it is filled."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self._signature: Signature | None = None
        self._found: Found | None = None
        self._is_next = False
        self.setAccessibleName(caption)
        self.setFixedHeight(88)

    def show_signature(self, signature: "Signature | None", is_next: bool) -> None:
        self._signature, self._is_next, self._found = signature, is_next, None
        self.update()

    def mark(self, found: "Found") -> None:
        """Shows what was set aside in the signature that it holds."""
        self._found = found
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._signature is None:
                edge = colours().accent if self._is_next else colours().edge
                painter.setPen(QPen(QColor(edge), 1.2, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(outline, GAP, GAP)
                painter.setPen(QColor(colours().accent if self._is_next else colours().muted))
                painter.drawText(outline, Qt.AlignmentFlag.AlignCenter, self.accessibleName())
            else:
                from sigcapture.gui.ink import fit_into, paint_signature
                from sigcapture.gui.set_aside import paint_set_aside

                painter.setPen(RULING)
                painter.setBrush(PAPER)
                painter.drawRoundedRect(outline, GAP, GAP)
                room = outline.adjusted(GAP, GAP, -GAP, -GAP)
                paint_signature(painter, self._signature, room)
                if self._found:
                    paint_set_aside(painter, self._found, fit_into(self._signature, room), room)
