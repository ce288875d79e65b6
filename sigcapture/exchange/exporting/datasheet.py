"""The page that tells whoever receives an export what it holds and how it was made."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

import sigcapture
from sigcapture.exchange.exporting.contents import Contents, feature_name
from sigcapture.exchange.exporting.procedure import procedure
from sigcapture.exchange.exporting.release import Release
from sigcapture.formats.table import FORMATS
from sigcapture.model.take import Kind
from sigcapture.study.protocols import protocol_versions
from sigcapture.study.summary import gaps_between_visits

MAY_SPELL_A_NAME = (
    "A signature may itself spell its writer's name, so fresh ids do not make it anonymous."
)

_WHOLE = (
    "Positions are whole numbers, moved so that none is negative: 200 to the millimetre if "
    "calibrated, and otherwise in arbitrary units. Time is in whole milliseconds. "
)
_ANGLES = "Azimuth and altitude are in tenths of a degree, and upright where not measured. "
_MARKS = "A lift with no sample in the air is marked by repeating the stroke's last position. "
_TABLE = (
    "Time is in seconds, y points up, pressure is 0 to 1 and angles are in degrees. "
    "Strokes count from 0, and are -1 in the air."
)
_LABELS = (
    "Each signature is labelled, in the table or else in `labels.json`. It is filed under the "
    "signer whose name it claims; a forgery's `author` is the forger, where known, and its `level` "
    "is what they were given: a picture (static) or a playback (dynamic), to practise from "
    "(trained) or to trace (blueprint)."
)
_PICTURE = "Calibrated signatures are at true size; pixels count as 96 dpi; others are 60 mm long."
_ENCODINGS = {
    "csv": _TABLE,
    "tsv": _TABLE,
    "hdf5": f"Row i of `takes` has the samples `points[start : start + count]`. {_TABLE}",
    "svc2004": f"{_WHOLE}{_ANGLES}y points up. Pressure is 0-1023. Button 0 starts a stroke.",
    "susig": f"{_WHOLE}y points down. Pressure is 0-127. EndPts 1 ends a stroke.",
    "svc": f"{_WHOLE}{_ANGLES}{_MARKS}y points up. Pressure is 0-32767.",
    "unipen": "Time is in milliseconds, y points up, and pressure is 0-32767.",
    "inkml": "Each file declares its channels and units. Hover is in traces of type penUp.",
    "iso": (
        "The full format of 2007, with y up and force in levels of 0-32767. Positions have a "
        f"scale if calibrated, and are otherwise in arbitrary units. {_MARKS}"
    ),
    "png": _PICTURE,
    "svg": _PICTURE,
}


def datasheet(release: Release, contents: Contents, format_: str, notes: Sequence[str]) -> str:
    total, synthetic = contents.kinds.total(), contents.features["synthetic"]
    lost = contents.not_carried(format_)
    parts = [
        f"# {release.name}",
        f"**{not_for_sharing(release)}**" if release.is_private else "",
        f"{total:,} signatures of {len(contents.signers):,} signers, as "
        f"{FORMATS[format_].title}, exported by sigcapture {sigcapture.__version__}.",
        f"**{synthetic:,} of them are synthetic**: no person wrote those." if synthetic else "",
        f"{release.doubted:,} of them were doubted by the automatic checks, and nobody has ruled "
        "on those: some may be faulty, or not what their label says." * bool(release.doubted),
        "## Counts",
        _table(("What", "Signatures"), _counts(contents)),
        _LABELS,
        "## Protocol",
        *_protocols(release, contents),
        "## Devices",
        _table(("Device", "Model", "Input", "Unit", "Rate (Hz)", "Signatures"), _devices(contents)),
        "## Channels",
        _table(
            ("Besides position and strokes", "Signatures", "In the files"),
            _channels(contents, lost),
        ),
        f"The times of {contents.evenly_timed:,} signatures were not measured, but spaced evenly "
        "at a stated rate." * bool(contents.evenly_timed),
        _ENCODINGS[format_].strip(),
        *notes,
        "## Privacy",
        "Ids were drawn afresh for this release. It has no personal details, notes or dates: "
        "`day` counts from the first visit of whoever held the pen. " + MAY_SPELL_A_NAME,
        "## Left out",
        _table(("What", "Count"), _left_out(release)),
        "## Checking",
        "`sha256sum -c` on the manifest checks every file.",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def not_for_sharing(release: Release) -> str:
    said = "Not for sharing: this is a private copy."
    if release.unshared:
        said += f" People have not agreed to the sharing of {release.unshared:,} of its signatures."
    return said


def _counts(contents: Contents) -> Iterable[tuple[object, ...]]:
    yield "Genuine", contents.kinds[Kind.GENUINE]
    for visit, count in sorted(contents.visits.items()):
        yield f"Genuine, visit {visit or 'not recorded'}", count
    yield "Forgeries", contents.kinds[Kind.FORGERY]
    yield from (
        (f"Forgeries, level {name}", count) for name, count in sorted(contents.levels.items())
    )
    if contents.kinds[Kind.PRACTICE]:
        yield "Practice", contents.kinds[Kind.PRACTICE]


def _protocols(release: Release, contents: Contents) -> Iterable[str]:
    versions = protocol_versions(release.study) if contents.protocols else {}
    gaps = {
        (release.known_as.get(signer, ""), visit): days
        for (signer, visit), days in gaps_between_visits(release.study.index()).items()
    }
    for version in sorted(contents.protocols.keys() & versions.keys()):
        account = procedure(versions[version], contents.protocols[version], gaps)
        yield f"{_plain(versions[version].name)} (version {version}) {account}"
    if contents.last_day is not None:
        yield f"The last signature is from day {contents.last_day} of its writer."
    signers = [release.study.dossier(signer).signer for signer in release.known_as]
    if imported := sum(bool(signer.aliases) for signer in signers):
        yield (
            f"{imported:,} of the people were imported or generated, and followed no protocol of "
            "this study. The terms and the credit of the corpus that they came from still apply."
        )
    elif not versions:
        yield "No protocol was recorded."


def _devices(contents: Contents) -> Iterable[tuple[object, ...]]:
    for (device, input_, unit), rates in contents.setups.items():
        timed = [rate for rate in rates if not np.isnan(rate)]
        name, model = (device.name, device.model) if device else ("Not recorded", "")
        yield name, model, input_, unit, f"{np.median(timed):.0f}" if timed else "", len(rates)


def _channels(contents: Contents, lost: list[str]) -> Iterable[tuple[object, ...]]:
    for feature, count in contents.features.items():
        is_listed = feature in ("input", "synthetic")
        absence = "no, but in the labels" if is_listed else "no: the format cannot carry it"
        yield feature_name(feature), count, absence if feature in lost else "yes"


def _left_out(release: Release) -> Iterable[tuple[object, ...]]:
    if not release.is_private:
        yield "People who did not agree to sharing", len(release.left_out)
        yield "Their signatures, and forgeries of them", release.of_unshared_signers
        yield "Forgeries by them, or by someone unknown", release.by_unshared_forgers
    yield "Takes that were cleared or discarded", release.discarded
    yield "Practice takes", release.practice


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [[f"{c:,}" if isinstance(c, int) else _plain(str(c)) for c in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *cells])


def _plain(text: str) -> str:
    """Users' text stays text in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&#!]", r"\\\g<0>", " ".join(text.split()))
