"""One forger at one target and one level: what they are shown, and how far their practice is."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from sigcapture.model.errors import InputError
from sigcapture.model.log import log_crash
from sigcapture.model.take import Kind, Level, Take
from sigcapture.study.exposure import most_seen, note_shown
from sigcapture.study.protocol import Forging
from sigcapture.study.references import references_of
from sigcapture.study.writer import StudyWriter
from sigcapture.training.feedback import Feedback
from sigcapture.training.history import History
from sigcapture.training.levels import highest, shows_shape
from sigcapture.training.material import material_for

# It loads scipy, which a visit without practice does not need.
if TYPE_CHECKING:
    from sigcapture.training.coach import Coach


class Aid(StrEnum):
    """How a blueprint reached the forger."""

    UNDER_PEN = "under-pen"
    PRINTED_SHEET = "printed-sheet"
    CURSOR = "cursor"


class Lesson:
    """By the time that it exists, the study has on disk that the forger has seen its material."""

    def __init__(
        self,
        study: StudyWriter,
        forger: str,
        target: str,
        step: Forging,
        clock: Callable[[], float],
        is_trusted: bool = False,
    ) -> None:
        self.forger, self.target = study.dossier(forger).id, study.dossier(target).id
        self.step = step
        self._study, self._clock = study, clock
        if self.forger == self.target:
            raise InputError("nobody can forge their own signature")
        study.require_consent(self.target, self.forger)
        signer = study.dossier(target).signer
        if step.level == Level.BLIND and "name" not in signer.details:
            raise InputError(f"{signer.label} has given no name, which a blind forger needs")
        references = (
            references_of(study, self.target, is_trusted) if shows_shape(step.level) else []
        )
        shown = references if step.other_references else references[:1]
        name = signer.details.get("name", "")
        self.material = material_for(step.level, name, [take.signature for take in shown])
        self.is_left_handed = study.dossier(forger).signer.details.get("handedness") == "left"
        self.aid: Aid | None = None
        self.is_true_size = False
        """This and ``aid`` are for the screen to fill in."""
        self._loaded: dict[bytes, Take] = {}
        earlier = self.earlier()
        self.history = History.stored_in(earlier[-1].provenance if earlier else {})
        others = {*self.history.others_shown, *(take.id for take in shown[1:])}
        self.history.others_shown = sorted(others)
        self._reference = references[0].id if references else None
        self._coach = self._hire_coach(references)
        self.feedback: Feedback | None = None
        """On the last try, where the step gives any."""
        self.similarities: list[int] = []
        """Of each try with feedback in this sitting."""
        self._began_at = clock()
        note_shown(study, self.forger, self.target, step.level, clock())

    def earlier(self) -> list[Take]:
        """This forger's tries at the target and forgeries of it, oldest first, wiped ones too."""
        takes = self._study.dossier(self.target).takes
        own = takes[takes["author"] == self.forger.encode()]
        own = own[own["recorded_at"].argsort(kind="stable")]
        new = [row for row in own if row["id"] not in self._loaded]
        self._loaded |= {take.id.encode(): take for take in self._study.load(new)}
        return [self._loaded[id_] for id_ in own["id"].tolist()]

    def tries(self) -> list[Take]:
        wiped = self._study.dossier(self.target).to_redo
        return [one for one in self.earlier() if one.kind == Kind.PRACTICE and one.id not in wiped]

    def has_passed(self, tries: list[Take]) -> bool:
        """Whether one of them reached the step's score."""
        goal = self.step.pass_score
        return bool(goal) and any(one.provenance.get("similarity", 0) >= goal for one in tries)

    def stamped(self, take: Take, is_wiped: bool) -> Take:
        """With its level and provenance. A try that was wiped does not count as one."""
        is_try, tries = take.kind == Kind.PRACTICE and not is_wiped, self.tries()
        practised = [*tries, take] if is_try else tries
        until = max([self._began_at, *(one.recorded_at or 0 for one in practised)])
        scored = {} if is_wiped else self._scored(take, is_try)
        history = replace(
            self.history,
            practice_tries=len(practised),
            practice_seconds=round(self.history.practice_seconds + until - self._began_at, 2),
        )
        provenance: dict[str, Any] = {"shown": self.step.level, **history.as_provenance(), **scored}
        if self._reference:
            provenance |= {"reference": self._reference, "true_size": self.is_true_size}
        if self.aid:
            provenance["aid"] = self.aid
        level = highest([self.step.level, most_seen(self._study, self.forger, self.target)])
        return replace(take, level=level, provenance=provenance)

    def _hire_coach(self, references: list[Take]) -> "Coach | None":
        """Without feedback too, for the learning curve."""
        if not (references and self.step.practice):
            return None
        from sigcapture.training.coach import coach_for

        signatures = [take.signature for take in references]
        return coach_for(self.step.level, signatures, self.step.matcher)

    def _scored(self, take: Take, is_try: bool) -> dict[str, object]:
        if self._coach is None:
            return {}
        try:
            feedback, measure = self._coach.feedback(take.signature), self._coach.measure
        except Exception as error:
            # No fault in the feedback is worth a signature.
            log_crash(error)
            self.feedback = None
            return {}
        if is_try and self.step.feedback:
            # A save that failed comes here again.
            if not (self.feedback and self.feedback.attempt is take.signature):
                self.similarities.append(feedback.similarity)
            self.feedback = feedback
            self.history.feedback_from = sorted({*self.history.feedback_from, measure})
        return {"similarity": feedback.similarity, "measure": measure}
