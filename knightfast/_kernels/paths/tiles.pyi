from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Square

@final
class TileSearcher:
    def __init__(
        self,
        tiles: NDArray[np.uint64],
        leap: tuple[int, int],
        moves: tuple[Move, ...],
        lame: bool,
    ) -> None: ...
    @property
    def expanded(self) -> int: ...
    def find(
        self, starts: Square | NDArray[np.int64], goals: Square | NDArray[np.int64]
    ) -> NDArray[np.int64] | int: ...
    def measure(
        self,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        moves: NDArray[np.int64],
    ) -> int: ...
    def fill_map(
        self,
        starts: Square | NDArray[np.int64],
        backward: bool,
        distances: NDArray[np.int32],
        cols: int,
    ) -> None: ...
