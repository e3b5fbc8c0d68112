import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Watch

def list_squares(grid: NDArray[np.int32], squares: NDArray[np.int32]) -> int: ...
def number_squares(
    squares: NDArray[np.int32], grid: NDArray[np.int32], vacant: int, watch: Watch
) -> int: ...
def illegal_move(squares: NDArray[np.int32], a: int, b: int) -> int: ...
