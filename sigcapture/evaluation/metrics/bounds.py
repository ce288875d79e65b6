"""What a number of signatures can and cannot show about an error rate."""

from scipy.special import betaincinv

from sigcapture.evaluation.metrics.intervals import Interval

FEW_SIGNATURES = 100
"""With fewer, one error is more than 1%."""

_TAIL = 0.025


def can_measure(rate: float, signatures: int) -> bool:
    """Whether one error among so many signatures is within the rate."""
    return rate * signatures >= 1


def exact_interval(rate: float, signatures: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval, which holds with few errors and with none."""
    errors, others = rate * signatures, (1 - rate) * signatures
    low = float(betaincinv(errors, others + 1, _TAIL)) if errors else 0.0
    high = float(betaincinv(errors + 1, others, 1 - _TAIL)) if others else 1.0
    return low, high


def widest(*intervals: Interval) -> tuple[float, float]:
    """The least interval that holds them all."""
    lows, highs = zip(*filter(None, intervals), strict=True)
    return min(lows), max(highs)
