"""A piece such as the camel keeps to some of the squares, on any flat board."""

from ..._core.geometry import Flat
from .. import leapers
from ..query import NO_PATH, Answer, Query


def matters(flat: Flat) -> bool:
    a, b = flat.piece.leaps[0]
    return b != a + 1


def refute(query: Query[Flat]) -> Answer | None:
    """No path, if the goal is not one of those squares."""
    (row, col), goal = query.pair
    if leapers.in_reach(query.geometry.leap, goal[0] - row, goal[1] - col):
        return None
    return Answer(NO_PATH)
