from typing import final

import numpy as np
from numpy.typing import NDArray

HAS_AVX2: bool

def lay_out(
    costs: NDArray[np.uint8], links: NDArray[np.uint8], rows: int, cols: int
) -> NDArray[np.uint16]: ...

@final
class Cells:
    def __init__(self, tolls: NDArray[np.uint16]) -> None: ...
    def cost_map(
        self, starts: tuple[int, int] | NDArray[np.int64], cols: int
    ) -> NDArray[np.float64] | None: ...
