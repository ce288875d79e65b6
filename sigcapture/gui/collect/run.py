"""Takes one participant through a visit: pen check, consent, then task after task."""

import math
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen

from sigcapture import matching
from sigcapture.gui.signer import pen_check
from sigcapture.gui.signer.consent import ConsentScreen
from sigcapture.gui.signer.window import LEAVE_KEYS, SignerWindow
from sigcapture.gui.signer.writing import WritingScreen
from sigcapture.gui.tasks import in_background
from sigcapture.gui.unsaved import UnsavedBar
from sigcapture.gui.workspace import Workspace
from sigcapture.model.signer import Consent
from sigcapture.study import curation
from sigcapture.study.consent import give_consent, needs_to_be_asked
from sigcapture.study.protocol import Rest
from sigcapture.study.protocols import require_protocol
from sigcapture.study.visit import CLEARED, Task, Visit
from sigcapture.study.writer import StudyWriter

_INTERRUPTED = "interrupted by the operator"


class VisitRun(QObject):
    changed = Signal()
    ended = Signal()

    def __init__(
        self, workspace: Workspace, study: StudyWriter, signer: str, screen: QScreen
    ) -> None:
        super().__init__(workspace)
        self.signer = signer
        self.visit: Visit | None = None
        self.task: Task | None = None
        """What the signer's screen is asking for."""
        self.paused = False
        self.window, self.writing, self.unsaved = SignerWindow(), WritingScreen(), UnsavedBar()
        self._workspace, self._study, self._screen = workspace, study, screen
        self._busy = self._is_ending = False
        self._after_saving: Callable[[], object] = self._show_task
        self._begin: Callable[[], Visit] | None = None
        self._rest = QTimer(self, interval=200)
        self._rest.timeout.connect(self._count_down)
        self.window.present(self.writing)
        self.window.body.insertWidget(0, self.unsaved)
        self.window.leave_requested.connect(self.end)
        self.writing.done_pressed.connect(self._submit)
        self.writing.clear_pressed.connect(lambda: self._wipe(CLEARED, self._show_task))
        self.unsaved.saved.connect(self._saved)
        self.unsaved.saved_elsewhere.connect(self._saved)

    @property
    def is_idle(self) -> bool:
        """Nothing is being saved, so the operator may step in."""
        return not self._busy and not self.unsaved.holding

    def start(self, number: int | None, override: str = "") -> None:
        """Without a visit's number, it only asks for consent again."""
        if number is not None:
            self._begin = partial(Visit, self._study, self.signer, number, override=override)
            in_background(self, matching.warm_up, lambda _: None, self._workspace.notice.complain)
        self.window.open_on(self._screen)
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            for signal in (application.screenAdded, application.screenRemoved):
                signal.connect(self._displays_changed)
        self._screen.geometryChanged.connect(self._displays_changed)
        wanted = require_protocol(self._study).input
        uses_pen = wanted == "pen" or (wanted == "any" and pen_check.calibration_on(self._screen))
        if self._begin and uses_pen and pen_check.is_due(self._screen):
            check = pen_check.PenCheck(self._screen)
            check.finished.connect(self._ask_for_consent)
            self.window.present(check)
        else:
            self._ask_for_consent()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._show_task()

    def skip(self, rest_of_step: bool = False) -> None:
        if (visit := self.visit) and (task := self.task):
            self._step_in(lambda: visit.skip(task, rest_of_step=rest_of_step))

    def redo_last(self) -> None:
        if visit := self.visit:
            self._step_in(visit.redo_last)

    def redo(self, owner: str, take: str, reason: str) -> None:
        def work() -> None:
            curation.discard(self._study, owner, take, reason, redo=True)
            if self.visit:
                self.visit.advance()

        self._step_in(work)

    def end(self) -> None:
        """As soon as nothing would be lost."""
        self._is_ending = True
        if self.is_idle:
            self._wipe(_INTERRUPTED, self._close)

    def _ask_for_consent(self) -> None:
        if self._begin and not needs_to_be_asked(self._study, self.signer):
            self._begin_visit()
            return
        screen = ConsentScreen(require_protocol(self._study))
        screen.answered.connect(self._store_consent)
        self.window.present(screen)

    def _store_consent(self, consent: Consent) -> None:
        store = partial(
            give_consent,
            self._study,
            self.signer,
            recorded=consent.recorded,
            shown_to_forgers=consent.shown_to_forgers,
            shared=consent.shared,
            text_version=consent.text_version,
        )
        self.window.say("")
        self._work(store, self._begin_visit if consent.recorded else self._show_task)

    def _begin_visit(self) -> None:
        def begin() -> None:
            self.visit = self._begin() if self._begin else None

        def lay_out() -> None:
            if self.visit:
                protocol = self.visit.progress.protocol
                with_pen = protocol.input in ("pen", "any")
                calibration = pen_check.calibration_on(self._screen) if with_pen else None
                self.writing.pad.set_box(protocol.box_width_mm, protocol.box_height_mm, calibration)
            self._show_task()

        self.window.say("")
        self._work(begin, lay_out)

    def _show_task(self) -> None:
        self._rest.stop()
        self.task = self.visit.task if self.visit else None
        if self.visit is None or self.task is None:
            hint = self.tr("Please call the operator. ({keys})").format(keys=LEAVE_KEYS)
            self.window.say(self.tr("Thank you. That is all for today."), hint)
        elif self.paused:
            self.window.say(self.tr("One moment, please."))
        elif isinstance(self.task.step, Rest):
            self._rest.start()
            self._count_down()
        else:
            self.writing.ask(self.task, self.visit.progress.protocol.ink == "visual")
            self.window.present(self.writing)
        self.changed.emit()

    def _count_down(self) -> None:
        if self.visit is None:
            return
        if (left := self.visit.rest_ends_at - time.time()) > 0:
            countdown = self.tr("We go on in {seconds} s.").format(seconds=math.ceil(left))
            self.window.say(self.tr("Rest your hand."), countdown)
        elif self.is_idle:
            self._rest.stop()
            self._work(self.visit.advance, self._show_task)

    def _submit(self) -> None:
        pad = self.writing.pad
        if self.visit and self.task and self.is_idle and (signature := pad.signature()):
            self._after_saving = self._show_task
            work = partial(self.visit.submit, self.task, signature, pad.left_the_box())
            self.writing.hold()
            self.unsaved.save(signature, work)

    def _wipe(self, reason: str, then: Callable[[], object]) -> None:
        """Whatever is on the pad is kept as a discarded take."""
        if self.visit and self.task and (signature := self.writing.pad.signature()):
            self._after_saving = then
            self.writing.hold()
            self.unsaved.save(signature, partial(self.visit.clear, self.task, signature, reason))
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
            self._busy, self.visit, self.task = False, None, None
            self._workspace.notice.complain(cause)
            hint = self.tr("Please call the operator. ({keys})").format(keys=LEAVE_KEYS)
            self._go_on(lambda: self.window.say(self.tr("We cannot go on just now."), hint))
            self.changed.emit()

        self._busy = True
        in_background(self, work, done, fail, saves=True)

    def _go_on(self, then: Callable[[], object]) -> None:
        self._workspace.changed.emit()
        (self._close if self._is_ending else then)()

    def _displays_changed(self) -> None:
        warning = self.tr("The displays changed, so the visit stopped. Resume it to check the pen.")
        self._workspace.notice.say(warning, "warning")
        self.end()

    def _close(self) -> None:
        self._rest.stop()
        self._busy = True
        self.window.dismiss()
        self.deleteLater()
        self.ended.emit()
