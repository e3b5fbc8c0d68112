from collections.abc import Sequence
from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Shape, Square

def bound(strategy: int, x: int, y: int, a: int, b: int) -> int: ...
def bitboard(
    shape: Shape,
    mask: NDArray[np.bool_] | None,
    above: int,
    left: int,
    size: tuple[int, int],
) -> NDArray[np.uint8]: ...

@final
class Searcher:
    def __init__(
        self,
        free: NDArray[np.uint8],
        stride: int,
        origin: int,
        shape: Shape,
        leap: tuple[int, int],
        moves: tuple[Move, ...],
        lame: bool,
        stages: Sequence[tuple[bool, int, int]],
    ) -> None: ...
    @property
    def expanded(self) -> int: ...
    def find(
        self,
        starts: Square | NDArray[np.int64],
        goals: Square | NDArray[np.int64],
        strategy: int,
    ) -> NDArray[np.int64] | int: ...
    def explore(
        self,
        starts: Square | NDArray[np.int64],
        goals: Square | NDArray[np.int64],
        strategy: int,
    ) -> tuple[NDArray[np.int64] | int, NDArray[np.int64]]: ...
    def measure(
        self,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        moves: NDArray[np.int64],
    ) -> int: ...
