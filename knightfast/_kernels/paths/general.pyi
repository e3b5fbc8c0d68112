from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Layout
from ..._core.squares import Square
from ..._core.stopping import Watch

@final
class Search:
    def __init__(
        self,
        layout: Layout,
        mask: NDArray[np.bool_] | None,
        starts: Square | NDArray[np.int64],
        goals: Square | NDArray[np.int64] | None,
        watch: Watch,
    ) -> None: ...
    @property
    def expanded(self) -> int: ...
    def spread(self, most: int) -> NDArray[np.uint32]: ...
    def fill_map(self, distances: NDArray[np.int32]) -> None: ...
    def cheapest(
        self, costs: NDArray[np.float64], typical: float, totals: NDArray[np.float64] | None
    ) -> None: ...
    def path(self) -> NDArray[np.int64]: ...
