from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Square

def survey(costs: NDArray[np.float64], small: NDArray[np.uint8]) -> tuple[float, float, bool]: ...

@final
class CostSearcher:
    def __init__(
        self,
        links: NDArray[np.uint8],
        costs: NDArray[np.float64],
        cols: int,
        leap: tuple[int, int],
        moves: tuple[Move, ...],
        least: float,
        typical: float,
        whole: bool,
    ) -> None: ...
    @property
    def expanded(self) -> int: ...
    def find(
        self, starts: Square | NDArray[np.int64], goals: Square | NDArray[np.int64]
    ) -> NDArray[np.int64] | int: ...
    def into_map(self, starts: Square | NDArray[np.int64]) -> NDArray[np.float64]: ...
