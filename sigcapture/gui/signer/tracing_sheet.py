"""A static blueprint on paper, for a tablet without a display."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen, QTransform

from sigcapture.gui.printing import MM, scale_to_true_size, set_text_size
from sigcapture.gui.signer.picture import paint_picture, picture_bounds
from sigcapture.model.device import Unit

if TYPE_CHECKING:
    from sigcapture.synthesis.picture import Picture

_CENTRE = 105 * MM, 160 * MM
_LARGEST_MM, _UNKNOWN_SIZE_MM, _BAR_MM = 190, 60, 100


def prints_at_true_size(picture: "Picture") -> bool:
    return picture.unit == Unit.MILLIMETRE and _extent(picture) <= _LARGEST_MM


def paint_tracing_sheet(page: QPaintDevice, picture: "Picture") -> None:
    """It names nobody. It fits both A4 and Letter paper."""
    translate = QCoreApplication.translate
    words = translate(
        "tracing_sheet",
        "Print at actual size (100%): the bar below must measure {length} mm.\n"
        "Tape the sheet to the tablet, so that the signature lies in the writing box.\n"
        "It shows a participant's signature. Shred it after use.",
    ).format(length=_BAR_MM)
    scale = float(MM)
    if not prints_at_true_size(picture):
        scale *= _UNKNOWN_SIZE_MM / _extent(picture)
        words += "\n" + translate("tracing_sheet", "This signature is not at its true size.")
    with QPainter(page) as painter:
        scale_to_true_size(painter, page)
        set_text_size(painter, 4)
        painter.setPen(QPen(QColor("black")))
        painter.drawText(_in_mm(25, 20, 160, 30), Qt.TextFlag.TextWordWrap, words)
        painter.fillRect(_in_mm(25, 52, _BAR_MM, 1), QColor("black"))
        middle = picture_bounds(picture).center()
        to = QTransform(scale, 0, 0, -scale, *_CENTRE).translate(-middle.x(), -middle.y())
        paint_picture(painter, picture, to, QColor("#555555"))


def _in_mm(*sides: float) -> QRectF:
    return QRectF(*(side * MM for side in sides))


def _extent(picture: "Picture") -> float:
    return float(max(picture.ink.shape) * picture.pixel)
