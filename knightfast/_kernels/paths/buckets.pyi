from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Square

MOST_COST: int

@final
class BucketSearcher:
    def __init__(
        self,
        links: NDArray[np.uint8],
        costs: NDArray[np.uint8],
        cols: int,
        leap: tuple[int, int],
        moves: tuple[Move, ...],
        least: int,
    ) -> None: ...
    @property
    def expanded(self) -> int: ...
    def find(
        self, starts: Square | NDArray[np.int64], goals: Square | NDArray[np.int64]
    ) -> NDArray[np.int64] | int: ...
    def into_map(self, starts: Square | NDArray[np.int64]) -> NDArray[np.float64] | None: ...
