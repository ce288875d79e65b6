"""The fluency detector's error rates, in the terms of ISO/IEC 30107-3."""

from dataclasses import dataclass

import numpy as np

from sigcapture.evaluation.fitting.detector import fit_detector, gather_examples
from sigcapture.evaluation.fitting.examples import FOLDS
from sigcapture.evaluation.metrics.bounds import exact_interval
from sigcapture.evaluation.metrics.rates import equal_error_rate
from sigcapture.evaluation.trials.facts import Facts
from sigcapture.evaluation.trials.overlap import fitted_signers
from sigcapture.matching import fluency
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.study.reader import Study


@dataclass(frozen=True, slots=True)
class DetectorFigures:
    """Rates are from 0 to 1. Random forgeries are fluent, and are not its business."""

    bona_fide_trials: int
    attack_trials: int
    bpcer: float
    """Genuine signatures that are flagged."""
    bpcer_interval: tuple[float, float]
    apcer: dict[str, float]
    """Forgeries that are not, by level."""
    apcer_intervals: dict[str, tuple[float, float]]
    eer: float
    refitted: bool
    """The shipped weights have seen these signers, so each fold got weights from the others."""


def measure_detector(
    study: Study, facts: Facts, marks: dict[str, list[str]], progress: Progress = no_progress
) -> DetectorFigures:
    changes, is_genuine, person, level = gather_examples(study, facts, progress)
    has_seen_them = bool(fitted_signers(fluency.shipped_detector(), marks))
    scores, thresholds = np.empty((2, len(changes)))
    for held in (person % FOLDS == fold for fold in range(FOLDS)):
        model = fluency.shipped_detector()
        if has_seen_them:
            if len(set(is_genuine[~held].tolist())) < 2:
                raise InputError("the detector has seen these signers, who are too few to refit")
            model = fit_detector(changes[~held], is_genuine[~held])
        scores[held], thresholds[held] = fluency.score_of(model, changes[held]), model.accept
    passes, levels = scores >= thresholds, np.array(level)[~is_genuine]
    flagged = ~passes[is_genuine]
    missed = {name: passes[~is_genuine][levels == name] for name in np.unique(levels).tolist()}
    return DetectorFigures(
        bona_fide_trials=int(is_genuine.sum()),
        attack_trials=len(levels),
        bpcer=float(flagged.mean()),
        bpcer_interval=exact_interval(float(flagged.mean()), len(flagged)),
        apcer={name: float(one.mean()) for name, one in missed.items()},
        apcer_intervals={k: exact_interval(float(v.mean()), len(v)) for k, v in missed.items()},
        eer=equal_error_rate(scores[is_genuine], scores[~is_genuine]),
        refitted=has_seen_them,
    )
