"""One HTML file that needs nothing else. It holds figures and labels, never a signature."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np

import sigcapture
from sigcapture.evaluation.bench import Evaluation
from sigcapture.evaluation.metrics.rates import error_curve
from sigcapture.evaluation.reporting import charts, details, overview, tables
from sigcapture.evaluation.trials.protocols import PROTOCOLS
from sigcapture.model.arrays import Floats
from sigcapture.storage.outputs import check_output, write_output

_WIDTH, _HEIGHT = 360, 280


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    def share(self, values: Floats | float) -> Floats:
        return np.asarray((values - self.low) / (self.high - self.low), float)


class Line(NamedTuple):
    name: str
    x: Floats
    y: Floats
    colour: str
    dashes: Sequence[float] = ()
    filled: bool = False


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    lines: Sequence[Line]

    def points(self, line: Line) -> str:
        across, down = _WIDTH * self.x.share(line.x), _HEIGHT * (1 - self.y.share(line.y))
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(across, down, strict=True))


def write_report(evaluation: Evaluation, path: Path | str, overwrite: bool = False) -> None:
    check_output(Path(path), overwrite)
    template = files("sigcapture.resources") / "templates" / "evaluation.html"
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    attacks = next(iter(evaluation.results.values())).attacks
    page = environment.from_string(template.read_text(encoding="utf-8")).render(
        evaluation=evaluation,
        protocol=None
        if evaluation.trials.listed_order is not None
        else PROTOCOLS[evaluation.trials.protocol],
        tables=tables,
        overview=overview,
        details=details,
        curves=[plot for attack in attacks for plot in _curves(evaluation, attack)],
        histogram=lambda matcher, attack: _histogram(evaluation, matcher, attack),
        width=_WIDTH,
        height=_HEIGHT,
        version=sigcapture.__version__,
    )
    # A folder's name need not be Unicode.
    write_output(Path(path), page.encode(errors="backslashreplace"))


def _curves(evaluation: Evaluation, attack: str) -> list[Plot]:
    det, roc = [], []
    for number, (name, result) in enumerate(evaluation.results.items()):
        curve = error_curve(*(evaluation.scores_of(name, kind) for kind in ("genuine", attack)))
        style = charts.LINE_STYLES[number % len(charts.LINE_STYLES)]
        det.append(Line(name, *charts.det_points(curve, result.attacks[attack]), *style))
        roc.append(Line(name, *charts.roc_points(curve, result.attacks[attack]), *style))
    low, high = charts.deviate(charts.DET_RANGE)
    ticks = charts.det_ticks()
    accepts = Axis("False accepts, %", low, high, ticks)
    genuine = Axis("Genuine accepted, %", 0, 1.02, _percent_ticks(np.linspace(0, 1, 6)))
    kind = tables.ATTACKS[attack].lower()
    return [
        Plot(f"DET, {kind}", accepts, accepts._replace(title="False rejects, %"), det),
        Plot(f"ROC, {kind}", accepts, genuine, roc),
    ]


def _histogram(evaluation: Evaluation, matcher: str, attack: str) -> Plot:
    edges, *sides = charts.histogram(
        *(evaluation.scores_of(matcher, k) for k in ("genuine", attack))
    )
    top = 1.05 * float(np.max(sides))
    genuine, impostor = (np.pad(side.repeat(2), 1) for side in sides)
    threshold = np.full(2, evaluation.results[matcher].attacks[attack].eer_threshold)
    return Plot(
        f"Scores, {tables.ATTACKS[attack].lower()}",
        Axis("Score", edges[0], edges[-1], [(at, f"{at:g}") for at in _round(edges[0], edges[-1])]),
        Axis("Share of trials, %", 0, top, _percent_ticks(_round(0, top))),
        [
            Line("Genuine", edges.repeat(2), genuine, "var(--genuine)", (), True),
            Line(tables.ATTACKS[attack], edges.repeat(2), impostor, "var(--forgery)", (3, 1), True),
            Line("EER", threshold, np.array([0, top]), "var(--text)", (1, 2)),
        ],
    )


def _percent_ticks(shares: Iterable[float]) -> list[tuple[float, str]]:
    return [(share, f"{100 * share:g}") for share in shares]


def _round(low: float, high: float) -> Floats:
    """A handful of round numbers between the two."""
    power = 10 ** np.floor(np.log10((high - low) / 6))
    step = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= 7)
    return np.asarray(step * np.arange(np.ceil(low / step), high / step) + 0.0)
