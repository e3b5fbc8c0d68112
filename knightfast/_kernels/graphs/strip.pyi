import numpy as np
from numpy.typing import NDArray

MOST_SLOTS: int

def successors(
    states: NDArray[np.uint64], word: int
) -> tuple[NDArray[np.uint64], NDArray[np.int32]]: ...
def follow(
    moves: NDArray[np.int32], made: bytearray, hub: int, start: int
) -> NDArray[np.int64]: ...
