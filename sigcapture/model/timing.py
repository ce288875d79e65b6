"""The one repair of sample times, which every Signature passes through.

Tablets report at a steady rate, but systems stamp the reports with a coarse clock, stamp them late
and in bursts, or reset the clock. Where a steady rate explains the stamps, its times replace them.
Other stamps, such as those of a mouse, are kept, and only made to rise.
"""

import numpy as np

from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.motion import roughness
from sigcapture.model.stamps import SAME, Clock, read_clock, spread, without_slips
from sigcapture.model.steady_rate import Runs

_FEWEST_STEPS = 6
_USUAL_PERIOD = 0.01
_ECHO_SLOTS = 0.1
_SAME_START = 0.03
# Seconds over which a rate is taken to hold: a tablet's, and that of anything less steady.
_LONG_REACH, _SHORT_REACH = 0.4, 0.04
# A steady rate wins if the motion is then at most this rough, against the stamps' own.
_OVER_SHARED_STAMPS, _OVER_WHOLE_PERIODS, _OVER_IRREGULAR_STAMPS = 1.25, 0.95, 0.75


def repair_times(stamps: Floats, x: Floats, y: Floats, stroke: Ints) -> Floats:
    """Strictly rising seconds from zero, for stamps in seconds that may repeat or step back."""
    if len(stamps) < 2:
        return np.zeros(len(stamps))
    # Absurd numbers overflow on the way; the last step deals with what comes of that.
    with np.errstate(all="ignore"):
        return _strictly_rising(_repaired(stamps - stamps[0], x, y, stroke))


def restarts_at_strokes(stamps: Floats, stroke: Ints) -> Ints:
    """The steps into each later stroke, if all strokes begin at the same stamp; otherwise none."""
    changes = np.flatnonzero(stroke[1:] != stroke[:-1])
    if (stamps[changes + 1] > stamps[changes]).all():
        return changes[:0]
    firsts = np.flatnonzero((np.diff(stroke, prepend=-1) != 0) & (stroke >= 0))
    steps = np.diff(stamps)
    is_so = len(firsts) > 1 and (steps[firsts[1:] - 1] <= 0).all() and (steps > 0).any()
    return firsts[1:] - 1 if is_so and np.ptp(stamps[firsts]) < _SAME_START else firsts[:0]


def _repaired(stamps: Floats, x: Floats, y: Floats, stroke: Ints) -> Floats:
    if not np.isfinite(stamps).all() or stamps.max() <= 0:
        return np.arange(len(stamps), dtype=np.float64) * _USUAL_PERIOD
    stamps = _without_restarts(stamps, stroke)
    changes = stroke[1:] != stroke[:-1]
    unsampled = changes & (stroke[1:] >= 0) & (stroke[:-1] >= 0)
    # Some systems announce a touch or a lift by repeating the last report.
    echo = changes & (x[1:] == x[:-1]) & (y[1:] == y[:-1]) & (stamps[1:] == stamps[:-1])
    slots = np.where(echo, _ECHO_SLOTS, 1.0)
    if (regular := without_slips(stamps, unsampled, slots)) is not None:
        return regular
    clock = read_clock(stamps, unsampled)
    kept = spread(clock.stamps)
    if np.count_nonzero(clock.joined) < _FEWEST_STEPS:
        return kept
    runs = Runs(clock.stamps, clock.joined)
    if clock.coarse:
        rivals, margin = _steady_times(runs, clock, slots, x, y), _OVER_SHARED_STAMPS
    elif (counted := _whole_periods(runs, clock, slots)) is None:
        rivals, margin = _steady_times(runs, clock, slots, x, y), _OVER_IRREGULAR_STAMPS
    else:
        # A tablet a little slower than a coarse clock skips ticks, which looks like lost reports.
        kept, lossless = counted, runs.fit(slots, _LONG_REACH)
        rivals = [lossless.t] if lossless.is_close(clock.tick) else []
        margin = _OVER_WHOLE_PERIODS
    if not rivals:
        return kept
    rough, *rivals_rough = (roughness(x, y, t, clock.joined) for t in (kept, *rivals))
    wins = min(rivals_rough) < margin * rough or (clock.coarse and rough == 0)
    return rivals[int(np.argmin(rivals_rough))] if wins else kept


def _without_restarts(stamps: Floats, stroke: Ints) -> Floats:
    """Where time starts again at each stroke, each lift is given one step."""
    restarts = restarts_at_strokes(stamps, stroke)
    if not len(restarts):
        return stamps
    steps = np.diff(stamps)
    steps[restarts] = np.delete(steps, restarts).mean()
    return np.append(0.0, np.cumsum(steps))


def _whole_periods(runs: Runs, clock: Clock, slots: Floats) -> Floats | None:
    """The times, if each step is a whole number of periods but for rounding; otherwise None."""
    counted = np.maximum(np.rint(np.diff(clock.stamps) / clock.period), 1)
    fit = runs.fit(slots * counted, _LONG_REACH)
    if (worst := fit.misses.max()) <= SAME:
        return spread(clock.stamps)
    return fit.t if worst <= 0.7 * clock.tick else None


def _steady_times(runs: Runs, clock: Clock, slots: Floats, x: Floats, y: Floats) -> list[Floats]:
    """The readings of the stamps as a steady rate that stay close to them."""
    fits = [runs.fit(slots, _LONG_REACH)]
    if ((with_losses := runs.with_losses(slots, clock.tick, x, y)) != slots).any():
        fits.append(runs.fit(with_losses, _LONG_REACH))
    if clock.coarse and not any(fit.is_close(clock.tick) for fit in fits):
        fits = [runs.fit(slots, _SHORT_REACH)]
    return [fit.t for fit in fits if fit.is_close(clock.tick)]


def _strictly_rising(t: Floats) -> Floats:
    if np.isfinite(t[-1]) and (t[1:] > t[:-1]).all():
        return t
    ramp = np.arange(len(t)) * max(SAME, 8 * float(np.spacing(np.abs(t).max())))
    rising: Floats = np.maximum.accumulate(t - ramp) + ramp
    return (
        rising if np.isfinite(rising).all() else np.arange(len(t), dtype=np.float64) * _USUAL_PERIOD
    )
