"""One instruction, the box, the progress, and two buttons above it, where no hand rests."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QWidget

from sigcapture.capture.profiles import current_profile
from sigcapture.gui.printing import ask_to_print
from sigcapture.gui.signer import tracing_sheet
from sigcapture.gui.signer.feedback_card import FeedbackCard
from sigcapture.gui.signer.guided_pad import GuidedPad
from sigcapture.gui.signer.instructions import PRINT_KEYS, instruction_for, progress_of
from sigcapture.gui.signer.instrument import InstrumentNotice
from sigcapture.gui.signer.target_panel import TargetPanel
from sigcapture.gui.theme import MARGIN, WIDE
from sigcapture.gui.widgets import STRETCH, Button, column, label, row
from sigcapture.model.device import Input
from sigcapture.model.take import Level
from sigcapture.study.course import Task
from sigcapture.study.lesson import Aid, Lesson
from sigcapture.training.feedback import Feedback
from sigcapture.training.material import Material

_NOTHING = Material()


class WritingScreen(QWidget):
    clear_pressed = Signal()
    done_pressed = Signal()
    enough_pressed = Signal()
    ready_pressed = Signal()
    """The forger has looked for long enough."""

    def __init__(self) -> None:
        super().__init__()
        self.pad, self.target, self.feedback = GuidedPad(), TargetPanel(), FeedbackCard()
        self.instrument = InstrumentNotice(self.pad)
        self.instruction = label(role="instruction", wrap=True)
        self.instruction.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.progress = label(role="instruction")
        self.clear_button = Button(self.tr("Clear"), self.clear_pressed.emit, "large")
        self.done_button = Button(self.tr("Done"), self.done_pressed.emit, "large-primary")
        self.ready_button = Button(self.tr("Go on"), self.ready_pressed.emit, "large-primary")
        self.enough_button = Button(self.tr("Enough practice"), self.enough_pressed.emit, "large")
        self.may_stop_practising = False
        self.lesson: Lesson | None = None
        self._beside = _NOTHING
        self._feedback: Feedback | None = None
        self._is_try = False
        self._side = QWidget()
        self._side.setLayout(column((self.target, 1), (self.feedback, 1)))
        self._side.hide()
        self._body = row((self._side, 3), (self.pad, 5), gap=WIDE)
        # Apart from Done, so that one tap too many does not skip what there is to see.
        buttons = self.enough_button, self.ready_button, self.clear_button, self.done_button
        for button in buttons:
            # Or the focus would jump to the next control each time that one is greyed.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row(self.progress, STRETCH, *buttons, gap=WIDE)
        self.setLayout(column(top, self.instruction, (self._body, 1), gap=WIDE, margin=MARGIN))
        self._print = QShortcut(QKeySequence(PRINT_KEYS), self, self._print_the_sheet)
        self._print.setContext(Qt.ShortcutContext.ApplicationShortcut)
        self.pad.began.connect(self._begin_writing)
        self.pad.cleared.connect(lambda: self._offer_buttons(False))
        self.target.transport.played.connect(self._count_play)
        self.target.transport.speed_changed.connect(self._pace_the_pointer)
        self.pad.pointer.played.connect(self._count_play)
        for hidden in (self.ready_button, self.enough_button):
            hidden.hide()
        self._offer_buttons(False)

    def ask(self, task: Task, shows_ink: bool) -> None:
        self._lay_out(task.lesson, task.is_try)
        self.instruction.setText(instruction_for(task, shows_ink, self.instrument.required))
        self.progress.setText(progress_of(task))
        self.ready_button.hide()
        self._is_try = task.is_try
        self.enough_button.setVisible(task.is_try and self.may_stop_practising)
        self._pace_the_pointer()
        self.pad.set_ink_visible(shows_ink)
        self.pad.set_frozen(False)

    def let_look(self, lesson: Lesson, instruction: str) -> None:
        """All that practice shows, with no writing, until the forger is ready."""
        self._lay_out(lesson, is_try=True)
        self.instruction.setText(instruction)
        self.progress.clear()
        self.ready_button.show()
        self.enough_button.hide()
        self.hold()

    def forget_the_target(self) -> None:
        self._lay_out(None, is_try=False)

    def hold(self) -> None:
        """The ink stays, and nothing can change it, until it has been saved."""
        self.pad.set_frozen(True)
        self.instrument.dismiss()
        self.pad.pointer.pause()
        self._offer_buttons(False)

    def _lay_out(self, lesson: Lesson | None, is_try: bool) -> None:
        is_new, self.lesson = lesson is not self.lesson, lesson
        material = lesson.material if lesson else _NOTHING
        level = lesson.step.level if lesson else None
        aid = _aid_at(level, self.instrument.required)
        self.pad.lay_under(
            material.pictures[0] if aid == Aid.UNDER_PEN and material.pictures else None,
            material.movements[0] if aid and material.movements else None,
        )
        is_hidden = level == Level.RANDOM or (level == Level.STATIC_TRAINED and not is_try)
        beside = _NOTHING if is_hidden else material
        feedback = lesson.feedback if lesson and is_try else None
        if beside is not self._beside or (self._feedback and not feedback):
            self._beside = beside
            scale = min(self.pad.pixels_per_mm) if self.pad.is_calibrated else None
            self.target.show_material(beside, scale)
        if feedback and feedback is not self._feedback:
            self.target.play_with(feedback)
        self._feedback = feedback
        self.feedback.show_lesson(lesson if is_try else None)
        self._side.setVisible(beside is not _NOTHING)
        self._print.setEnabled(aid == Aid.PRINTED_SHEET)
        if lesson and is_new:
            lesson.aid = aid
            # On the side where the writing hand does not cover it.
            ways = QBoxLayout.Direction
            self._body.setDirection(ways.RightToLeft if lesson.is_left_handed else ways.LeftToRight)
            if material.movements and not aid:
                self.target.transport.play()

    def _begin_writing(self) -> None:
        self._offer_buttons(True)
        # Two moving pens are one too many.
        if self.lesson and self.lesson.aid:
            self.target.transport.scrub(self.target.transport.playback.length)
        if lesson := self.lesson:
            if lesson.aid == Aid.PRINTED_SHEET:
                lesson.is_true_size = tracing_sheet.prints_at_true_size(lesson.material.pictures[0])
            elif self._beside is not _NOTHING:
                lesson.is_true_size = (self.pad if lesson.aid else self.target).is_true_size

    def _pace_the_pointer(self) -> None:
        """A try may follow it as slowly as the player runs. A take is in real time."""
        self.pad.pointer.set_speed(self.target.transport.speed if self._is_try else 1.0)

    def _count_play(self, speed: float) -> None:
        if self.lesson:
            self.lesson.history.count_play(speed)

    def _print_the_sheet(self) -> None:
        if self.lesson:
            picture = self.lesson.material.pictures[0]
            ask_to_print(self, lambda page: tracing_sheet.paint_tracing_sheet(page, picture))

    def _offer_buttons(self, has_ink: bool) -> None:
        self.clear_button.setEnabled(has_ink)
        self.done_button.setEnabled(has_ink)


def _aid_at(level: Level | None, instrument: Input | None) -> Aid | None:
    without_display = {
        Level.STATIC_BLUEPRINT: Aid.PRINTED_SHEET,
        Level.DYNAMIC_BLUEPRINT: Aid.CURSOR,
    }
    if level is None or level not in without_display:
        return None
    # A finger or a mouse writes on the screen, whatever tablet is plugged in.
    profile = current_profile() if instrument in (None, Input.PEN) else None
    return without_display[level] if profile and not profile.has_display else Aid.UNDER_PEN
