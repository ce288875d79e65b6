from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.output import JsonOption, aligned, complain, report
from sigcapture.cli.reading import reads_files
from sigcapture.cli.reminders import report_on
from sigcapture.model.errors import InputError

if TYPE_CHECKING:
    from sigcapture.formats.options import ReadOptions


@reads_files
def command(
    path: Annotated[Path, typer.Argument(metavar="STUDY|FILE")],
    *,
    options: "ReadOptions",
    as_json: JsonOption = False,
) -> None:
    """Describe a study or one recording."""
    if _is_study(path, options):
        _report_study(path, as_json)
    else:
        facts = _recording_facts(path, options)
        report(facts, _lines(facts), as_json)


def _lines(facts: dict[str, object]) -> list[str]:
    shown = {name: _in_words(value) for name, value in facts.items() if value not in (None, {}, [])}
    return aligned({name.replace("_", " "): text for name, text in shown.items()})


def _is_study(path: Path, options: "ReadOptions") -> bool:
    from sigcapture.formats import format_of
    from sigcapture.formats.source import on_disk

    if path.is_dir() or (path.name == "study.h5" and (path.parent / "signers").is_dir()):
        return True
    with suppress(InputError):  # Reading it as a recording will say what is wrong.
        if format_of(on_disk(path), options) == "hdf5":
            from sigcapture.storage.flat import is_flat

            return is_flat(path)
    return False


def _report_study(path: Path, as_json: bool) -> None:
    from sigcapture.study.check import unknown_files
    from sigcapture.study.opening import open_study
    from sigcapture.study.summary import summarise

    summary = summarise(study := open_study(path))
    for problem in summary.damaged:
        complain(f"left out of these counts: {problem}")
    for line in unknown_files(study):
        complain(line)
    report_on(study, asdict(summary), _lines(asdict(summary)), as_json)


def _recording_facts(path: Path, options: "ReadOptions") -> dict[str, object]:
    import numpy as np

    from sigcapture.formats import format_of, read_recording
    from sigcapture.formats.source import on_disk
    from sigcapture.formats.table import FORMATS

    recording = read_recording(path, options)
    signature, label = recording.signature, recording.label
    format_ = format_of(on_disk(path), options)
    can_tell = "synthetic" in (FORMATS[format_].carries or ())
    rate, touching = signature.rate, signature.contact
    return {
        "format": format_,
        "samples": len(signature),
        "in_air": int((~touching).sum()),
        "strokes": signature.stroke_count,
        "duration_s": round(signature.duration, 3) if rate else None,
        "rate_hz": round(rate, 1) if rate else None,
        "width": round(float(np.ptp(signature.x[touching])), 2) if touching.any() else None,
        "height": round(float(np.ptp(signature.y[touching])), 2) if touching.any() else None,
        "unit": signature.unit,
        "channels": list(signature.channels),
        "input": signature.input,
        "device": signature.device.name if signature.device else None,
        "synthetic": signature.synthetic if can_tell else None,
        "writer": f"{label.corpus} {label.writer}".strip() if label and label.writer else None,
        "kind": label.kind if label else None,
        "notices": list(recording.notices),
    }


def _in_words(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case dict():
            return ", ".join(f"{name} ({_in_words(part)})" for name, part in value.items())
        case list():
            return ", ".join(map(_in_words, value))
    return str(value)
