from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.squares import Square
from ..._core.stopping import Watch

@final
class Plan:
    def __init__(self, stretches: list[dict[str, int]], squares: NDArray[np.int32]) -> None: ...

@final
class Patchwork:
    def __init__(
        self,
        plan: Plan,
        counts: tuple[int, ...],
        row: int,
        col: int,
        period: int,
        row_cuts: tuple[int, ...],
        col_cuts: tuple[int, ...],
    ) -> None: ...
    def square(self, number: int) -> Square: ...
    def number(self, row: int, col: int) -> int: ...
    def squares(self, first: int, step: int, count: int) -> NDArray[np.int32]: ...
    def squares_at(self, numbers: NDArray[np.int64]) -> NDArray[np.int32]: ...
    def numbers_at(self, rows: NDArray[np.int64], cols: NDArray[np.int64]) -> NDArray[np.int64]: ...
    def sample(
        self, out: NDArray[np.int64], row: int, row_step: int, col: int, col_step: int
    ) -> None: ...
    def window32(self, out: NDArray[np.uint32], row: int, col: int, watch: Watch) -> None: ...
    def window64(self, out: NDArray[np.uint64], row: int, col: int, watch: Watch) -> None: ...
