"""Sheets that come out of the printer at true size."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPaintDevice, QPainter
from PySide6.QtWidgets import QWidget

from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.widgets import label
from sigcapture.storage.outputs import write_output

MM = 10
"""Sheets are laid out in tenths of a millimetre, since fonts come in whole units."""


def ask_to_print(parent: QWidget, paint: Callable[[QPaintDevice], object]) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        # The system's own dialog would not open, and Qt would say nothing.
        advice = label(parent.tr("Add one in the system's settings."), wrap=True)
        asking = FormDialog(
            parent, parent.tr("There is no printer"), parent.tr("Try again"), advice
        )
        asking.ask(lambda: ask_to_print(parent, paint))
        return
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)

    def print_() -> None:
        if name := printer.outputFileName():
            # It may show a signature, and Qt would make a file that every user can read.
            write_output(Path(name), b"")
        paint(printer)

    dialog.accepted.connect(print_)
    dialog.finished.connect(dialog.deleteLater)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.show()


def scale_to_true_size(painter: QPainter, page: QPaintDevice) -> None:
    painter.scale(page.logicalDpiX() / 25.4 / MM, page.logicalDpiY() / 25.4 / MM)


def set_text_size(painter: QPainter, size_mm: float) -> None:
    font = QFont(painter.font())
    font.setPixelSize(round(size_mm * MM))
    painter.setFont(font)
