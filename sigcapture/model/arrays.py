"""Names for the array types used throughout."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Floats32: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]
Points: TypeAlias = NDArray[np.complex128]
Bools: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.void]
