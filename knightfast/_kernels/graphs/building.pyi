import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Layout

def edges(
    layout: Layout, mask: NDArray[np.bool_] | None, size: int
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]: ...
def pruned(
    size: int,
    moves: NDArray[np.int32],
    required: NDArray[np.int32],
    forbidden: NDArray[np.int32],
    ends: list[int],
) -> NDArray[np.int32]: ...
def arranged(
    size: int, moves: NDArray[np.int32]
) -> tuple[
    NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], int | None, tuple[int, int] | None
]: ...
def renamed(
    points: NDArray[np.int32], vertices: NDArray[np.int32], names: NDArray[np.int32]
) -> NDArray[np.int32]: ...
def distances(size: int, moves: NDArray[np.int32]) -> NDArray[np.int32]: ...
