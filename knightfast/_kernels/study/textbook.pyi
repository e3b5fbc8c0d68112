import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Layout
from ..._core.squares import Square
from ..._core.stopping import Watch

HEURISTICS: dict[str, int]

def search(
    layout: Layout,
    blocked: NDArray[np.uint8] | None,
    lame: bool,
    span: tuple[int, int, int],
    start: Square,
    goal: Square,
    heuristic: int,
    given: NDArray[np.float64] | None,
    weight: float,
    watch: Watch,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
