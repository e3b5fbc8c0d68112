"""A* as the textbook gives it."""

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import copied, squares_of
from .._core.pieces import span_of
from .._core.squares import SquareLike
from .._kernels.study import textbook
from ..board import BoardLike, as_board, geometry_of
from .arguments import HEURISTICS, as_weight, name_or_grid, shape_of
from .estimates import code_of
from .results import Search, kept_for_a_page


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
    chosen = "zero" if weight == 0 else chosen
    code = code_of(geometry, chosen)
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    layout = geometry.layout, mask, piece.lame, span_of(piece)
    explored, back = textbook.search(*layout, *ends, code, given, weight)
    path = squares_of(back[::-1], shape[1]) if len(back) else None
    aim = ends[1], kept_for_a_page(geometry, chosen), weight
    return Search(board, squares_of(explored, shape[1]), path, aim)
