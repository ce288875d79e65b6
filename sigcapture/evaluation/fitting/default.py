"""Fitting the default matcher to a corpus, and measuring it on people it was not fitted on."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from sigcapture.evaluation.fitting.examples import (
    FEWEST_PEOPLE,
    SignerSamples,
    folds_of,
    gather,
)
from sigcapture.evaluation.fitting.thresholds import held_out_figures, on_log_odds
from sigcapture.evaluation.fitting.weights import fit_weights, with_less_pressure
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.matching.default.matcher import DefaultMatcher
from sigcapture.matching.models import Model
from sigcapture.model.arrays import Bools, Rows
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress


def fit(
    signers: Iterable[SignerSamples],
    synthesise: bool = False,
    progress: Progress = no_progress,
    stride: int = 1,
) -> Model:
    """A model for the default matcher. Its provenance holds figures on unseen people.

    With ``synthesise``, forgery-like duplicates stand in where nobody has forged a signer.
    ``progress`` follows the work that comes after the last signer. Every ``stride``-th draw
    of references is used.
    """
    # On matrices this small, the linear algebra's threads mostly wait for each other.
    with threadpool_limits(1):
        examples = gather(signers, synthesise, stride)
        rows = _well_covered(examples.rows)
        unseen, model = _figures_on_unseen(rows, progress), _fit_model(rows)
    provenance = {"people": len(examples.people), **examples.caveats, "unseen": unseen}
    return replace(model, provenance=provenance)


def _fit_model(rows: Rows) -> Model:
    """Weights from all the trials, and thresholds from scores on people held out in turn.

    The thresholds meet their targets with every number of references, with pressure or without.
    They and the figures come from enrolments at the first visit: that is how a verifier is used,
    and the other way round is easier. They are set before more is asked of simple signatures, so
    that this does not lower the bar for all others.
    """
    tiers, conditions = [], []
    for trials in _by_references(rows):
        tiers.append(fit_weights(trials).wary_of_simplicity().as_data())
        variants = np.array(with_less_pressure(trials["evidence"]))
        scores = np.empty(variants.shape[:2])
        for held in folds_of(trials):
            scores[:, held] = fit_weights(trials[~held]).score(variants[:, held])
        counted = _as_in_use(trials)
        is_genuine = trials["truth"][counted] == Truth.GENUINE
        conditions += [(variant[counted], is_genuine) for variant in scores]
    accept, reject = on_log_odds(conditions)
    return Model("default", DefaultMatcher.version, accept, reject, {"weights": tiers})


def _figures_on_unseen(rows: Rows, progress: Progress) -> list[dict[str, float]]:
    """Each fold is judged by weights and thresholds that come from the other folds alone."""
    scores, accept, reject = np.empty((3, len(rows)))
    for done, held in enumerate(folds := folds_of(rows), 1):
        model = _fit_model(rows[~held])
        progress(done, len(folds) + 1)
        accept[held], reject[held] = model.accept, model.reject
        matcher = DefaultMatcher(model)
        for count in np.unique(rows["references"][held]).tolist():
            these = held & (rows["references"] == count)
            scores[these] = matcher.weights_for(count).score(rows["evidence"][these])
    figures = []
    for count in np.unique(rows["references"]).tolist():
        these = (rows["references"] == count) & _as_in_use(rows)
        is_genuine = rows["truth"][these] == Truth.GENUINE
        figures.append(
            held_out_figures(count, scores[these], is_genuine, accept[these], reject[these])
        )
    return figures


def _well_covered(rows: Rows) -> Rows:
    """The trials of each number of references that enough people have, with forgeries."""
    kept = [
        trials
        for trials in _by_references(rows)
        if _people_forged(trials[trials["enrolled_first"]]) >= FEWEST_PEOPLE
    ]
    if not kept:
        raise InputError(
            f"fitting needs at least {FEWEST_PEOPLE} people who each have "
            "two genuine signatures, and a skilled forgery or a synthetic one"
        )
    return np.concatenate(kept)


def _people_forged(rows: Rows) -> int:
    return len(np.unique(rows["person"][rows["truth"] == Truth.SKILLED]))


def _by_references(rows: Rows) -> list[Rows]:
    return [rows[rows["references"] == count] for count in np.unique(rows["references"])]


def _as_in_use(rows: Rows) -> Bools:
    """Genuine trials and skilled forgeries, against references from the first visit."""
    counted: Bools = rows["enrolled_first"] & (rows["truth"] != Truth.RANDOM)
    return counted
