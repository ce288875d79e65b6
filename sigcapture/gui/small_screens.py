"""Keeps windows within their display, and all that they hold within reach."""

from PySide6.QtCore import QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

# Room for a title bar and borders, whose size is unknown until the window is on screen.
_FRAME = QMargins(8, 32, 8, 8)
_SMALLEST = QSize(480, 320)


def open_at_size(window: QWidget, wanted: QSize) -> None:
    """Or smaller, if its display has less room. What no longer fits must be in a ScrollIfNeeded."""
    owner = (window.parentWidget() or window).window()
    room = owner.screen().availableSize().shrunkBy(_FRAME)
    if owner is not window:
        # The window that it belongs to shows how much room there really is.
        room = room.expandedTo(owner.size().shrunkBy(_FRAME))
    size = wanted.boundedTo(room)
    # Else the layout would make the window grow with its content, over the display's edge.
    window.setMinimumSize(_SMALLEST.boundedTo(size))
    window.resize(size)


class ScrollIfNeeded(QScrollArea):
    """Takes its content's place in a layout, and scrolls only below that one's smallest size.

    A resizable QScrollArea would start below the preferred size of anything with wrapped text.
    """

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(content.sizePolicy())

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSizeHint().expandedTo(self._content.minimumSize())

    def hasHeightForWidth(self) -> bool:
        return self._content.hasHeightForWidth()

    def heightForWidth(self, width: int) -> int:
        return self._content.heightForWidth(width)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
            self._size_content()
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_content()
        super().resizeEvent(event)

    def _size_content(self) -> None:
        least, room = self.minimumSizeHint(), self.size()
        if room.expandedTo(least) != room:
            bar = self.verticalScrollBar().sizeHint().width()
            needs_across = least.width() > room.width() - bar * (least.height() > room.height())
            needs_down = least.height() > room.height() - bar * needs_across
            room -= QSize(bar * needs_down, bar * needs_across)
        self._content.resize(room.expandedTo(least))
