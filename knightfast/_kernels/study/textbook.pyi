import numpy as np
from numpy.typing import NDArray

from ..._core.squares import Shape, Square

HEURISTICS: dict[str, int]

def search(
    shape: Shape,
    blocked: NDArray[np.uint8] | None,
    moves: NDArray[np.int64],
    lame: bool,
    leap: tuple[int, int],
    start: Square,
    goal: Square,
    heuristic: int,
    given: NDArray[np.float64] | None,
    weight: float,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
