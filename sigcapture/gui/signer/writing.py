"""One instruction, the box, the progress, and two buttons above it, where no hand rests."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from sigcapture.gui.signer.box import BoxPad
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.study.visit import Task


class WritingScreen(QWidget):
    clear_pressed = Signal()
    done_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pad = BoxPad()
        self.instruction = label(role="instruction", wrap=True)
        self.instruction.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.progress = label(role="instruction")
        self.clear_button = Button(self.tr("Clear"), self.clear_pressed.emit, "large")
        self.done_button = Button(self.tr("Done"), self.done_pressed.emit, "large-primary")
        top = row(self.progress, STRETCH, self.clear_button, self.done_button, gap=WIDE)
        self.setLayout(column(top, self.instruction, (self.pad, 1), gap=WIDE, margin=MARGIN))
        self.pad.began.connect(lambda: self._offer_buttons(True))
        self.pad.cleared.connect(lambda: self._offer_buttons(False))
        self._offer_buttons(False)

    def ask(self, task: Task, shows_ink: bool) -> None:
        instructions = {
            ("warm-up", True): self.tr("Get used to the pen: sign in the box, then press Done."),
            ("warm-up", False): self.tr(
                "Get used to the pen: sign, then press Done. No ink shows."
            ),
            ("genuine", True): self.tr("Sign in the box as you usually do, then press Done."),
            ("genuine", False): self.tr("Sign as you usually do, then press Done. No ink shows."),
        }
        self.instruction.setText(instructions[task.step.kind, shows_ink])
        counting = (
            self.tr("Warm-up {n} of {total}")
            if task.step.kind == "warm-up"
            else self.tr("{n} of {total}")
        )
        self.progress.setText(counting.format(n=task.place, total=len(task.numbers)))
        self.pad.set_ink_visible(shows_ink)
        self.pad.set_frozen(False)

    def hold(self) -> None:
        """The ink stays, and nothing can change it, until it has been saved."""
        self.pad.set_frozen(True)
        self._offer_buttons(False)

    def _offer_buttons(self, has_ink: bool) -> None:
        self.clear_button.setEnabled(has_ink)
        self.done_button.setEnabled(has_ink)
