"""Pictures of takes, made off the GUI thread for those that are on screen."""

from collections import OrderedDict
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from sigcapture.gui.ink import paint_signature
from sigcapture.gui.tasks import in_background
from sigcapture.model.errors import SigcaptureError
from sigcapture.study.reader import Study

SIZE = QSize(136, 62)
_KEPT = 400
_AT_A_TIME = 8


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._study: Study | None = None
        self._pictures: OrderedDict[bytes, QImage] = OrderedDict()
        self._wanted: list[np.void] = []
        self._ratio = 1.0
        self._busy = False

    def use(self, study: Study | None) -> None:
        if study is not self._study:
            self._study, self._pictures, self._wanted = study, OrderedDict(), []

    def picture(self, row: np.void, ratio: float) -> QImage | None:
        """None until it is ready; a null image if the take cannot be read."""
        if ratio != self._ratio:
            self._ratio, self._pictures = ratio, OrderedDict()
        if (picture := self._pictures.get(row["id"])) is not None:
            self._pictures.move_to_end(row["id"])
            return picture
        if not self._busy:
            if not self._wanted:
                QTimer.singleShot(0, self, self._start)
            self._wanted.append(row)
        return None

    def _start(self) -> None:
        # The rest are asked for again at the next paint, if they are still on screen by then.
        rows, self._wanted = self._wanted[:_AT_A_TIME], []
        if (study := self._study) and rows:
            self._busy = True
            ratio, keep = self._ratio, partial(self._keep, self._pictures)
            unreadable = {row["id"]: QImage() for row in rows}
            in_background(
                self,
                lambda: {row["id"]: _draw(study, row, ratio) for row in rows},
                keep,
                lambda _: keep(unreadable),
            )

    def _keep(self, pictures: OrderedDict[bytes, QImage], new: dict[bytes, QImage]) -> None:
        self._busy = False
        pictures.update(new)
        while len(pictures) > _KEPT:
            pictures.popitem(last=False)
        self.arrived.emit()


def _draw(study: Study, row: np.void, ratio: float) -> QImage:
    try:
        (take,) = study.load([row])
    except SigcaptureError:
        return QImage()
    picture = QImage(SIZE * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_signature(painter, take.signature, QRectF(QPointF(), QSizeF(SIZE)))
    return picture
