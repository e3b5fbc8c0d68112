from typing import Literal

import numpy as np
from numpy.typing import NDArray

def solve(
    moves: NDArray[np.int32], size: int, clues: list[tuple[int, int]], closed: bool, budget: int
) -> NDArray[np.int32] | Literal[False] | None: ...
