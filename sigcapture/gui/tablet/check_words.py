"""The hardware check's requests and results, in words."""

from PySide6.QtCore import QCoreApplication

from sigcapture.capture.check import Outcome, Part, Result, Step
from sigcapture.gui.tablet.advice import advice_for


def request_for(step: Step) -> tuple[str, str]:
    """The instruction, and a hint."""
    return {
        Step.HOVER: (
            _tr("Move the pen along the dots, just above the tablet."),
            _tr("Do not touch it yet. If no blue trail follows the pen, choose Next."),
        ),
        Step.LIGHT: (
            _tr("Draw along the line, as lightly as you can."),
            _tr("Any straight line will do. Please do not sign during this check."),
        ),
        Step.HARD: (
            _tr("Now draw along the line and press firmly."),
            _tr("Press as if you were making a carbon copy."),
        ),
        Step.TILT: (
            _tr("Draw along the line while you lean the pen from side to side."),
            _tr("Take your time, and keep the tip on the tablet."),
        ),
        Step.SCRIBBLE: (
            _tr("Scribble up and down, fast, for three seconds."),
            _tr("There is no need to stay on the zigzag."),
        ),
        Step.ERASER: (
            _tr("Turn the pen over, and rub along the line with its eraser."),
            _tr("Some pens have an eraser button instead. If yours has neither, choose Next."),
        ),
        Step.PALM: (
            _tr("Rest your hand on the tablet, and then draw along the line."),
            _tr("Leave your hand there, as you would on paper."),
        ),
    }[step]


def part_name(part: Part) -> str:
    return {
        Part.PEN: _tr("Pen"),
        Part.HOVER: _tr("Hover"),
        Part.PRESSURE: _tr("Pressure"),
        Part.TILT: _tr("Tilt"),
        Part.SPEED: _tr("Speed"),
        Part.ERASER: _tr("Eraser"),
        Part.PALM: _tr("Palm"),
    }[part]


def summary_of(results: dict[Part, Result]) -> str:
    if any(one.outcome is Outcome.FAULTY for one in results.values()):
        return _tr("Something needs attention")
    if all(results[part].outcome is Outcome.WORKS for part in (Part.PRESSURE, Part.SPEED)):
        return _tr("This tablet records signatures well")
    return _tr("Too little was tried to judge this tablet")


def result_in_words(part: Part, result: Result) -> str:
    if result.outcome is Outcome.UNTRIED:
        return _tr("Not tried with a pen.")
    if part is Part.PALM and result.outcome is Outcome.WORKS and not result.values["touches"]:
        return _tr("The tablet sent nothing for your hand, so it cannot leave ink.")
    sentence = _sentences().get((part, result.outcome), "")
    figures = sentence.format_map(result.values) if result.values or "{" not in sentence else ""
    return " ".join(filter(None, (figures, *map(advice_for, result.findings))))


def _sentences() -> dict[tuple[Part, Outcome], str]:
    works, faulty, absent = Outcome.WORKS, Outcome.FAULTY, Outcome.ABSENT
    rate = _tr("It sent {rate_hz} samples a second, and lost {lost:.0%} of them.")
    return {
        (Part.PEN, works): _tr("It is recognised as a pen."),
        (Part.HOVER, works): _tr("The pen is followed in the air between strokes."),
        (Part.HOVER, absent): _tr("The pen is not followed in the air. Signatures do not need it."),
        (Part.PRESSURE, works): _tr(
            "The light line gave {light:.0%} and the firm one {hard:.0%}, in about {levels:,} "
            "levels."
        ),
        (Part.PRESSURE, faulty): _tr(
            "The light line gave {light:.0%} and the firm one {hard:.0%}, which is too alike. "
            "Adjust the tip's feel in the tablet's settings."
        ),
        (Part.TILT, works): _tr("It followed the pen through {span}°."),
        (Part.TILT, faulty): _tr(
            "It changed by only {span}°. Check again, leaning the pen further."
        ),
        (Part.TILT, absent): _tr("This pen reports no tilt. Signatures do not need it."),
        (Part.SPEED, works): rate,
        (Part.SPEED, faulty): rate,
        (Part.ERASER, works): _tr("It is told from the tip, and leaves no ink."),
        (Part.ERASER, faulty): _tr(
            "It left ink. If that was not the tip, set the eraser to “Erase” in the tablet's "
            "settings."
        ),
        (Part.PALM, works): _tr("The tablet felt your hand, and only the pen's line was kept."),
        (Part.PALM, faulty): _tr(
            "Your hand was recorded in place of the pen. Turn off touch in the tablet's settings."
        ),
    }


def _tr(text: str) -> str:
    return QCoreApplication.translate("hardware check", text)
