"""The knight's distance on an empty board, which needs no search."""

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Flat
from ..._kernels.paths import formula
from ..query import NO_PATH, Answer, MapQuery, Query, check_path


def holds(flat: Flat) -> bool:
    """It does for the horse too, since nothing can be in its way."""
    return flat.mask is None and flat.piece.leaps == ((1, 2),)


def find(query: Query[Flat]) -> Answer:
    start, goal = query.pair
    rows, cols = query.geometry.shape or (0, 0)
    moves = formula.distance(rows, cols, *start, *goal)
    if moves == NO_PATH or not query.wants_squares:
        return Answer(moves)
    check_path(query.geometry, moves)
    return Answer(formula.path(rows, cols, *start, *goal))


def fill_map(query: MapQuery[Flat]) -> NDArray[np.int32]:
    assert query.geometry.shape is not None and isinstance(query.starts, tuple)
    return formula.distance_map(*query.geometry.shape, *query.starts)
