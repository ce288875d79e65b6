"""One matcher's tables: against each kind of impostor, by condition and by person."""

from collections.abc import Iterable
from dataclasses import astuple

import numpy as np

from sigcapture.evaluation.metrics.figures import Figures, OperatingPoint
from sigcapture.evaluation.metrics.groups import Group
from sigcapture.evaluation.metrics.summary import Summary
from sigcapture.evaluation.reporting.tables import (
    ATTACKS,
    Table,
    Translate,
    percent,
    percents,
    span,
)

_RATE_NAMES = {"skilled": "IAPAR", "random": "FMR", "pooled": "pooled"}
_GROUPINGS = {
    "level": "Forgery level",
    "corpus": "Corpus",
    "device": "Device",
    "input": "Input",
    "visit_gap": "Visits since enrolment",
    "day_gap": "Time since enrolment",
}
_WORST = 5


def attack_tables(result: Summary, attack: str, tr: Translate = str) -> list[Table]:
    figures = result.attacks[attack]
    accepts = tr("False accepts ({name})").format(name=_RATE_NAMES[attack])
    rejects = tr("False rejects (FNMR)")
    true, false = figures.genuine_signatures, figures.impostor_signatures
    points = [_point_row(point, figures, tr) for point in figures.operating_points]
    decisions = [
        [tr(name), f"{count:,}", f"{trials:,}", *percents(count, *astuple(made))]
        for name, count, trials, made in (
            ("Genuine", true, figures.genuine_trials, figures.genuine_decisions),
            (ATTACKS[attack], false, figures.impostor_trials, figures.impostor_decisions),
        )
    ]
    thresholds = {"model": "The model's threshold", "eer": "The EER's threshold"}
    within = figures.broken_within
    broken = [[tr(thresholds[k]), *percents(false, *v.values())] for k, v in within.items()]
    aims = {"equal_error": "Equal error", "one_percent_accepted": "1% accepts"}
    split = [
        [
            tr(aims[one.set_for]),
            f"{one.threshold:.3f}",
            *percents(
                figures.signatures // 2, one.validation_false_accepts, one.validation_false_rejects
            ),
            *percents(figures.signatures // 2, one.test_false_accepts, one.test_false_rejects),
        ]
        for one in figures.split
    ]
    halves = "Validation accepts", "Validation rejects", "Test accepts", "Test rejects"
    costs = figures.roc_area, figures.cllr, figures.least_cllr
    tables = [
        Table(
            tr("Decisions at the model's thresholds"),
            ["", *map(tr, ("Signatures", "Trials", "Accepted", "Inconclusive", "Rejected"))],
            decisions,
            tr("Accepted from {accept:.3f} up, and rejected below {reject:.3f}.").format(
                accept=result.accept_threshold, reject=result.reject_threshold
            ),
        ),
        Table(
            tr("Operating points"),
            ["", tr("Threshold"), accepts, tr("95% interval"), rejects, tr("95% interval")],
            points,
            tr("A rate that is finer than one signature in those tried is left out."),
        ),
        Table(
            tr("Threshold set on half of the writers, measured on the others"),
            list(map(tr, ("Set for", "Threshold", *halves))),
            split,
        ),
        Table(
            tr("Targets broken"),
            ["", *(tr("Within {count}").format(count=count) for count in within["model"])],
            broken,
            tr("The share of enrolments that accept at least one of so many tries."),
        ),
        Table(
            tr("Separation and calibration"),
            list(map(tr, ("Area under the ROC", "Cllr", "Least Cllr"))),
            [["–" if value is None else f"{value:.3f}" for value in costs]],
            tr("Cllr is in bits, and only for a score that is a log-likelihood ratio."),
        ),
    ]
    return [table for table in tables if table.rows]


def group_tables(result: Summary, tr: Translate = str) -> list[Table]:
    if not result.attacks:
        return []
    attack, figures = next(iter(result.attacks.items()))
    note = tr(
        "{attack}, except by level. Accepts and rejects are at the threshold {threshold:.3f}."
    )
    note = note.format(attack=tr(ATTACKS[attack]), threshold=figures.eer_threshold)
    header = list(map(tr, ("Genuine", "Forged", "EER", "False accepts", "False rejects")))
    listed = {title: (title, result.by[key]) for key, title in _GROUPINGS.items()} | {
        "Easiest to forge": ("Signer", _worst(result.by["signer"], "false_accepts")),
        "Most often refused": ("Signer", _worst(result.by["signer"], "false_rejects")),
        "Best forgers": ("Forger", _worst(result.by["forger"], "false_accepts")),
    }
    tables: list[Table] = []
    for title, (first, groups) in listed.items():
        rows = [_group_row(group, figures) for group in groups]
        if title == _GROUPINGS["corpus"] and (mean := mean_over_corpora(result)) is not None:
            rows.append(
                [tr("Mean of the corpora"), "", "", percent(mean, figures.signatures), "", ""]
            )
        if rows:
            names = ["" if first == title else tr(first), *header]
            tables.append(Table(tr(title), names, rows, "" if tables else note))
    return tables


def mean_over_corpora(result: Summary) -> float | None:
    """The headline EER with each corpus scored on its own, if there are several."""
    rates = [group.eer for group in result.by.get("corpus", ()) if group.eer is not None]
    return float(np.mean(rates)) if len(rates) > 1 else None


def _worst(groups: Iterable[Group], rate: str) -> list[Group]:
    erring = (group for group in groups if getattr(group, rate))
    return sorted(erring, key=lambda group: -getattr(group, rate))[:_WORST]


def _point_row(point: OperatingPoint, figures: Figures, tr: Translate) -> list[str]:
    if point.fixed == "false_accepts":
        name = "At most {:.1%} accepts" if point.target else "No accepts in these trials"
        of_accepts, of_rejects = point.fixed_interval, point.interval
    else:
        name = "At most {:.1%} rejects" if point.target else "No rejects in these trials"
        of_accepts, of_rejects = point.interval, point.fixed_interval
    return [
        tr(name).format(point.target),
        f"{point.threshold:.3f}",
        percent(point.false_accepts, figures.impostor_signatures),
        span(of_accepts),
        percent(point.false_rejects, figures.genuine_signatures),
        span(of_rejects),
    ]


def _group_row(group: Group, whole: Figures) -> list[str]:
    counts = group.genuine_trials, group.impostor_trials
    # A group counts trials, among which its signatures recur as they do in the whole.
    repeats = whole.genuine_trials / whole.genuine_signatures
    signatures = round(min(filter(None, counts), default=0) / repeats)
    rates = percents(signatures, group.eer, group.false_accepts, group.false_rejects)
    return [group.name, *(f"{count:,}" for count in counts), *rates]
