"""The squares within some moves, at a cost that does not grow with the board."""

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.pieces import eight_moves
from .._core.stopping import unlimited
from .._kernels.paths import nearby
from ..errors import MAX_COORDINATE, BoardTooLargeError, check_storage
from . import general
from .ends import Ends, as_array


def within(geometry: Geometry, starts: Ends, moves: int) -> NDArray[np.int64]:
    def check_size(squares: int) -> None:
        check_storage(squares, "this list of squares", "allow fewer moves")

    if geometry.piece.general:
        return general.within(geometry, starts, moves, unlimited)
    sources, shape, piece = as_array(starts), geometry.shape, geometry.piece
    if shape is None:
        check_size(moves * moves)
        if int(abs(sources).max()) + moves * piece.b > MAX_COORDINATE:
            raise BoardTooLargeError("the squares have a coordinate over the limit of 2**60")
    elif geometry.mask is None and min(shape) >= 2 * (piece.a + piece.b):
        check_size(min(moves, shape[0] // piece.b) * min(moves, shape[1] // piece.b) // 4)
    if moves == 0:
        return sources.copy()
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    leaps = eight_moves(piece, shape)
    return nearby.within(sources, min(moves, 2**62), shape, mask, leaps, piece.lame, check_size)
