"""Says whether the tablet in use gives millimetres, and starts a calibration."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from sigcapture.capture.calibration import SHEET_BOX, SMALLEST_SIDE_MM, Box, pixels_per_millimetre
from sigcapture.gui.dialogs import ask_where_to_save
from sigcapture.gui.full_screen import fill_screen
from sigcapture.gui.notice import Notice, Tone
from sigcapture.gui.printing import ask_to_print
from sigcapture.gui.screen_layout import calibrated_screen
from sigcapture.gui.signing_display import remember_screen
from sigcapture.gui.tablet.book import ProfileBook
from sigcapture.gui.tablet.boxes import remember_box
from sigcapture.gui.tablet.calibration_window import CalibrationWindow
from sigcapture.gui.tablet.printed_sheet import paint_sheet, sheet_as_pdf
from sigcapture.gui.tasks import in_background
from sigcapture.gui.widgets import Button, card, choice, column, decimal_box, label, row
from sigcapture.model.device import Calibration, Device
from sigcapture.storage.outputs import write_output

_BANK_CARD_MM = (85.6, 54.0)


class CalibrationCard(QWidget):
    def __init__(self, book: ProfileBook) -> None:
        super().__init__()
        self._book = book
        self.status = Notice()
        methods = (
            (self.tr("From a printed sheet"), "sheet"),
            (self.tr("From a measured box"), "box"),
        )
        self.method = choice(self.tr("How to calibrate"), methods)
        self._advice = label(role="muted", wrap=True)
        self._sheet_controls, self._box_controls = QWidget(), QWidget()
        printing = Button(self.tr("Print…"), partial(ask_to_print, self, paint_sheet))
        self._sheet_controls.setLayout(
            row(printing, Button(self.tr("Save as PDF…"), self._ask_to_save))
        )
        self.box_width = self._length(self.tr("Width of the box"), _BANK_CARD_MM[0])
        self.box_height = self._length(self.tr("Height of the box"), _BANK_CARD_MM[1])
        self._box_controls.setLayout(row((self.box_width, 1), label("×"), (self.box_height, 1)))
        self.display = choice(self.tr("Display that people sign on"))
        self.start_button = Button(self.tr("Calibrate"), self.start, "primary")
        heading = label(self.tr("Calibration"), "heading")
        choices = self.method, self._advice, self._sheet_controls, self._box_controls, self.display
        self.setLayout(column(card(heading, self.status, *choices, self.start_button)))
        self.method.currentIndexChanged.connect(self._show_method)
        book.changed.connect(self.refresh)
        self._show_method()

    def refresh(self) -> None:
        device = self._book.profiles.current
        self.status.say(*self._status(device))
        self.start_button.setEnabled(device is not None)
        screens = QGuiApplication.screens()
        self.display.clear()
        for number, screen in enumerate(screens, start=1):
            name = self.tr("On display {number}: {name}").format(number=number, name=screen.name())
            self.display.addItem(name)
        self.display.setCurrentIndex(screens.index(calibrated_screen(device) or self.screen()))
        self.display.setVisible(len(screens) > 1)

    def start(self) -> CalibrationWindow:
        measured = Box(self.box_width.value(), self.box_height.value())
        box = SHEET_BOX if self.method.currentData() == "sheet" else measured
        window = CalibrationWindow(box)
        window.setParent(self, window.windowFlags())
        window.calibrated.connect(partial(self._keep, self._book.profiles.current_name, box))
        screens = dict(enumerate(QGuiApplication.screens()))
        fill_screen(window, screens.get(self.display.currentIndex(), self.screen()))
        return window

    def save_sheet(self, path: Path) -> None:
        saved = self.tr("Saved {path}. Print it at actual size.").format(path=path)
        work = partial(write_output, path, sheet_as_pdf())
        failed = self._book.failed.emit
        in_background(self, work, lambda _: self._advice.setText(saved), failed, saves=True)

    def _ask_to_save(self) -> None:
        title = self.tr("Save the calibration sheet")
        ask_where_to_save(self, title, "calibration-sheet.pdf", self.save_sheet)

    def _keep(self, name: str | None, box: Box, calibration: Calibration) -> None:
        for device in self._book.profiles.devices:
            if device.name == name:
                remember_box(device.name, box)
                calibrated = replace(device, calibration=calibration)
                if screen := calibrated_screen(calibrated):
                    remember_screen(screen)
                self._book.keep(self._book.profiles.updating(calibrated))

    def _status(self, device: Device | None) -> tuple[str, Tone]:
        if device is None:
            return self.tr("Positions are in pixels. Name a tablet to calibrate it."), "info"
        if device.calibration is None:
            return self.tr("Not calibrated: positions are in pixels."), "info"
        if calibrated_screen(device) is None:
            changed = self.tr("The displays or their scaling changed. Calibrate again.")
            return f"{changed} {self.tr('Until then, positions are in pixels.')}", "warning"
        if calibrated_screen(device) != self.screen():
            return self.tr("Calibrated for another display. On this one it gives pixels."), "info"
        across, down = pixels_per_millimetre(device.calibration)
        stretch = round(max(across, down) / min(across, down) - 1, 2)
        text = self.tr("In millimetres. Taps fitted to {off:.1f} mm.")
        if stretch:
            text += " " + self.tr("A stretch of {stretch:.0%} is undone.")
        return text.format(off=device.calibration.residual_mm, stretch=stretch), "good"

    def _show_method(self) -> None:
        from_sheet = self.method.currentData() == "sheet"
        self._sheet_controls.setVisible(from_sheet)
        self._box_controls.setVisible(not from_sheet)
        self._advice.setText(
            self.tr("Print the sheet, check it with a ruler, and tape it to the tablet.")
            if from_sheet
            else self.tr(
                "Draw a box and its diagonals on paper, and tape it to the tablet. "
                "Enter its width and height."
            )
        )

    def _length(self, name: str, millimetres: float) -> QDoubleSpinBox:
        field = decimal_box(name, SMALLEST_SIDE_MM, 999, 1, self.tr(" mm"))
        field.setValue(millimetres)
        return field
