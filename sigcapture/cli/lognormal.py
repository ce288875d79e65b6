from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigcapture.cli.output import JsonOption, complain, report
from sigcapture.cli.reading import reads_files
from sigcapture.model.errors import InputError

if TYPE_CHECKING:
    from sigcapture.formats.options import ReadOptions
    from sigcapture.kinematics.lognormal.decomposition import Decomposition

_COLUMNS = "stroke", "D", "t0", "mu", "sigma", "start_angle", "end_angle"


@reads_files
def command(
    file: Annotated[Path, typer.Argument(help="One signature.")],
    *,
    options: "ReadOptions",
    as_json: JsonOption = False,
) -> None:
    """Split a signature's movement into sigma-lognormal pulses."""
    from sigcapture.cli.long_files import refuse_if_too_long
    from sigcapture.formats import read_recording

    refuse_if_too_long(file, options)
    recording = read_recording(file, options)
    signature = recording.signature

    # Not before, since it loads numba.
    from sigcapture.kinematics.lognormal.decomposition import decompose

    try:
        found = decompose(signature)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    for notice in recording.notices:
        complain(f"{file}: {notice}")
    result = {
        "snr_db": round(found.snr_db, 2),
        "pulses": found.pulse_count,
        "speed_peaks": found.speed_peaks,
        "unit": signature.unit,
        "synthetic": signature.synthetic,
        "parameters": [dict(zip(_COLUMNS, row, strict=True)) for row in _rows(found)],
    }
    report(result, _lines(found), as_json)


def _rows(found: "Decomposition") -> Iterator[tuple[float, ...]]:
    from dataclasses import astuple

    for number, stroke in enumerate(found.strokes, 1):
        for row in zip(*astuple(stroke.pulses), strict=True):
            yield number, *map(float, row)


def _lines(found: "Decomposition") -> Iterator[str]:
    if found.signature.synthetic:
        yield "This signature is synthetic."
    yield (
        f"Pulses: {found.pulse_count}, for {found.speed_peaks} speed peaks. "
        f"Velocity SNR: {found.snr_db:.1f} dB."
    )
    yield f"D is in {found.signature.unit} units, t0 in seconds, and angles in radians."
    yield "".join(f"{name:>12}" for name in _COLUMNS)
    for stroke, *values in _rows(found):
        yield f"{stroke:12}" + "".join(f"{value:12.3f}" for value in values)
