import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Watch

def unreached(
    links: NDArray[np.uint8], steps: list[int], start: int, size: int, watch: Watch
) -> int: ...
def edge_list(
    free: NDArray[np.uint8],
    dark: NDArray[np.uint8],
    links: NDArray[np.uint8],
    steps: list[int],
    origin: int,
    stride: int,
    size: int,
    watch: Watch,
) -> tuple[NDArray[np.int32], NDArray[np.int32], int, NDArray[np.int32]]: ...
