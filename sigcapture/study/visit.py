"""One participant's visit, from one take to the next. Every method but a look at it may save."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from sigcapture.model.errors import ConsentError, InputError
from sigcapture.model.event import EventKind
from sigcapture.model.log import log_crash
from sigcapture.model.signature import Signature
from sigcapture.model.take import Kind, Take
from sigcapture.study.assignment import choose_target
from sigcapture.study.consent import needs_to_be_asked
from sigcapture.study.curation import discard
from sigcapture.study.doubts import Doubt, doubts_about
from sigcapture.study.protocol import Forging, Rest, Step
from sigcapture.study.protocols import current_version
from sigcapture.study.schedule import Block, Schedule, State, VisitProgress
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
    """Those of its step or, in a forgery step, of its target's share."""
    owner: str

    @property
    def place(self) -> int:
        """The 3 in "3 of 10"."""
        return self.numbers.index(self.number) + 1


class Visit:
    """Begins a visit, or resumes it at its next take."""

    def __init__(
        self,
        study: StudyWriter,
        signer: str,
        number: int,
        clock: Callable[[], float] = time.time,
        override: str = "",
    ) -> None:
        """``override`` is the operator's reason for beginning before the gap has passed."""
        self.study, self.number = study, number
        self.signer = study.dossier(signer).id
        self._clock = clock
        self._station = station_id()
        self.task: Task | None = None
        """None when the visit is over."""
        self.rest_ends_at = 0.0
        self._submitted: list[Take] = []
        self.progress = self._look()
        if needs_to_be_asked(study, self.signer):
            raise ConsentError(f"{self.signer} has not agreed to the current consent text")
        if self.progress.version is None:
            self._begin(override.strip())
        self.advance()

    def submit(self, task: Task, signature: Signature, left_the_box: bool = False) -> list[Doubt]:
        """Saves the take whatever the checks find, with their doubts, in one step."""
        take = self.take_for(task, signature)
        try:
            others = self._earlier_genuine() if take.kind == Kind.GENUINE else []
            doubts = doubts_about(signature, self.progress.protocol.input, others, left_the_box)
        except Exception as error:
            # No fault in a check is worth a signature.
            log_crash(error)
            doubts = [Doubt.UNCHECKED]
        self._save(take, EventKind.DOUBTED, {"doubts": doubts} if doubts else None)
        self._submitted.append(take)
        return doubts

    def clear(self, task: Task, signature: Signature, reason: str = CLEARED) -> None:
        """Keeps what was wiped from the pad, as discarded, and asks for the take again."""
        self._save(
            self.take_for(task, signature), EventKind.DISCARDED, {"reason": reason, "redo": True}
        )

    def skip(self, task: Task, reason: str = "", rest_of_step: bool = False) -> None:
        numbers = [n for n in task.numbers if n >= task.number] if rest_of_step else [task.number]
        place = {"visit": self.number, "step": task.step_number, "numbers": numbers}
        self._note(EventKind.SKIPPED, "", {**place, "reason": reason})
        self.advance()

    @property
    def can_redo(self) -> bool:
        return bool(self._submitted)

    def redo_last(self) -> None:
        """Discards the last take of this sitting, and asks for it again."""
        take = self._submitted[-1]
        discard(self.study, take.owner, take.id, "redone at the operator's request", redo=True)
        self._submitted.pop()
        self.advance()

    def advance(self) -> None:
        """Finds the next task. Call it after a rest, or when a take is to be redone."""
        self.progress = self._look()
        self.task = next(self._tasks(), None)

    def _look(self) -> VisitProgress:
        visits = Schedule(self.study, self._clock()).visits(self.signer)
        if not (found := [visit for visit in visits if visit.number == self.number]):
            raise InputError(f"the protocol has no visit {self.number}")
        return found[0]

    def _begin(self, override: str) -> None:
        if self.progress.state == State.LATER:
            raise InputError(f"visit {self.number - 1} must be finished first")
        data = {
            "visit": self.number,
            "protocol": current_version(self.study),
            "station": self._station,
        }
        if self.progress.state == State.TOO_EARLY:
            if not override:
                raise InputError(
                    f"it is too early for visit {self.number}; give a reason to override"
                )
            data["override"] = override
        self._note(EventKind.VISIT_BEGUN, "", data)

    def _tasks(self) -> Iterator[Task]:
        rest: Block | None = None
        for block in self.progress.blocks:
            if isinstance(block.step, Rest):
                rest = block if block.missing else None
                continue
            if block.missing and (owner := self._owner_of(block)):
                # A rest stands only before a step that has not begun, and runs from the last take.
                is_untouched = len(block.missing) == len(block.numbers)
                if rest and isinstance(rest.step, Rest) and is_untouched:
                    self.rest_ends_at = (self.progress.last_signed_at or 0) + rest.step.seconds
                    if 0 < self.rest_ends_at - self._clock() <= rest.step.seconds:
                        yield Task(rest.step_number, rest.step, 1, rest.numbers, self.signer)
                yield Task(block.step_number, block.step, block.missing[0], block.numbers, owner)
            if len(block.missing) < len(block.numbers):
                rest = None

    def _owner_of(self, block: Block) -> str | None:
        """Whose signature the block asks for. None leaves its forgeries owed."""
        if not isinstance(block.step, Forging):
            return self.signer
        if block.target:
            return block.target
        level = block.step.level
        if target := choose_target(self.study, self.signer, level, self.progress.protocol.seed):
            place = {"visit": self.number, "step": block.step_number, "first": block.numbers[0]}
            self._note(EventKind.ASSIGNED, target, {**place, "level": level})
        return target

    def take_for(self, task: Task, signature: Signature) -> Take:
        """Not yet saved."""
        kinds = {"warm-up": Kind.PRACTICE, "genuine": Kind.GENUINE, "forgery": Kind.FORGERY}
        return Take(
            signature,
            task.owner,
            kinds[task.step.kind],
            author=self.signer,
            level=task.step.level if isinstance(task.step, Forging) else None,
            visit=self.number,
            step=task.step_number,
            number=task.number,
            protocol=self.progress.version or "",
            station=self._station,
            recorded_at=self._clock(),
        )

    def _earlier_genuine(self) -> list[Signature]:
        dossier = self.study.dossier(self.signer)
        rows = dossier.takes[dossier.takes["kind"] == Kind.GENUINE.encode()]
        doubtful = dossier.discarded.keys() | dossier.doubts.keys()
        sound = [
            row for row in np.sort(rows, order="recorded_at") if row["id"].decode() not in doubtful
        ]
        return [take.signature for take in self.study.load(sound[-_COMPARED_WITH:])]

    def _save(self, take: Take, kind: EventKind, remark: dict[str, object] | None) -> None:
        with self.study.writing():
            self.study.require_consent(take.owner, take.author)
            events = (
                [self.study.dossier(take.owner).next_event(kind, take.id, remark)] if remark else []
            )
            self.study.append(take.owner, [take], events)
        self.advance()

    def _note(self, kind: EventKind, subject: str, data: Mapping[str, object]) -> None:
        event = self.study.dossier(self.signer).next_event(kind, subject, data)
        self.study.append(self.signer, events=[event])
