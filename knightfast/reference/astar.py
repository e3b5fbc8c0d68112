"""A* search (Hart, Nilsson and Raphael 1968)."""

import heapq
import math
from collections.abc import Callable

import numpy as np

from .._core.arguments import check_choice
from .._core.geometry import Flat, Leaps
from .._core.squares import Square, SquareLike, off_board
from ..board import BoardLike, as_board, geometry_of
from ..paths import HEURISTICS
from ..paths.ends import no_path
from ..paths.query import check_path, past_the_limit
from ..paths.result import ShortestPath
from .moves import can_cross, gaps, leg, moves_of, wrapped


def knight_distance(x: int, y: int) -> int:
    """The knight's exact distance across x rows and y columns of a board with no edges."""
    if x + y == 1:
        return 3
    if x == y == 2:
        return 4
    moves = max((x + 1) // 2, (y + 1) // 2, (x + y + 2) // 3)
    return moves + (moves + x + y) % 2  # every move changes colour


def lower_bound(geometry: Leaps, heuristic: str) -> Callable[[int, int], float]:
    """A function from a gap of rows and columns to a number of moves that it needs at least."""
    piece = geometry.piece
    b = max(b for _, b in piece.leaps)  # (a, b) is a leap that outreaches every move
    a, longest = max(map(sum, piece.leaps)) - b, max(x * x + y * y for x, y in piece.leaps)
    if heuristic == "euclidean":
        return lambda x, y: math.sqrt((x * x + y * y) / longest)
    if not isinstance(geometry, Flat):
        return lambda x, y: max(-(-max(x, y) // b), -(-(x + y) // (a + b)))
    if (a, b) == (1, 2):
        return knight_distance

    def by_reach_and_colour(x: int, y: int) -> int:
        moves = max(-(-max(x, y) // b), -(-(x + y) // (a + b)))
        return moves + (moves + x + y) * (a + b) % 2

    return by_reach_and_colour


def shortest_path(
    board: BoardLike, start: SquareLike, goal: SquareLike, *, heuristic: str = "auto"
) -> ShortestPath:
    """A shortest path, as `knightfast.shortest_path` gives one.

    >>> shortest_path(8, "a1", "h8").moves
    6
    """
    geometry = geometry_of(board)
    source, target = geometry.free_square(start, "start"), geometry.free_square(goal, "goal")
    check_choice(heuristic, "heuristic", HEURISTICS)
    piece, mask = geometry.piece, geometry.mask
    goal_row, goal_col = target
    if isinstance(geometry, Flat) and not can_cross(
        geometry, goal_row - source[0], goal_col - source[1]
    ):
        raise no_path(geometry, source, target)  # with no edges, the search would never end
    bound = lower_bound(geometry, heuristic)
    if mask is None:
        check_path(geometry, int(bound(*gaps(geometry, source, target))))
    moves, wraps = moves_of(piece), geometry.wrap is not None
    blocked = None if mask is None else [row.tolist() for row in mask]
    low = 0 if geometry.shape else -math.inf
    rows, cols = geometry.shape or (math.inf, math.inf)

    cost = {source: 0}
    parent: dict[Square, Square] = {}
    open_list = [(0.0, 0, source)]  # among equal estimates, the square farthest along is first
    expanded = 0
    while open_list:
        _, minus_cost, square = heapq.heappop(open_list)
        if square == target:
            path = [square]
            while path[-1] != source:
                path.append(parent[path[-1]])
            squares = np.array(path[::-1], np.int64)
            if geometry.shape is None and off_board(None, squares):
                raise past_the_limit()
            return ShortestPath(as_board(board), squares, expanded, engine="reference")
        if -minus_cost > cost[square]:
            continue  # a better path has been found since
        expanded += 1
        new_cost = cost[square] + 1
        for dr, dc in moves:
            child = row, col = square[0] + dr, square[1] + dc
            if wraps:
                child = row, col = wrapped(geometry, row, col)
            if not (low <= row < rows and low <= col < cols) or (blocked and blocked[row][col]):
                continue
            if piece.lame and mask is not None and mask[leg(square, dr, dc)]:
                continue
            if new_cost < cost.get(child, math.inf):
                cost[child] = new_cost
                parent[child] = square
                x, y = abs(row - goal_row), abs(col - goal_col)
                estimate = new_cost + (
                    bound(*gaps(geometry, child, target)) if wraps else bound(x, y)
                )
                heapq.heappush(open_list, (estimate, -new_cost, child))
    raise no_path(geometry, source, target)
