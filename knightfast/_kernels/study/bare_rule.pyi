from typing import final

import numpy as np
from numpy.typing import NDArray

TIES: dict[str, int]

@final
class Walker:
    def __init__(
        self,
        free: NDArray[np.uint8],
        size: int,
        order: NDArray[np.int64],
        ties: int,
        values: NDArray[np.int64] | None,
        table: NDArray[np.int32] | None,
    ) -> None: ...
    @property
    def steps_back(self) -> int: ...
    def walk(
        self, start: int, seed: int, backtrack: bool, traced: int, stops: bool
    ) -> tuple[NDArray[np.int64], NDArray[np.uint8], NDArray[np.int64]]: ...
    def lengths(
        self,
        orders: NDArray[np.int64],
        starts: NDArray[np.int64],
        seed: int,
        first: int,
        found: NDArray[np.int64],
    ) -> None: ...
