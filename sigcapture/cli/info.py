from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sigcapture.cli.output import JsonOption, aligned, complain, report


def command(
    path: Annotated[Path, typer.Argument(metavar="STUDY|FILE")], as_json: JsonOption = False
) -> None:
    """Describe a study or one recording."""
    is_study = path.is_dir() or (path.name == "study.h5" and (path.parent / "signers").is_dir())
    facts = _study_facts(path) if is_study else _recording_facts(path)
    shown = {name: _in_words(value) for name, value in facts.items() if value not in (None, {}, [])}
    report(facts, aligned({name.replace("_", " "): text for name, text in shown.items()}), as_json)


def _study_facts(path: Path) -> dict[str, object]:
    from sigcapture.study.reader import Study
    from sigcapture.study.summary import summarise

    summary = summarise(Study(path))
    for problem in summary.damaged:
        complain(f"left out of these counts: {problem}")
    return asdict(summary)


def _recording_facts(path: Path) -> dict[str, object]:
    import numpy as np

    from sigcapture.formats import read

    signature = read(path)
    t, touching = signature.t, signature.contact
    is_timed = t is not None and len(t) > 1
    return {
        "samples": len(signature),
        "in_air": int((~touching).sum()),
        "strokes": signature.stroke_count,
        "duration_s": round(signature.duration, 3) if is_timed else None,
        "rate_hz": round(1 / float(np.median(np.diff(t))), 1)
        if t is not None and is_timed
        else None,
        "width": round(float(np.ptp(signature.x[touching])), 2) if touching.any() else None,
        "height": round(float(np.ptp(signature.y[touching])), 2) if touching.any() else None,
        "unit": signature.unit,
        "channels": list(signature.channels),
        "input": signature.input,
        "device": signature.device.name if signature.device else None,
        "synthetic": signature.synthetic,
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
