"""From evidence to a log-likelihood ratio, by fitted linear weights.

The signer is weighed against three rivals: a skilled forger, a stranger who writes another
signature, and a fragment. The score is the ratio against their sum, so the likeliest decides.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sigcapture.matching.default.evidence import Evidence
from sigcapture.model.arrays import Floats
from sigcapture.model.errors import InputError

TERMS = Evidence._fields
OPTIONAL = ("pressure_curve", "pressure_level")
COLUMNS = (*TERMS, *(f"without_{term}" for term in OPTIONAL), "bias")

_MOST_REFERENCES = 100
_OPTIONAL = [TERMS.index(term) for term in OPTIONAL]
# Hardly any whole signature slips by more than 0.12; one without its last quarter slips by 0.2.
_MOST_SLIP, _SLIP_WEIGHT = 0.15, 100.0
# One time in a few hundred, a signer writes their signature as badly as anyone.
_OFF_DAY = -6.0
_SIMPLICITY_WEIGHT = -3.0


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """For one number of references. Evidence may be one row of ``TERMS`` or a table of them."""

    references: int
    usual: Floats
    """The mean evidence of genuine signatures."""
    forger: Floats
    stranger: Floats
    """Both by ``COLUMNS``."""

    def ratios(self, evidence: Floats) -> Floats:
        """Against the forger, the stranger and the fragment, on the first axis."""
        columns = design(evidence, self.usual)
        fragment = _SLIP_WEIGHT * (_MOST_SLIP - evidence[..., TERMS.index("slip")])
        forger, fragment = np.logaddexp([columns @ self.forger, fragment], _OFF_DAY)
        return np.array([forger, columns @ self.stranger, fragment])

    def score(self, evidence: Floats) -> Floats:
        scores: Floats = -np.logaddexp.reduce(-self.ratios(evidence), axis=0)
        return scores

    def shares(self, evidence: Floats) -> dict[str, float]:
        """What each term adds against the forger, beyond what it usually adds for the signer."""
        return dict(
            zip(COLUMNS, (design(evidence, self.usual) * self.forger).tolist(), strict=True)
        )

    def wary_of_simplicity(self) -> "Weights":
        """That weight is set, not fitted: a corpus has too few simple signatures to fit it on."""
        usual, forger, term = self.usual.copy(), self.forger.copy(), TERMS.index("simplicity")
        usual[term], forger[term] = 0, _SIMPLICITY_WEIGHT
        return replace(self, usual=usual, forger=forger)

    def as_data(self) -> dict[str, Any]:
        def named(names: Sequence[str], values: Floats) -> dict[str, float]:
            return {n: v for n, v in zip(names, values.tolist(), strict=True) if v}

        return {
            "references": self.references,
            "usual": named(TERMS, self.usual),
            "forger": named(COLUMNS, self.forger),
            "stranger": named(COLUMNS, self.stranger),
        }


def design(evidence: Floats, usual: Floats) -> Floats:
    """The ``COLUMNS`` that the weights multiply."""
    missing = np.isnan(evidence)
    ones = np.ones_like(evidence[..., :1])
    return np.concatenate(
        [np.where(missing, 0, evidence - usual), missing[..., _OPTIONAL], ones], -1
    )


def read_weights(parameters: Mapping[str, Any]) -> list[Weights]:
    """By rising number of references."""
    try:
        tiers = [
            Weights(
                int(tier["references"]),
                _vector(TERMS, tier["usual"]),
                _vector(COLUMNS, tier["forger"]),
                _vector(COLUMNS, tier["stranger"]),
            )
            for tier in parameters["weights"]
        ]
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError("the model's weights are missing or damaged") from error
    counts = [tier.references for tier in tiers]
    if counts[:1] != [1] or counts != sorted(set(counts)) or counts[-1] > _MOST_REFERENCES:
        raise InputError("the model's weights must be for 1 reference, then for more, up to 100")
    return tiers


def between(tiers: Sequence[Weights], references: int) -> Weights:
    """From those of the neighbouring numbers of references that were fitted."""
    counts = [tier.references for tier in tiers]
    shares = [np.interp(np.log(references), np.log(counts), one) for one in np.eye(len(tiers))]
    usual, forger, stranger = (
        np.dot(shares, [getattr(tier, part) for tier in tiers])
        for part in ("usual", "forger", "stranger")
    )
    return Weights(references, usual, forger, stranger)


def _vector(names: Sequence[str], named: Mapping[str, float]) -> Floats:
    values = np.array([float(named.get(name, 0)) for name in names])
    if named.keys() - set(names) or not (np.abs(values) < 1e6).all():
        raise ValueError("an unknown term, or a weight that is no ordinary number")
    return values
