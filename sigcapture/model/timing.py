"""The one repair of sample times, which every Signature passes through."""

import numpy as np

from sigcapture.model.arrays import Floats, Ints


def repair_times(stamps: Floats, x: Floats, y: Floats, stroke: Ints) -> Floats:
    """Strictly rising seconds from zero, for stamps in seconds that may repeat or step back."""
    if len(stamps) < 2:
        return np.zeros(len(stamps))
    rising = np.maximum.accumulate(stamps - stamps[0])
    firsts = np.flatnonzero(np.diff(rising, prepend=-1.0) > 0)
    step = rising[-1] / (len(rising) - 1)
    ends = np.append(rising[firsts], rising[-1] + step * (len(rising) - firsts[-1]))
    return np.interp(np.arange(len(rising)), np.append(firsts, len(rising)), ends)
