"""What the operator sees during a visit."""

from sigcapture.gui.collect.run import VisitRun
from sigcapture.gui.collect.wording import step_kinds
from sigcapture.gui.keys import as_on_the_keyboard
from sigcapture.gui.long_text import OneLine
from sigcapture.gui.notice import Notice
from sigcapture.gui.signer.box import BoxMirror
from sigcapture.gui.signer.instrument import ALLOW_KEYS
from sigcapture.gui.theme import WIDE
from sigcapture.gui.watching import WatchPanel
from sigcapture.gui.widgets import STRETCH, Button, card, column, row
from sigcapture.gui.words import kind_name
from sigcapture.model.take import Kind
from sigcapture.study.protocol import Rest


class VisitPanel(WatchPanel):
    def __init__(self, run: VisitRun, who: str) -> None:
        super().__init__()
        self._run, self._who = run, who
        self.status, self.notice = OneLine("heading"), Notice()
        self.mirror = BoxMirror(run.writing.pad)
        self.pause = Button(self.tr("Pause"), lambda: run.set_paused(not run.paused), "", "pause")
        self.redo = Button(self.tr("Redo the last take"), run.redo_last)
        self.skip = Button(self.tr("Skip this take"), run.skip)
        self.skip_step = Button(self.tr("Skip this step"), lambda: run.skip(rest_of_step=True))
        self.end = Button(self.tr("End the visit"), run.end)
        buttons = row(self.pause, self.redo, self.skip, self.skip_step, STRETCH, self.end)
        self.body = column((card(self.status, self.notice, (self.mirror, 1)), 1), buttons, gap=WIDE)
        self.setLayout(self.body)
        run.changed.connect(self._show_state)
        self._show_state()

    def _show_state(self) -> None:
        run = self._run
        self.status.setText(f"{self._who} · {self._where()}")
        self._say_why_nobody_writes()
        self.pause.show_as(
            *((self.tr("Go on"), "play") if run.paused else (self.tr("Pause"), "pause"))
        )
        self.skip.show_as(
            self.tr("Stop resting") if run.seconds_of_rest else self.tr("Skip this take")
        )
        for button in (self.pause, self.skip, self.skip_step):
            button.setEnabled(run.task is not None)
        self.redo.setEnabled(bool(run.visit and run.visit.can_redo))
        self.mirror.redraw()

    def _where(self) -> str:
        run = self._run
        if run.has_failed:
            return self.tr("stopped")
        if run.visit is None:
            return self.tr("consent answered") if run.is_over else self.tr("pen check and consent")
        if (task := run.task) is None:
            owing = self.tr("finished; forgeries owed: {owed}")
            owed = run.visit.progress.owed
            return owing.format(owed=owed) if owed else self.tr("finished")
        kind = kind_name(Kind.PRACTICE) if task.is_try else step_kinds()[task.step.kind]
        counted = self.tr("visit {visit} · {kind} {n} of {total}")
        words = self.tr("visit {visit} · {kind}") if isinstance(task.step, Rest) else counted
        return words.format(
            visit=run.visit.number, kind=kind, n=task.place, total=len(task.numbers)
        )

    def _say_why_nobody_writes(self) -> None:
        run = self._run
        if run.has_failed:
            advice = self.tr("End the visit, put the cause right, and resume it.")
            self.notice.say(advice, "warning")
        elif run.paused and run.task:
            self.notice.say(self.tr("Paused. The signer is asked to wait."), "warning")
        elif arrived := run.writing.instrument.arrived:
            words = self.tr(
                "The writing arrived as a {arrived}, but the protocol requires a {required}. "
                "If the driver is at fault, {keys} allows any input, and its takes are doubted."
            )
            required = run.writing.instrument.required
            keys = as_on_the_keyboard(ALLOW_KEYS)
            said = words.format(arrived=arrived, required=required, keys=keys)
            self.notice.say(said, "warning")
        elif run.seconds_of_rest:
            resting = self.tr("The signer is resting. The visit goes on in {seconds} s.")
            self.notice.say(resting.format(seconds=run.seconds_of_rest))
        else:
            self.notice.hide()
