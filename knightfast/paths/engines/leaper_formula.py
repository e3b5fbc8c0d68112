"""Any leaper's path on an empty board, wherever the edges cannot lengthen it."""

from typing import Any

import numpy as np

from ..._core.geometry import Flat
from .. import leapers
from ..query import NO_PATH, Answer, Query, check_path
from ..regions import approaches, is_stored

_NEAR = 48  # rows and columns, within which a search is quicker than a short leap's formula
_SHORT_LEAP = 8


def is_worth_trying(flat: Flat, dr: Any, dc: Any) -> Any:
    """Whether it is, on an empty board, across a gap or across each of many."""
    if not is_stored(flat) or flat.leap[1] > _SHORT_LEAP:
        return True
    return (abs(dr) > _NEAR) | (abs(dc) > _NEAR)


def find(query: Query[Flat]) -> Answer | None:
    """None if the edges may lengthen the path."""
    flat, (start, goal) = query.geometry, query.pair
    if start == goal:
        return Answer(np.array([start], np.int64))
    if not is_worth_trying(flat, goal[0] - start[0], goal[1] - start[1]):
        return None
    if not flat.moves:
        return Answer(NO_PATH)
    if (inland := approaches(flat, start, goal)) is None:
        return None
    moves = leapers.edgeless_distance(flat.leap, start, goal)
    if moves == NO_PATH or not query.wants_squares:
        return Answer(moves)
    check_path(flat, moves)
    head, tail = inland
    squares = np.empty((moves + 1, 2), np.int64)
    squares[: len(head)], squares[-len(tail) :] = head, tail[::-1]
    leapers.edgeless_path(flat.leap, head[-1], tail[-1], squares[len(head) - 1 :])
    return Answer(squares)
