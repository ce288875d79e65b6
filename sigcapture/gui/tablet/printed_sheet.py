"""The calibration sheet, at true size. It fits both A4 and Letter paper."""

from PySide6.QtCore import QBuffer, QCoreApplication, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter, QPen
from PySide6.QtWidgets import QWidget

from sigcapture.capture.calibration import SHEET_BOX
from sigcapture.gui.tablet.marks import mark_places, paint_mark

# The sheet is laid out in tenths of a millimetre, since fonts come in whole units.
_MM = 10
_LEFT, _TEXT_WIDTH = 25 * _MM, 160 * _MM
_BOX = QRectF(55 * _MM, 115 * _MM, SHEET_BOX.width_mm * _MM, SHEET_BOX.height_mm * _MM)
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


def ask_to_print(parent: QWidget) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: paint_sheet(printer))
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.show()


def paint_sheet(page: QPagedPaintDevice) -> None:
    with QPainter(page) as painter:
        painter.scale(page.logicalDpiX() / 25.4 / _MM, page.logicalDpiY() / 25.4 / _MM)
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
        painter.drawRect(_BOX.adjusted(-13 * _MM, -13 * _MM, 13 * _MM, 13 * _MM))
        for number, at in enumerate(mark_places(SHEET_BOX, _BOX), start=1):
            paint_mark(painter, at, number, _MM, _BLACK)
        # Two scales, since a printer may stretch one way only.
        for x, y, turn in ((_BOX.left(), 80 * _MM, 0), (_LEFT, _BOX.center().y() + 50 * _MM, -90)):
            painter.save()
            painter.translate(x, y)
            painter.rotate(turn)
            _paint_ruler(painter)
            painter.restore()


def _paint_ruler(painter: QPainter) -> None:
    painter.setPen(QPen(_BLACK, 1.5))
    painter.drawLine(QLineF(0, 0, _RULER_MM * _MM, 0))
    _set_size(painter, 3)
    for place in range(_RULER_MM + 1):
        length = 4 if place % 10 == 0 else 3 if place % 5 == 0 else 1.5
        painter.drawLine(QLineF(place * _MM, 0, place * _MM, length * _MM))
        if place % 10 == 0:
            number = QRectF((place - 5) * _MM, 4.5 * _MM, 10 * _MM, 5 * _MM)
            painter.drawText(number, Qt.AlignmentFlag.AlignHCenter, str(place))


def _write(painter: QPainter, text: str, top_mm: float, size_mm: float) -> None:
    _set_size(painter, size_mm)
    area = QRectF(_LEFT, top_mm * _MM, _TEXT_WIDTH, 42 * _MM)
    painter.drawText(area, Qt.TextFlag.TextWordWrap, text)


def _set_size(painter: QPainter, size_mm: float) -> None:
    font = QFont(painter.font())
    font.setPixelSize(round(size_mm * _MM))
    painter.setFont(font)
