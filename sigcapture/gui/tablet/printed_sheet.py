"""The calibration sheet, at true size. It fits both A4 and Letter paper."""

from PySide6.QtCore import QBuffer, QCoreApplication, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPen

from sigcapture.capture.calibration import SHEET_BOX
from sigcapture.gui.printing import MM, scale_to_true_size, set_text_size
from sigcapture.gui.tablet.marks import mark_places, paint_mark

_LEFT, _TEXT_WIDTH = 25 * MM, 160 * MM
_BOX = QRectF(55 * MM, 115 * MM, SHEET_BOX.width_mm * MM, SHEET_BOX.height_mm * MM)
_RULER_MM = 100
_BLACK = QColor("black")


def sheet_as_pdf() -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    paint_sheet(writer)
    return bytes(buffer.data().data())


def paint_sheet(page: QPaintDevice) -> None:
    with QPainter(page) as painter:
        scale_to_true_size(painter, page)
        _write(painter, QCoreApplication.translate("sheet", "Tablet calibration sheet"), 20, 7)
        steps = QCoreApplication.translate(
            "sheet",
            "1. Print at actual size (100%), not fitted to the page.\n"
            "2. Hold a ruler to both scales. Each must measure exactly {length} mm.\n"
            "3. Cut along the dashed line, and tape the piece to the tablet's writing area.\n"
            "4. On sigcapture's Tablet page choose Calibrate, and tap the marks in order.",
        )
        _write(painter, steps.format(length=_RULER_MM), 35, 4)
        painter.setPen(QPen(QColor("grey"), 2, Qt.PenStyle.DashLine))
        painter.drawRect(_BOX.adjusted(-13 * MM, -13 * MM, 13 * MM, 13 * MM))
        for number, at in enumerate(mark_places(SHEET_BOX, _BOX), start=1):
            paint_mark(painter, at, number, MM, _BLACK)
        # Two scales, since a printer may stretch one way only.
        for x, y, turn in ((_BOX.left(), 80 * MM, 0), (_LEFT, _BOX.center().y() + 50 * MM, -90)):
            painter.save()
            painter.translate(x, y)
            painter.rotate(turn)
            _paint_ruler(painter)
            painter.restore()


def _paint_ruler(painter: QPainter) -> None:
    painter.setPen(QPen(_BLACK, 1.5))
    painter.drawLine(QLineF(0, 0, _RULER_MM * MM, 0))
    set_text_size(painter, 3)
    for place in range(_RULER_MM + 1):
        length = 4 if place % 10 == 0 else 3 if place % 5 == 0 else 1.5
        painter.drawLine(QLineF(place * MM, 0, place * MM, length * MM))
        if place % 10 == 0:
            number = QRectF((place - 5) * MM, 4.5 * MM, 10 * MM, 5 * MM)
            painter.drawText(number, Qt.AlignmentFlag.AlignHCenter, str(place))


def _write(painter: QPainter, text: str, top_mm: float, size_mm: float) -> None:
    set_text_size(painter, size_mm)
    area = QRectF(_LEFT, top_mm * MM, _TEXT_WIDTH, 42 * MM)
    painter.drawText(area, Qt.TextFlag.TextWordWrap, text)
