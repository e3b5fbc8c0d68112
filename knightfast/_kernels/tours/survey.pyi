import numpy as np
from numpy.typing import NDArray

def cramped(
    free_array: NDArray[np.uint8], links_array: NDArray[np.uint8]
) -> list[tuple[int, int]]: ...
def apart(
    links_array: NDArray[np.uint8], steps: list[int], size: int
) -> tuple[int, int] | None: ...
