from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Shape

def within(
    starts: NDArray[np.int64],
    most: int,
    shape: Shape | None,
    blocked: NDArray[np.uint8] | None,
    moves: tuple[Move, ...],
    lame: bool,
    check_size: Callable[[int], None],
) -> NDArray[np.int64]: ...
