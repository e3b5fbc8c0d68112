import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import Watch

def links(
    free: NDArray[np.uint8], steps: list[int], margin: int, watch: Watch
) -> NDArray[np.uint8]: ...
def unreached(
    links: NDArray[np.uint8], steps: list[int], start: int, size: int, watch: Watch
) -> int: ...
def graph(
    free: NDArray[np.uint8],
    dark: NDArray[np.uint8],
    links: NDArray[np.uint8],
    steps: list[int],
    size: int,
    watch: Watch,
) -> tuple[NDArray[np.int64], int, NDArray[np.int32]]: ...
