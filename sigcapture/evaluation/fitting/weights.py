"""The default matcher's weights, by logistic regression."""

import numpy as np

from sigcapture.evaluation.trials.plan import Truth
from sigcapture.matching.default.fusion import COLUMNS, OPTIONAL, TERMS, Weights, design
from sigcapture.model.arrays import Bools, Floats, Rows

_FORGER_TERMS = set(TERMS) - {"mismatch", "slip", "simplicity"}
_STRANGER_TERMS = {"distance", "mismatch"}
# A signer's trials resemble each other, so it is the people that count as observations.
_FORGER_SHRINKAGE, _STRANGER_SHRINKAGE = 0.02, 0.0005
_DIGITS = 4


def fit_weights(rows: Rows) -> Weights:
    """From the trials of one number of references."""
    people = len(np.unique(rows["person"]))
    variants = with_less_pressure(rows["evidence"])
    evidence, truth = np.concatenate(variants), np.tile(rows["truth"], len(variants))
    genuine = evidence[truth == Truth.GENUINE]
    usual = np.nansum(genuine, axis=0) / np.isfinite(genuine).sum(axis=0).clip(1)
    usual = usual.round(_DIGITS)
    columns = design(evidence, usual)

    def against(rival: Truth, terms: set[str], shrinkage: float) -> Floats:
        used = (truth == Truth.GENUINE) | (truth == rival)
        return _regress(columns[used], truth[used] == Truth.GENUINE, terms, shrinkage / people)

    forger = against(Truth.SKILLED, _FORGER_TERMS, _FORGER_SHRINKAGE)
    stranger = against(Truth.RANDOM, _STRANGER_TERMS, _STRANGER_SHRINKAGE)
    return Weights(int(rows["references"][0]), usual, forger, stranger)


def with_less_pressure(evidence: Floats) -> list[Floats]:
    """The trials as they are, as if across two devices, and as if without any pressure."""
    variants = [evidence]
    for term in reversed(OPTIONAL):
        variants.append(variants[-1].copy())
        variants[-1][:, TERMS.index(term)] = np.nan
    return variants


def _regress(columns: Floats, is_genuine: Bools, terms: set[str], shrinkage: float) -> Floats:
    """Both sides weigh the same, which makes the result a likelihood ratio.

    No term may count for the signer as it grows, whatever a small corpus suggests.
    """
    # Here, since an evaluation imports this package and should not wait for scipy.
    from scipy.optimize import minimize
    from scipy.special import expit

    names = [name for name in COLUMNS if name.removeprefix("without_") in terms | {"bias"}]
    used = [COLUMNS.index(name) for name in names]
    is_term = np.isin(names, TERMS)
    spread = columns[:, used].std(axis=0)
    scale = np.where(is_term & (spread > 1e-6), spread, 1)
    signed = columns[:, used] / scale * np.where(is_genuine, 1, -1)[:, None]
    shares = 0.5 / np.where(is_genuine, is_genuine.sum(), (~is_genuine).sum())
    ridge = shrinkage * np.where(is_term, 1, 0.01)

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins = signed @ weights
        value = shares @ np.logaddexp(0, -margins) + ridge @ weights**2 / 2
        return value, ridge * weights - (shares * expit(-margins)) @ signed

    bounds = [(None, 0 if bounded else None) for bounded in is_term]
    best = minimize(loss, np.zeros(len(used)), jac=True, bounds=bounds, method="L-BFGS-B")
    weights = np.zeros(len(COLUMNS))
    weights[used] = best.x / scale
    return weights.round(_DIGITS)
