"""Free practice on the signer's screen."""

from functools import partial

from sigcapture.gui.signer.sitting import Sitting
from sigcapture.study.free_practice import FreePractice, practice_protocol
from sigcapture.study.protocol import Forging


class PracticeRun(Sitting):
    def start(self, target: str, step: Forging, with_takes: bool) -> None:
        self.writing.may_stop_practising = True
        self.writing.enough_pressed.connect(self._stop_practising)
        begin = partial(FreePractice, self._study, self.signer, target, step, with_takes)
        self._open(practice_protocol(self._study), begin)

    def _stop_practising(self) -> None:
        if isinstance(self.course, FreePractice) and self.is_idle:
            # They have seen the last feedback already.
            self._practised = None
            self._step_in(self.course.stop_practising)
