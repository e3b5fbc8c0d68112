import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Shape, Square

def count(
    start: Square,
    goal: Square,
    moves: int,
    shape: Shape | None,
    distances: NDArray[np.int32] | None,
    leaps: tuple[Move, ...],
    legs: NDArray[np.uint8] | None,
) -> int: ...
