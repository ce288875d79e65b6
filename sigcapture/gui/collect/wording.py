"""Steps, states and doubts in the operator's words."""

import math
from datetime import datetime
from html import escape

from PySide6.QtCore import QCoreApplication

from sigcapture.gui.long_text import breakable
from sigcapture.gui.words import level_name
from sigcapture.study.protocol import Forging, Protocol, Rest, Signing, Step
from sigcapture.study.schedule import State, VisitProgress

translate = QCoreApplication.translate

_LIST = "-qt-list-indent: 0; margin: 2px 0 12px 20px"


def step_kinds() -> dict[str, str]:
    return {
        "warm-up": translate("collect", "Warm-up"),
        "genuine": translate("collect", "Genuine"),
        "rest": translate("collect", "Rest"),
        "forgery": translate("collect", "Forgery"),
    }


def step_text(step: Step) -> str:
    match step:
        case Signing():
            return f"{step_kinds()[step.kind]} × {step.count}"
        case Rest():
            return translate("collect", "Rest, {seconds} s").format(seconds=step.seconds)
        case Forging():
            words = translate("collect", "{level} forgery × {count}")
            if step.targets > 1:
                words = translate(
                    "collect", "{level} forgery × {count}, of each of {targets} people"
                )
            if step.feedback:
                words += translate("collect", ", after up to {practice} tries with feedback")
            elif step.practice:
                words += translate("collect", ", after {practice} tries")
            return words.format_map({**vars(step), "level": level_name(step.level)})


def schedule_html(protocol: Protocol) -> str:
    parts = [f"<p>{escape(breakable(protocol.name))}</p>"]
    for number, visit in enumerate(protocol.visits, start=1):
        heading = translate("collect", "Visit {n}: about {minutes} min")
        if visit.gap_days:
            heading = translate("collect", "Visit {n}, from day {day:g}: about {minutes} min")
        day = sum(each.gap_days for each in protocol.visits[:number])
        heading = heading.format(n=number, day=day, minutes=math.ceil(visit.seconds / 60))
        steps = "".join(f"<li>{escape(step_text(step))}</li>" for step in visit.steps)
        parts.append(f"<div><b>{escape(heading)}</b></div><ul style='{_LIST}'>{steps}</ul>")
    genuine, forgeries = protocol.takes_each
    total = translate(
        "collect", "Each person gives {genuine} signatures and {forgeries} forgeries."
    )
    return "".join([*parts, escape(total.format(genuine=genuine, forgeries=forgeries))])


def state_text(visit: VisitProgress) -> str:
    done, total = visit.counts
    words = {
        State.DONE: translate("collect", "✓ Done"),
        State.DUE: translate("collect", "● Due"),
        State.TOO_EARLY: translate("collect", "Not before {when}"),
        State.LATER: "–",
        State.UNFINISHED: translate("collect", "◐ {done} of {total}"),
        State.OWED: translate("collect", "▲ Owes {owed} forgeries")
        if visit.owed != 1
        else translate("collect", "▲ Owes a forgery"),
    }[visit.state]
    when = f"{datetime.fromtimestamp(visit.due_at):%d %b, %H:%M}" if visit.due_at else ""
    return words.format(when=when, done=done, total=total, owed=visit.owed)


def action_text(visit: VisitProgress) -> str:
    return {
        State.DUE: translate("collect", "Start visit {n}"),
        State.TOO_EARLY: translate("collect", "Start visit {n} early…"),
        State.UNFINISHED: translate("collect", "Resume visit {n}"),
        State.OWED: translate("collect", "Collect owed forgeries"),
    }[visit.state].format(n=visit.number)
