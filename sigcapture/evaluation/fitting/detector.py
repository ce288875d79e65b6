"""Fitting the fluency detector's weights and threshold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sigcapture.evaluation.metrics.rates import threshold_for_false_rejects
from sigcapture.evaluation.scoring.runner import score_trials
from sigcapture.evaluation.trials.facts import Facts
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.matching import fluency
from sigcapture.matching.finding import Search, found_table
from sigcapture.matching.models import Model
from sigcapture.matching.verdict import REFUSED_SCORE
from sigcapture.model.arrays import Bools, Floats, Ints
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study

_BONA_FIDE_FLAGGED = 0.1


class Examples(NamedTuple):
    """The genuine and skilled trials that could be measured, a row each."""

    changes: Floats
    is_genuine: Bools
    person: Ints
    level: Sequence[str]


class _Departures:
    def prepare(self, signature: Signature) -> Search:
        return Search(signature)

    def scores(
        self, enrolments: Sequence[Sequence[Search]], questioned: Sequence[Search]
    ) -> Floats:
        return found_table(enrolments, questioned, _fluency, _departures)


def _fluency(signature: Signature) -> Floats:
    try:
        return fluency.fluency_of(signature)
    except InputError:
        return np.full(len(fluency.MEASURES), np.nan)


def _departures(enrolments: Sequence[Sequence[Floats]], questioned: Sequence[Floats]) -> Floats:
    return np.array([fluency.departures(references, questioned) for references in enrolments])


def gather_examples(study: Study, facts: Facts, progress: Progress = no_progress) -> Examples:
    trials, levels = facts.trials, facts.groupings()["level"]
    rows = np.flatnonzero(trials.truth != Truth.RANDOM)
    _check_both_kinds(study, trials.truth[rows])
    own = trials.only(Truth.GENUINE, Truth.SKILLED)
    changes = score_trials(study, own, [_Departures()], progress).scores[0].reshape(len(rows), -1)
    measured = changes[:, 0] > REFUSED_SCORE
    rows = rows[measured]
    _check_both_kinds(study, trials.truth[rows])
    is_genuine = trials.truth[rows] == Truth.GENUINE
    level = [levels.names[place] for place in levels.place[rows]]
    return Examples(changes[measured], is_genuine, facts.person[rows], level)


def _check_both_kinds(study: Study, truth: Ints) -> None:
    if len(np.unique(truth)) < 2:
        raise InputError(f"{study.path}: the detector needs genuine trials and skilled forgeries")


def fit_detector(changes: Floats, is_genuine: Bools) -> Model:
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(class_weight="balanced").fit(fluency.terms_of(changes), is_genuine)
    weights, bias = fitted.coef_[0].round(3).tolist(), round(float(fitted.intercept_[0]), 3)
    model = Model(fluency.NAME, fluency.VERSION, 0, 0, {"weights": weights, "bias": bias})
    genuine = fluency.score_of(model, changes[is_genuine])
    threshold = threshold_for_false_rejects(genuine, _BONA_FIDE_FLAGGED)
    return replace(model, accept=threshold, reject=threshold)
