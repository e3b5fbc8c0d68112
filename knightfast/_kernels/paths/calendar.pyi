from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Layout
from ..._core.squares import Square

def survey(costs: NDArray[np.float64], small: NDArray[np.uint8]) -> tuple[float, float, bool]: ...

@final
class CostSearcher:
    def __init__(
        self,
        layout: Layout,
        lame: bool,
        is_flat: bool,
        span: tuple[int, int],
        costs: NDArray[np.float64],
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
