"""A* as the textbook gives it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arrays import copied, parts
from .._core.pieces import moves_on
from .._core.squares import SquareLike
from .._kernels.study import textbook
from ..board import BoardLike, as_board, geometry_of
from .arguments import HEURISTICS, as_weight, name_or_grid, shape_of
from .results import Search


def _squares(indices: NDArray[np.int64], cols: int) -> NDArray[np.int64]:
    squares = np.empty((len(indices), 2), np.int64)
    for part in parts(indices.shape):
        squares[part].T[:] = np.divmod(indices[part], cols)
    return squares


def astar(
    board: BoardLike,
    start: SquareLike,
    goal: SquareLike,
    *,
    heuristic: "str | ArrayLike" = "euclidean",
    weight: float = 1.0,
) -> Search:
    """Expand the open square with the least `moves + weight * estimate`, until that is the goal.

    `heuristic` is "euclidean", "auto", "zero", or an array of estimates. Ties go to the most moves,
    and then to the least `(row, col)`. With a weight over 1, the path may not be a shortest one.

    >>> search = astar(8, "a1", "h8")
    >>> search.moves, len(search.explored)
    (6, 37)
    """
    board, geometry = as_board(board), geometry_of(board)
    shape, piece = shape_of(geometry), geometry.piece
    ends = geometry.free_square(start, "start"), geometry.free_square(goal, "goal")
    chosen, weight = name_or_grid(geometry, heuristic, "heuristic", HEURISTICS), as_weight(weight)
    given = None if isinstance(chosen, str) else copied(chosen, np.float64)
    name = "zero" if weight == 0 else chosen if isinstance(chosen, str) else "given"
    moves = np.array(moves_on(piece, shape), np.int64).reshape(-1, 2)
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    layout = shape, mask, moves, piece.lame, (piece.a, piece.b) if len(moves) else (1, 1)
    explored, back = textbook.search(*layout, *ends, textbook.HEURISTICS[name], given, weight)
    path = _squares(back[::-1], shape[1]) if len(back) else None
    return Search(board, _squares(explored, shape[1]), path)
