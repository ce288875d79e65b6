"""What a visit and free practice share: one task after another, each saved as a take."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from sigcapture.model.event import EventKind
from sigcapture.model.log import log_crash
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind, Take
from sigcapture.study.doubts import Doubt, doubts_about
from sigcapture.study.lesson import Lesson
from sigcapture.study.protocol import Protocol, Step
from sigcapture.study.review import review
from sigcapture.study.station import station_id
from sigcapture.study.writer import StudyWriter

CLEARED = "cleared by the signer"
_COMPARED_WITH = 5


@dataclass(frozen=True)
class Task:
    """What the signer is asked for now."""

    step_number: int
    step: Step
    number: int
    numbers: range
    """Those of its step or, in a forgery step, of its target's share; or those of the tries."""
    owner: str
    is_try: bool = False
    """Practice at a forgery. It is stored with the number 0, and so fills no place."""
    lesson: Lesson | None = field(default=None, compare=False)

    @property
    def place(self) -> int:
        """The 3 in "3 of 10"."""
        return self.numbers.index(self.number) + 1

    @property
    def kind(self) -> Kind:
        if self.is_try or self.step.kind == "warm-up":
            return Kind.PRACTICE
        return Kind(self.step.kind)


class Course(ABC):
    """Every method but a look at it may save."""

    def __init__(self, study: StudyWriter, signer: str, clock: Callable[[], float]) -> None:
        self.study = study
        self.signer = study.dossier(signer).id
        self.task: Task | None = None
        """None when it is over."""
        self._clock = clock
        self._station = station_id()
        self._submitted: list[Take] = []

    @property
    @abstractmethod
    def protocol(self) -> Protocol:
        """For the box, the ink and the input."""

    @abstractmethod
    def advance(self) -> None:
        """Finds the next task."""

    @abstractmethod
    def _placed(self, take: Take) -> Take:
        """With its place in the study's schedule, if it has one."""

    def submit(self, task: Task, signature: Signature, left_the_box: bool = False) -> list[Doubt]:
        """Saves the take whatever the checks find, with their doubts, in one step."""
        take = self.take_for(task, signature)
        try:
            others = self._earlier_genuine() if take.kind == Kind.GENUINE else []
            wanted = self.protocol.input
            # A poor try is what practice is for.
            doubts = [] if task.is_try else doubts_about(signature, wanted, others, left_the_box)
        except Exception as error:
            # No fault in a check is worth a signature.
            log_crash(error)
            doubts = [Doubt.UNCHECKED]
        self._save(take, EventKind.DOUBTED, {"doubts": doubts} if doubts else None)
        self._submitted.append(take)
        try:
            review(self.study, take)
        except Exception as error:
            # The take is saved, and no fault in a check may say otherwise.
            log_crash(error)
        self.advance()
        return list(map(Doubt, self.study.dossier(take.owner).doubts.get(take.id, [])))

    def clear(self, task: Task, signature: Signature, reason: str = CLEARED) -> None:
        """Keeps what was wiped from the pad, as discarded, and asks for the take again."""
        take = self.take_for(task, signature, is_wiped=True)
        self._save(take, EventKind.DISCARDED, {"reason": reason, "redo": True})
        self.advance()

    def take_for(self, task: Task, signature: Signature, is_wiped: bool = False) -> Take:
        """Not yet saved."""
        take = Take(
            signature,
            task.owner,
            task.kind,
            author=self.signer,
            step=task.step_number,
            number=0 if task.is_try else task.number,
            station=self._station,
            recorded_at=self._clock(),
        )
        return self._placed(task.lesson.stamped(take, is_wiped) if task.lesson else take)

    def _earlier_genuine(self) -> list[Signature]:
        dossier = self.study.dossier(self.signer)
        rows = dossier.genuine
        doubtful = dossier.discarded.keys() | dossier.doubts.keys()
        sound = [
            row for row in np.sort(rows, order="recorded_at") if row["id"].decode() not in doubtful
        ]
        return [take.signature for take in self.study.load(sound[-_COMPARED_WITH:])]

    def _save(self, take: Take, kind: EventKind, remark: dict[str, object] | None) -> None:
        with self.study.writing():
            take = self.study.admitted(take)
            events = (
                [self.study.dossier(take.owner).next_event(kind, take.id, remark)] if remark else []
            )
            self.study.append(take.owner, [take], events)
