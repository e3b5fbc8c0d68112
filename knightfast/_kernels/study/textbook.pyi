import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Layout
from ..._core.squares import Square

HEURISTICS: dict[str, int]

def estimates(
    layout: Layout, span: tuple[int, int, int], goal: Square, heuristic: int
) -> NDArray[np.float64]: ...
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
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
