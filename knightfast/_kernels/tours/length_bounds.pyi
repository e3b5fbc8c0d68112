import numpy as np
from numpy.typing import NDArray

def regions(
    links: NDArray[np.uint8],
    dark: NDArray[np.uint8],
    used: memoryview,
    room: memoryview,
    steps: list[int],
    size: int,
) -> NDArray[np.int64]: ...
def components(
    free: NDArray[np.uint8],
    links: NDArray[np.uint8],
    steps: list[int],
    size: int,
    start: int,
    blocks: bool,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
def twins(links: NDArray[np.uint8], steps: list[int], start: int) -> list[int]: ...
