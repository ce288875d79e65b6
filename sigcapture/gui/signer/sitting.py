"""Takes one person through a course on the signer's screen: pen check, consent, task after task."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QScreen

from sigcapture import matching
from sigcapture.gui.keys import as_on_the_keyboard, leave_keys
from sigcapture.gui.language import for_the_operator, speak
from sigcapture.gui.screen_layout import on_displays_changed
from sigcapture.gui.signer import pen_check
from sigcapture.gui.signer.consent import ConsentScreen
from sigcapture.gui.signer.window import SignerWindow
from sigcapture.gui.signer.writing import WritingScreen
from sigcapture.gui.tasks import in_background
from sigcapture.gui.unsaved import UnsavedBar
from sigcapture.gui.workspace import Workspace
from sigcapture.model.device import Input
from sigcapture.model.signer import Consent
from sigcapture.model.take import Level
from sigcapture.study.consent import store_consent
from sigcapture.study.course import CLEARED, Course, Task
from sigcapture.study.lesson import Lesson
from sigcapture.study.protocol import Protocol
from sigcapture.study.writer import StudyWriter

_INTERRUPTED = "interrupted by the operator"


class Sitting(QObject):
    changed = Signal()
    ended = Signal()

    def __init__(
        self, workspace: Workspace, study: StudyWriter, signer: str, screen: QScreen
    ) -> None:
        super().__init__(workspace)
        self.signer = signer
        self.course: Course | None = None
        self.task: Task | None = None
        """What the signer's screen is asking for."""
        self.paused = False
        self.is_over = self.has_failed = False
        self._language = study.dossier(signer).signer.details.get("language", "")
        speak(self._language)
        self.window, self.writing, self.unsaved = SignerWindow(), WritingScreen(), UnsavedBar()
        self._workspace, self._study, self.screen = workspace, study, screen
        self._busy = self._is_ending = False
        self._after_saving: Callable[[], object] = self._show_task
        self._begin: Callable[[], Course] | None = None
        self._looked_at: Lesson | None = None
        self._practised: Lesson | None = None
        """Whose last feedback must be seen before anything but another try."""
        self.window.present(self.writing)
        self.window.body.insertWidget(0, self.unsaved)
        self.window.leave_requested.connect(self.end)
        self.writing.done_pressed.connect(self._submit)
        self.writing.clear_pressed.connect(lambda: self._wipe(CLEARED, self._show_task))
        self.writing.ready_pressed.connect(self._stop_looking)
        self.writing.instrument.changed.connect(self.changed)
        workspace.changed.connect(self._respect_the_target)
        self.unsaved.saved.connect(self._saved)
        self.unsaved.saved_elsewhere.connect(self._saved)
        self.unsaved.failed.connect(self._call_for_help)

    @property
    def is_idle(self) -> bool:
        """Nothing is being saved, so the operator may step in."""
        return not self._busy and not self.unsaved.holding

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        if self.is_idle:
            self._show_task()

    def end(self) -> None:
        """As soon as nothing would be lost."""
        self._is_ending = True
        if self.is_idle:
            self._wipe(_INTERRUPTED, self._close)

    def _open(self, protocol: Protocol, begin: Callable[[], Course] | None) -> None:
        """With nothing to begin, it only asks for consent again."""
        self._begin = begin
        if begin:
            in_background(self, matching.warm_up, lambda _: None, self._workspace.notice.complain)
        self.window.open_on(self.screen)
        on_displays_changed(self._displays_changed)
        self.screen.geometryChanged.connect(self._displays_changed)
        wanted = protocol.input
        uses_pen = wanted == "pen" or (wanted == "any" and pen_check.calibration_on(self.screen))
        if begin and uses_pen and pen_check.is_due(self.screen):
            check = pen_check.PenCheck(self.screen)
            check.finished.connect(lambda: self._ask_for_consent(protocol))
            self.window.present(check)
        else:
            self._ask_for_consent(protocol)

    def _ask_for_consent(self, protocol: Protocol) -> None:
        consent = self._study.dossier(self.signer).signer.consent
        if self._begin and consent.allows_recording_under(protocol.consent_version):
            self._begin_course()
            return
        screen = ConsentScreen(protocol, self._language)
        screen.answered.connect(self._store_consent)
        self.window.present(screen)

    def _store_consent(self, consent: Consent) -> None:
        store = partial(store_consent, self._study, self.signer, consent)
        self.window.say("")
        self._work(store, self._begin_course if consent.recorded else self._show_task)

    def _begin_course(self) -> None:
        def begin() -> None:
            self.course = self._begin() if self._begin else None

        def lay_out() -> None:
            if self.course:
                protocol = self.course.protocol
                instrument = None if protocol.input == "any" else Input(protocol.input)
                self.writing.instrument.require(instrument)
                calibration = pen_check.calibration_on(self.screen, instrument)
                self.writing.pad.set_box(protocol.box_width_mm, protocol.box_height_mm, calibration)
            self._show_task()

        self.window.say("")
        self._work(begin, lay_out)

    def _show_task(self) -> None:
        self.task = self.course.task if self.course else None
        self.is_over = self.task is None
        if self.paused and self.task:
            self.window.say(self.tr("One moment, please."))
        elif look := self._due_look():
            self.window.present(self.writing)
            self.writing.let_look(*look)
        elif self.course and self.task:
            self._ask(self.task, self.course.protocol.ink == "visual")
        else:
            self._say_and_wait(self.tr("Thank you. That is all for today."))
        self.changed.emit()

    def _ask(self, task: Task, shows_ink: bool) -> None:
        if task.is_try:
            self._looked_at = self._practised = task.lesson
        self.window.present(self.writing)
        self.writing.ask(task, shows_ink)

    def _due_look(self) -> tuple[Lesson, str] | None:
        """What the forger should see before the next task, and what to tell them."""
        task, last = self.task, self._practised
        if last and last.feedback and not (task and task.is_try and task.lesson is last):
            if 0 < last.step.pass_score <= last.feedback.similarity:
                return last, self.tr("You have reached the goal. Go on when you are ready.")
            return last, self.tr("That was the last try. Go on when you are ready.")
        lesson = task.lesson if task and not task.is_try and task.place == 1 else None
        if lesson and lesson.step.level == Level.STATIC_TRAINED and lesson is not self._looked_at:
            return lesson, self.tr("Learn this picture. It is taken away when you go on.")
        return None

    def _stop_looking(self) -> None:
        if self.is_idle and (look := self._due_look()):
            self._looked_at, self._practised = look[0], None
            self._show_task()

    def _say_and_wait(self, headline: str) -> None:
        hint = self.tr("Please call the operator, who closes this screen with {keys}.")
        self.window.say(headline, hint.format(keys=as_on_the_keyboard(leave_keys())))

    def _call_for_help(self) -> None:
        """The cause is in the operator's language, and may be on their display."""
        self.writing.instruction.setText(
            self.tr("This is not saved yet. Please call the operator.")
        )

    def _submit(self) -> None:
        pad = self.writing.pad
        if self.course and self.task and self.is_idle and (signature := pad.signature()):
            self._after_saving = self._show_task
            work = partial(self.course.submit, self.task, signature, pad.left_the_box())
            self.writing.hold()
            self.unsaved.save(signature, work)

    def _wipe(self, reason: str, then: Callable[[], object]) -> None:
        """Whatever is on the pad is kept as a discarded take."""
        if self.course and self.task and (signature := self.writing.pad.signature()):
            self._after_saving = then
            self.writing.hold()
            self.unsaved.save(signature, partial(self.course.clear, self.task, signature, reason))
        else:
            then()

    def _saved(self) -> None:
        self.writing.pad.clear()
        self._go_on(self._after_saving)

    def _step_in(self, work: Callable[[], object]) -> None:
        if self.is_idle:
            self.writing.hold()
            self._wipe(_INTERRUPTED, lambda: self._work(work, self._show_task))

    def _work(self, work: Callable[[], object], then: Callable[[], object]) -> None:
        def done(_: object) -> None:
            self._busy = False
            self._go_on(then)

        def fail(cause: str) -> None:
            self._busy, self.course, self.task = False, None, None
            self.has_failed = True
            self._workspace.notice.complain(cause)
            self._go_on(lambda: self._say_and_wait(self.tr("We cannot go on just now.")))
            self.changed.emit()

        self._busy = True
        in_background(self, work, done, fail, saves=True)

    def _go_on(self, then: Callable[[], object]) -> None:
        # The signer's screen first: the operator's pages take their time.
        (self._close if self._is_ending else then)()
        self._workspace.changed.emit()

    def _respect_the_target(self) -> None:
        """Whoever withdraws, or takes their consent back, is off the screen at once."""
        lesson = self.writing.lesson
        if lesson is None or self._is_ending:
            return
        target = self._study.find(lesson.target)
        if target is None or not target.signer.consent.shown_to_forgers:
            self.writing.forget_the_target()
            self._practised = None
            if self.course and self.task and self.task.lesson is lesson and self.is_idle:
                # An imitation of them can no longer be stored.
                self.writing.pad.clear()
                self._work(self.course.advance, self._show_task)

    def _displays_changed(self) -> None:
        with for_the_operator():
            cause = self.tr("The displays changed, so signing stopped. Resume it to check the pen.")
        self._workspace.notice.say(cause, "warning")
        self.end()

    def _close(self) -> None:
        self._busy = True
        self.window.dismiss()
        speak("")
        self.deleteLater()
        self.ended.emit()
