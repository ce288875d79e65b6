"""The datasheet's account of a protocol: what it asked for, and where the release differs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from sigcapture.exchange.exporting.contents import Place
from sigcapture.model.take import Kind

if TYPE_CHECKING:
    from sigcapture.study.protocol import Protocol, Step, VisitPlan


def procedure(
    protocol: "Protocol", places: Sequence[Place], gaps: Mapping[tuple[str, int], float]
) -> str:
    """``gaps`` has the days since the visit before, by writer and visit."""
    lines = [
        f"asked for {protocol.ink} ink, {protocol.input} input and a box of "
        f"{protocol.box_width_mm:g} by {protocol.box_height_mm:g} mm, which is true to size only "
        "on a calibrated device that it fits."
    ]
    others = Counter(each.input for each in places if protocol.input not in ("any", each.input))
    if others:
        counts = ", ".join(f"{input_} ({count:,})" for input_, count in sorted(others.items()))
        lines[0] += f" Some signatures have another input: {counts}."
    lines.append("")
    for number, visit in enumerate(protocol.visits, 1):
        if not (made := [each for each in places if each.visit == number]):
            lines.append(f"- Visit {number}: nothing of it is in this release.")
            continue
        writers = {each.writer for each in made}
        days = [gaps[writer, number] for writer in writers if (writer, number) in gaps]
        is_kept = len(days) == len(writers) and min(days) >= visit.gap_days
        gap = f", at least {visit.gap_days:g} days later" if visit.gap_days and is_kept else ""
        kinds, steps = Counter(each.kind for each in made), "; ".join(map(_step, visit.steps))
        lines.append(
            f"- Visit {number}{gap}. Planned for each writer: {steps}. "
            f"In this release: {kinds[Kind.GENUINE]:,} genuine and {kinds[Kind.FORGERY]:,} forged, "
            f"by {len(writers):,} of the writers.{_gaps(visit, days) if number > 1 else ''}"
        )
    return "\n".join(lines)


def _gaps(visit: "VisitPlan", days: Sequence[float]) -> str:
    if not days:
        return " The time since the visit before is not known."
    span = " to ".join(dict.fromkeys(f"{round(day, 1):g}" for day in (min(days), max(days))))
    said = f" Days since the visit before: {span}."
    if early := sum(day < visit.gap_days for day in days):
        said += f" Of the writers, {early:,} came before the protocol's gap had passed."
    return said


def _step(step: "Step") -> str:
    if step.kind == "rest":
        return f"a rest of {step.seconds} s"
    if step.kind == "forgery":
        tries = f", after up to {step.practice} tries" if step.practice else ""
        targets = f"each of {step.targets} signers" if step.targets > 1 else "one signer"
        return f"{step.count} {step.level} forgeries of {targets}{tries}"
    return f"{step.count} {step.kind}"
