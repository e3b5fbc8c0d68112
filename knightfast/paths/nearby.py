"""The squares within some moves, at a cost that does not grow with the board."""

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Flat, Leaps
from .._kernels.paths import nearby
from ..errors import MAX_COORDINATE, BoardTooLargeError, check_storage
from .ends import Ends, as_array
from .engines import bfs


def within(geometry: Leaps, starts: Ends, moves: int) -> NDArray[np.int64]:
    def check_size(squares: int) -> None:
        check_storage(squares, "this list of squares", "allow fewer moves")

    if not isinstance(geometry, Flat):
        return bfs.within(geometry, starts, moves)
    sources, shape, (a, b) = as_array(starts), geometry.shape, geometry.leap
    if shape is None:
        check_size(moves * moves)
        if int(abs(sources).max()) + moves * b > MAX_COORDINATE:
            raise BoardTooLargeError("the squares have a coordinate over the limit of 2**60")
    elif geometry.mask is None and min(shape) >= 2 * (a + b):
        check_size(min(moves, shape[0] // b) * min(moves, shape[1] // b) // 4)
    if moves == 0:
        return sources.copy()
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    leaps, lame = geometry.eight_moves, geometry.piece.lame
    return nearby.within(sources, min(moves, 2**62), shape, mask, leaps, lame, check_size)
