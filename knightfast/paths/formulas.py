"""The engines that need no search: the knight's formula, and the other leapers'."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.pieces import moves_on
from .._core.squares import Square
from .._kernels.paths import formula
from . import leapers
from .query import NO_PATH, Found, Query, check_path
from .regions import approaches, is_stored

_NEAR = 48  # rows and columns, within which a search is quicker than a short leap's formula
_SHORT_LEAP = 8


def knight_formula_holds(geometry: Geometry) -> bool:
    return geometry.mask is None and geometry.piece.a == 1 and geometry.piece.b == 2


def suits_the_formula(geometry: Geometry, dr: Any, dc: Any) -> Any:
    """Whether a leaper's formula is worth trying across a gap, or across each of many."""
    if geometry.mask is not None or not is_stored(geometry) or geometry.piece.b > _SHORT_LEAP:
        return geometry.mask is None
    return (abs(dr) > _NEAR) | (abs(dc) > _NEAR)


def _pair(query: Query) -> tuple[Square, Square]:
    assert isinstance(query.starts, tuple) and isinstance(query.goals, tuple)
    return query.starts, query.goals


def by_knight(query: Query) -> Found:
    start, goal = _pair(query)
    rows, cols = query.geometry.shape or (0, 0)
    moves = formula.distance(rows, cols, *start, *goal)
    if moves == NO_PATH or not query.wants_squares:
        return moves
    check_path(query.geometry, moves)
    return formula.path(rows, cols, *start, *goal)


def knight_map(query: Query) -> NDArray[np.int32]:
    assert query.geometry.shape is not None
    return formula.distance_map(*query.geometry.shape, *_pair(query)[0])


def by_lattice(query: Query) -> int | None:
    """A piece such as the camel keeps to some of the squares, on any board."""
    (row, col), goal = _pair(query)
    return None if leapers.in_reach(query.geometry.piece, goal[0] - row, goal[1] - col) else NO_PATH


def by_leaper(query: Query) -> Found | None:
    """None if the edges may lengthen the path."""
    geometry, (start, goal) = query.geometry, _pair(query)
    if start == goal:
        return np.array([start], np.int64)
    if not suits_the_formula(geometry, goal[0] - start[0], goal[1] - start[1]):
        return None
    if not moves_on(geometry.piece, geometry.shape):
        return NO_PATH
    if (inland := approaches(geometry, start, goal)) is None:
        return None
    moves = leapers.edgeless_distance(geometry.piece, start, goal)
    if moves == NO_PATH or not query.wants_squares:
        return moves
    check_path(geometry, moves)
    head, tail = inland
    squares = np.empty((moves + 1, 2), np.int64)
    squares[: len(head)], squares[-len(tail) :] = head, tail[::-1]
    leapers.edgeless_path(geometry.piece, head[-1], tail[-1], squares[len(head) - 1 :])
    return squares
