"""The last try: how near it came, where it departs, and what to change."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigcapture.drawing.ink import NIB, ink_lines
from sigcapture.gui.ink import fit_into, paint_ink
from sigcapture.gui.player.view import lay_paper
from sigcapture.gui.set_aside import paint_set_aside
from sigcapture.gui.signer.advice_words import advice_text
from sigcapture.gui.theme import GAP, INK, TIGHT, colours
from sigcapture.gui.widgets import STRETCH, card, column, label, row
from sigcapture.study.lesson import Lesson
from sigcapture.training.feedback import Feedback

DEPARTING = QColor("#d93a00")
_SHADES = (INK, QColor("#a8763a"), QColor("#e08a1e"), DEPARTING)
_RECENT = 6


class DepartureView(QWidget):
    """The try alone. Where it departs, its ink is redder and also thicker."""

    def __init__(self) -> None:
        super().__init__()
        self._feedback: Feedback | None = None
        self.setAccessibleName(self.tr("The last try, red where it departs"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 70)

    def show_feedback(self, feedback: Feedback | None) -> None:
        self._feedback = feedback
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            lay_paper(painter, self)
            if self._feedback is None:
                return
            attempt = self._feedback.attempt
            room = QRectF(self.rect()).adjusted(GAP, GAP, -GAP, -GAP)
            placement = fit_into(attempt, room)
            x, y = placement.to_view(attempt.x, attempt.y)
            shades = np.rint(self._feedback.departures * (len(_SHADES) - 1))
            # Each shade over the one before, so that there are no seams and few lines.
            for shade, colour in enumerate(_SHADES):
                is_inked = attempt.contact & (shades >= shade)
                stroke = np.where(is_inked, attempt.stroke + np.cumsum(~is_inked), -1)
                lines = ink_lines(x, y, stroke, None, NIB * (0.65 + 0.25 * shade), 0, len(x))
                paint_ink(painter, lines, colour)
            if found := self._feedback.found:
                paint_set_aside(painter, found, placement, room)


class SimilarityBar(QWidget):
    """0 to 100, with the range of the target's own signatures shaded and the goal marked."""

    def __init__(self) -> None:
        super().__init__()
        self._similarity, self._own_lowest, self._goal = 0, 100, 0
        self.setAccessibleName(self.tr("Similarity"))
        self.setFixedHeight(16)

    def show_figures(self, similarity: int, own_lowest: int | None, goal: int) -> None:
        self._similarity, self._goal = similarity, goal
        self._own_lowest = 100 if own_lowest is None else own_lowest
        self.setAccessibleDescription(str(similarity))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, own = self.width() / 100, QColor(colours().genuine)
        own.setAlphaF(0.35)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, start, stop, height in (
                (colours().line, 0, 100, 8),
                (own, self._own_lowest, 100, 16),
                (colours().forgery, 0, self._similarity, 8),
                (colours().text, max(self._goal - 2 / unit, 0), self._goal, 16),
            ):
                painter.setBrush(QColor(colour))
                area = QRectF(start * unit, 8 - height / 2, (stop - start) * unit, height)
                painter.drawRoundedRect(area, 3, 3)


class FeedbackCard(QWidget):
    """Keeps its room before the first try, so that nothing moves when feedback comes."""

    def __init__(self) -> None:
        super().__init__()
        self.trace, self.bar = DepartureView(), SimilarityBar()
        self.figure, self.against = label(role="figure"), label(role="muted", wrap=True)
        self.advice, self.recent = label(wrap=True), label(role="muted")
        self.advice.setStyleSheet("font-size: 16px")
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setMinimumHeight(44)
        heading = row(self.figure, STRETCH, self.recent)
        body = card(heading, self.bar, self.against, (self.trace, 1), self.advice, gap=TIGHT)
        self.setLayout(column(body))
        self.hide()

    def show_lesson(self, lesson: Lesson | None) -> None:
        self.setVisible(bool(lesson and lesson.step.feedback))
        feedback = lesson.feedback if lesson else None
        goal = lesson.step.pass_score if lesson else 0
        self.trace.show_feedback(feedback)
        facts = [self.tr("Goal: {goal}").format(goal=goal)] if goal else []
        if feedback is None:
            self.figure.setText(self.tr("Similarity –"))
            self.advice.setText(self.tr("After each try you will see here how near it came."))
            self.bar.show_figures(0, None, goal)
        else:
            self.figure.setText(self.tr("Similarity {n}").format(n=feedback.similarity))
            self.advice.setText("\n".join(self._sentences(feedback)))
            self.bar.show_figures(feedback.similarity, feedback.own_lowest, goal)
            if feedback.own_lowest is not None:
                own = self.tr("Their own signatures: at least {low}")
                facts.append(own.format(low=feedback.own_lowest))
            facts.append(self.tr("Red is where yours departs"))
            if feedback.found and feedback.found.set_aside:
                facts.append(self.tr("Grey marks a stray touch or a pause, which did not count"))
        self.against.setText(" · ".join(facts))
        recent = lesson.similarities[-_RECENT:] if lesson else []
        self.recent.setText(" → ".join(map(str, recent)) if len(recent) > 1 else "")

    def _sentences(self, feedback: Feedback) -> list[str]:
        advice = list(map(advice_text, feedback.advice))
        if feedback.similarity >= (feedback.own_lowest or 100):
            return [self.tr("As close as their own signatures."), *advice[:1]]
        return advice or [self.tr("No one thing stands out. Try it again.")]
