from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Watch

def by_midpoint(
    moves: NDArray[np.int32], squares: NDArray[np.int32], axis: int, watch: Watch
) -> NDArray[np.int32]: ...

@final
class Order:
    def __init__(
        self, moves: NDArray[np.int32], vertices: int, image: NDArray[np.int32] | None, watch: Watch
    ) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def area(self) -> int: ...
    def estimate(self) -> tuple[float, float]: ...
    def anneal(self, tries: int, seed: int) -> None: ...
    def steps(
        self, required: NDArray[np.int32], extra: NDArray[np.int32]
    ) -> tuple[NDArray[np.int32], NDArray[np.uint64], NDArray[np.int8], list[int], bool] | None: ...
