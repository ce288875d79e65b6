"""One participant's visit, from one take to the next."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from sigcapture.model.errors import ConsentError, InputError
from sigcapture.model.event import EventKind
from sigcapture.model.take import Level, Take
from sigcapture.study.assignment import choose_target
from sigcapture.study.consent import needs_to_be_asked
from sigcapture.study.course import Course, Task
from sigcapture.study.curation import discard
from sigcapture.study.exposure import most_seen
from sigcapture.study.lesson import Lesson
from sigcapture.study.protocol import Forging, Protocol, Rest
from sigcapture.study.protocols import current_version
from sigcapture.study.schedule import Block, Schedule, State, VisitProgress
from sigcapture.study.writer import StudyWriter
from sigcapture.training.levels import rank


class Visit(Course):
    """Begins a visit, or resumes it at its next take."""

    def __init__(
        self,
        study: StudyWriter,
        signer: str,
        number: int,
        clock: Callable[[], float] = time.time,
        override: str = "",
        trusts_targets: bool = False,
    ) -> None:
        """``override`` is the operator's reason for beginning before the gap has passed.

        ``trusts_targets`` is for made-up signers, whose takes need no verifier to agree.
        """
        super().__init__(study, signer, clock)
        self.number = number
        self._trusts_targets = trusts_targets
        self.rest_ends_at = 0.0
        self.progress = self._look()
        if needs_to_be_asked(study, self.signer):
            raise ConsentError(f"{self.signer} has not agreed to the current consent text")
        if self.progress.version is None:
            self._begin(override.strip())
        self.advance()

    @property
    def protocol(self) -> Protocol:
        return self.progress.protocol

    def skip(self, task: Task, reason: str = "", rest_of_step: bool = False) -> None:
        """Skipping a try ends the practice at that target."""
        data: dict[str, object] = {"visit": self.number, "step": task.step_number, "reason": reason}
        if task.is_try:
            blocks = (b for b in self.progress.blocks if b.step_number == task.step_number)
            share = next(block for block in blocks if block.missing)
            data |= {"numbers": list(share.missing) if rest_of_step else [], "practice": task.owner}
        elif rest_of_step:
            data["numbers"] = [n for n in task.numbers if n >= task.number]
        else:
            data["numbers"] = [task.number]
        self._note(EventKind.SKIPPED, "", data)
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
            if block.missing and (found := self._with_owner(block)):
                block, owner = found
                # A rest stands only before a step that has not begun, and runs from the last take.
                is_untouched = len(block.missing) == len(block.numbers)
                if rest and isinstance(rest.step, Rest) and is_untouched:
                    self.rest_ends_at = (self.progress.last_signed_at or 0) + rest.step.seconds
                    is_running = 0 < self.rest_ends_at - self._clock() <= rest.step.seconds
                    if is_running and not self._has_written_in(block, owner):
                        yield Task(rest.step_number, rest.step, 1, rest.numbers, self.signer)
                task = Task(block.step_number, block.step, block.missing[0], block.numbers, owner)
                yield self._forging(task, block.step) if isinstance(block.step, Forging) else task
            if len(block.missing) < len(block.numbers):
                rest = None

    def _with_owner(self, block: Block) -> tuple[Block, str] | None:
        """Whose signature the block asks for. None leaves its forgeries owed."""
        if not isinstance(block.step, Forging):
            return block, self.signer
        level = block.step.level
        if block.target:
            # Once begun, it is finished under the higher label; but one's own signature has none.
            is_begun = len(block.missing) < len(block.numbers) and level != Level.RANDOM
            if is_begun or rank(most_seen(self.study, self.signer, block.target)) <= rank(level):
                return block, block.target
        target = choose_target(self.study, self.signer, level, self.protocol.seed)
        if target is None:
            return None
        place = {"visit": self.number, "step": block.step_number, "first": block.numbers[0]}
        self._note(EventKind.ASSIGNED, target, {**place, "level": level})
        blocks = self.progress.blocks
        self.progress = self._look()
        return self.progress.blocks[blocks.index(block)], target

    def _has_written_in(self, block: Block, owner: str) -> bool:
        """Tries fill no place, but the rest before them is over."""
        takes = self.study.dossier(owner).takes
        here = (takes["visit"] == self.number) & (takes["step"] == block.step_number)
        return bool(
            (here & (takes["author"] == self.signer.encode()) & (takes["number"] == 0)).any()
        )

    def _forging(self, task: Task, step: Forging) -> Task:
        """The task with its lesson, or a try in its place while practice is due."""
        lesson = self.task.lesson if self.task else None
        if lesson is None or (lesson.target, lesson.step) != (task.owner, step):
            lesson = Lesson(
                self.study, self.signer, task.owner, step, self._clock, self._trusts_targets
            )
        place = self.number, task.step_number
        tries = [take for take in lesson.tries() if (take.visit, take.step) == place]
        is_over = (
            len(tries) >= step.practice
            or lesson.has_passed(tries)
            or any(take.number and (take.visit, take.step) == place for take in lesson.earlier())
            or any(
                (e.data["visit"], e.data["step"], e.data.get("practice")) == (*place, task.owner)
                for e in self.study.dossier(self.signer).events_of(EventKind.SKIPPED)
            )
        )
        if not is_over:
            numbers = range(1, step.practice + 1)
            task = replace(task, number=len(tries) + 1, numbers=numbers, is_try=True)
        return replace(task, lesson=lesson)

    def _placed(self, take: Take) -> Take:
        return replace(take, visit=self.number, protocol=self.progress.version or "")

    def _note(self, kind: EventKind, subject: str, data: Mapping[str, object]) -> None:
        event = self.study.dossier(self.signer).next_event(kind, subject, data)
        self.study.append(self.signer, events=[event])
