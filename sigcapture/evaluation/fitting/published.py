"""Fitting the published matchers' back ends and thresholds. The default has its own fitting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from sigcapture.evaluation.fitting.thresholds import at_targets
from sigcapture.evaluation.scoring.runner import score_trials
from sigcapture.evaluation.trials.holdings import Texts
from sigcapture.evaluation.trials.overlap import marks_of
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.evaluation.trials.protocols import make_trials
from sigcapture.matching.finding import Search, found_table
from sigcapture.matching.models import Model
from sigcapture.matching.published.kholmatov import log_ratios
from sigcapture.matching.published.pairwise import USUAL_REFERENCES, PairwiseMatcher
from sigcapture.matching.table import load_matcher
from sigcapture.matching.verdict import REFUSED_SCORE
from sigcapture.model.arrays import Bools, Floats, Ints
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.model.signature import Signature
from sigcapture.study.reader import Study


class Examples(NamedTuple):
    """The svc2004 trials, a row each."""

    features: Floats
    """On the second axis: with the first reference alone, the first two, and so on."""
    truth: Ints
    signer: Texts
    """Ids."""

    def only(self, kept: Bools) -> "Examples":
        return Examples(self.features[kept], self.truth[kept], self.signer[kept])


def gather_examples(name: str, study: Study, progress: Progress = no_progress) -> Examples:
    trials = make_trials(study, references=USUAL_REFERENCES)
    (table,) = score_trials(study, trials, [_Features(published(name))], progress).scores
    features = table.reshape(len(trials), USUAL_REFERENCES, -1)
    examples = Examples(features, trials.truth, np.array(trials.signers)[trials.signer])
    return examples.only(features[:, 0, 0] > REFUSED_SCORE)


def fit_back_end(name: str, study: Study, examples: Examples) -> Model:
    """A model of a published matcher. Random forgeries play no part."""
    features, truth, signers = examples.only(examples.truth != Truth.RANDOM)
    if len(set(truth.tolist())) < 2:
        raise InputError(f"{study.path}: fitting needs skilled forgeries and genuine signatures")
    parameters = _BACK_ENDS[name](features[:, -1], truth == Truth.GENUINE)
    shipped = published(name).model
    matcher = published(name, replace(shipped, parameters={**shipped.parameters, **parameters}))
    by_count = features.swapaxes(0, 1)
    *fewer, (reject, accept) = (_thresholds(matcher.likeness(part), truth) for part in by_count)
    scales = []
    for low, high in fewer:
        slope = (accept - reject) / (high - low)
        scales.append([slope, accept - slope * high])
    marks = marks_of(study, np.unique(signers).tolist())
    provenance = {"signers": sorted(mark for own in marks.values() for mark in own)}
    parameters = {**parameters, "scales": scales}
    return Model(name, matcher.version, accept, reject, parameters, provenance)


def _thresholds(scores: Floats, truth: Ints) -> tuple[float, float]:
    # The margin outlasts the rounding of a score on its way to another scale.
    margin = 1e-6 * float(scores.std())
    accept, reject = at_targets(scores, truth == Truth.GENUINE)
    return min(reject - margin, accept + margin - float(scores.std()) / 10), accept + margin


def published(name: str, model: Model | None = None) -> PairwiseMatcher[Any, Any]:
    if not isinstance(matcher := load_matcher(name, model), PairwiseMatcher):
        raise InputError(f"the {name} matcher is fitted with 'sigcapture fit'")
    return matcher


@dataclass(frozen=True)
class _Features:
    matcher: PairwiseMatcher[Any, Any]

    def prepare(self, signature: Signature) -> Search:
        return Search(signature)

    def scores(
        self, enrolments: Sequence[Sequence[Search]], questioned: Sequence[Search]
    ) -> Floats:
        describe, is_guided = self.matcher.describe, self.matcher.keeps_shape
        return found_table(enrolments, questioned, describe, self._table, is_guided)

    def _table(self, enrolments: Sequence[Sequence[Any]], questioned: Sequence[Any]) -> Floats:
        counts = range(1, USUAL_REFERENCES + 1)
        beginnings = [references[:count] for count in counts for references in enrolments]
        table = self.matcher.feature_table(beginnings, questioned)
        return np.concatenate(np.split(table, USUAL_REFERENCES), axis=2)


def _principal_component(features: Floats, is_genuine: Bools) -> Mapping[str, Any]:
    return {"component": np.abs(np.linalg.eigh(np.cov(features.T))[1][:, -1]).tolist()}


def _gaussians(features: Floats, is_genuine: Bools) -> Mapping[str, Any]:
    genuine, forged = log_ratios(features[is_genuine]), log_ratios(features[~is_genuine])
    covariance = (np.cov(genuine.T) + np.cov(forged.T)) / 2 + 1e-6 * np.eye(features.shape[1])
    means = {"genuine": genuine.mean(axis=0).tolist(), "forged": forged.mean(axis=0).tolist()}
    return {**means, "covariance": covariance.tolist()}


def _support_vectors(features: Floats, is_genuine: Bools) -> Mapping[str, Any]:
    from sklearn.svm import LinearSVC

    machine = LinearSVC(class_weight="balanced", dual=False).fit(features, is_genuine)
    return {"weights": machine.coef_[0].tolist(), "bias": float(machine.intercept_[0])}


def _experts(features: Floats, is_genuine: Bools) -> Mapping[str, Any]:
    from sklearn.linear_model import LogisticRegression

    fits = [
        LogisticRegression(class_weight="balanced").fit(one[:, None], is_genuine)
        for one in features.T
    ]
    return {"experts": [[float(fit.coef_[0, 0]), float(fit.intercept_[0])] for fit in fits]}


_BACK_ENDS: dict[str, Callable[[Floats, Bools], Mapping[str, Any]]] = {
    "baseline-dtw": lambda features, is_genuine: {},
    "kholmatov": _principal_component,
    "kholmatov-bayes": _gaussians,
    "kholmatov-svm": _support_vectors,
    "multi-expert": _experts,
    "protected": lambda features, is_genuine: {},
}
