"""Practice outside any visit: the operator chooses the forger, the target and the level."""

import time
from collections.abc import Callable
from dataclasses import replace

from sigcapture.model.errors import InputError
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.course import Course, Task
from sigcapture.study.exposure import most_seen
from sigcapture.study.lesson import Lesson
from sigcapture.study.protocol import Forging, Protocol
from sigcapture.study.protocol_file import load_protocol
from sigcapture.study.protocols import current_protocol
from sigcapture.study.reader import Study
from sigcapture.study.writer import StudyWriter


def practice_protocol(study: Study) -> Protocol:
    """For the box and the consent text. A study of imported signatures has none of its own."""
    return current_protocol(study) or load_protocol("five-minute")


class FreePractice(Course):
    def __init__(
        self,
        study: StudyWriter,
        forger: str,
        target: str,
        step: Forging,
        with_takes: bool = False,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """The step's tries; then, only ``with_takes``, its count of forgeries."""
        super().__init__(study, forger, clock)
        if step.level == Level.RANDOM and most_seen(study, forger, target) != Level.RANDOM:
            raise InputError("a random forgery is by someone who knows nothing of the target")
        self._protocol = practice_protocol(study)
        self.lesson = Lesson(study, forger, target, step, clock)
        self._before = {take.id for take in self.lesson.earlier()}
        self._takes = step.count if with_takes else 0
        self._has_had_enough = False
        self.advance()

    @property
    def protocol(self) -> Protocol:
        return self._protocol

    def stop_practising(self) -> None:
        self._has_had_enough = True
        self.advance()

    def advance(self) -> None:
        lesson, step = self.lesson, self.lesson.step
        target = self.study.find(lesson.target)
        self.task = None
        if target is None or not target.signer.consent.shown_to_forgers:
            return
        old = self._before | target.to_redo
        made = [take for take in lesson.earlier() if take.id not in old]
        tries = [take for take in made if take.kind == Kind.PRACTICE]
        is_try = (
            not (self._has_had_enough or lesson.has_passed(tries)) and len(tries) < step.practice
        )
        done, wanted = (
            (len(tries), step.practice) if is_try else (len(made) - len(tries), self._takes)
        )
        if done < wanted:
            self.task = Task(0, step, done + 1, range(1, wanted + 1), target.id, is_try, lesson)

    def _placed(self, take: Take) -> Take:
        # Outside a protocol, a number would pass for one that a corpus gave.
        return replace(take, number=0)
