"""The twins of `knightfast.study`, which give the very same walk or search, square for square."""

import heapq
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import Integer
from .._core.geometry import Leaps
from .._core.squares import Square, SquareLike, SquaresLike
from .._core.stopping import check_time, time_limit
from ..board import BoardLike, as_board, geometry_of
from ..errors import NoTourError
from ..study.arguments import (
    HEURISTICS,
    TIES,
    OrderLike,
    as_orders,
    as_question,
    as_seed,
    as_starts,
    as_trace,
    as_weight,
    check_traced,
    listed,
    name_or_grid,
    shape_of,
)
from ..study.results import Search, Walk, kept_for_a_page
from .astar import lower_bound
from .moves import gaps, moves_of, neighbours
from .proofs import reason_against


def _draw(seed: int, number: int) -> int:
    """The random word with this number, from SplitMix64 (Steele, Lea and Flood 2014)."""
    word = (seed + (number + 1) * 0x9E3779B97F4A7C15) % 2**64
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31


def _walk(
    geometry: Leaps,
    start: Square,
    ties: str | NDArray[Any],
    order: list[list[int]],
    seed: int,
    backtrack: bool,
    traced: int = 0,
) -> tuple[dict[Square, int], int, list[tuple[int, int, int]]]:
    """The squares in order, each with its exits; the steps taken back; and the first few steps."""
    rows, cols = shape_of(geometry)
    visited: dict[Square, int] = {}

    steps: list[tuple[int, int, int]] = []

    def note(square: Square, way: int) -> None:
        if len(steps) < traced:
            steps.append((*square, way))
            check_traced(len(steps))

    def exits(square: Square) -> dict[Square, int]:
        return {x: k for x, k in neighbours(geometry, square, order).items() if x not in visited}

    def tie_break(square: Square, move: int) -> Any:
        if not isinstance(ties, str):
            return ties[square]
        if ties == "pohl":
            return sum(len(exits(other)) for other in exits(square))
        if ties == "roth":
            return -((2 * square[0] - rows + 1) ** 2 + (2 * square[1] - cols + 1) ** 2)
        return _draw(seed, 64 * len(visited) + move) >> 1 if ties == "random" else 0

    def step_on(square: Square) -> list[Square]:
        """It returns the squares to try next, best last."""
        onward = exits(square)
        visited[square] = len(onward)
        note(square, 1)
        if isinstance(ties, str) and ties == "plain":
            return list(reversed(onward))
        ranked = sorted((len(exits(x)), tie_break(x, k), k, x) for x, k in onward.items())
        needs_exit = backtrack and len(visited) < geometry.free - 1
        return [x for count, _, _, x in reversed(ranked) if count or not needs_exit]

    untried, steps_back = [step_on(start)], 0
    while 0 < len(visited) < geometry.free and (untried[-1] or backtrack):
        check_time()
        if untried[-1]:
            untried.append(step_on(untried[-1].pop()))
        else:
            untried.pop()
            note(visited.popitem()[0], -1)
            steps_back += 1
    return visited, steps_back, steps


def _result(
    board: BoardLike,
    start: SquareLike,
    ties: str | NDArray[Any],
    order: OrderLike | None,
    seed: "Integer | None",
    backtrack: bool,
    trace: "bool | Integer",
) -> Walk:
    geometry, traced = geometry_of(board), as_trace(trace)
    (moves,) = as_orders(geometry, None if order is None else [listed(order)], "order").tolist()
    first, word = geometry.free_square(start, "start"), _draw(as_seed(seed), 0)
    if backtrack and (reason := reason_against(as_question(geometry, first))):
        raise NoTourError(f"there is no tour: {reason}")
    visited, steps_back, steps = _walk(geometry, first, ties, moves, word, backtrack, traced or 0)
    if not visited:
        raise NoTourError("there is no tour: backtracking has tried every possibility")
    squares, exits = (np.array(list(x), np.int32) for x in (visited, visited.values()))
    kept = None if traced is None else np.array(steps, np.int32).reshape(-1, 3)
    return Walk(as_board(board), squares, exits, steps_back, kept, kept_for_a_page(geometry, ties))


def backtrack(
    board: BoardLike,
    start: SquareLike,
    *,
    order: OrderLike | None = None,
    trace: "bool | Integer" = False,
    timeout: float | None = 60.0,
) -> Walk:
    with time_limit(timeout):
        return _result(board, start, "plain", order, 0, True, trace)


def warnsdorff(
    board: BoardLike,
    start: SquareLike,
    *,
    ties: "str | ArrayLike" = "first",
    order: OrderLike | None = None,
    seed: "Integer | None" = None,
    backtrack: bool = False,
    trace: "bool | Integer" = False,
    timeout: float | None = 60.0,
) -> Walk:
    chosen = name_or_grid(geometry_of(board), ties, "ties", TIES)
    with time_limit(timeout):
        return _result(board, start, chosen, order, seed, backtrack, trace)


def warnsdorff_lengths(
    board: BoardLike,
    starts: SquaresLike,
    *,
    ties: "str | ArrayLike" = "first",
    orders: "Iterable[OrderLike] | ArrayLike | None" = None,
    seed: "Integer | None" = None,
) -> NDArray[np.int64]:
    geometry, word = geometry_of(board), as_seed(seed)
    chosen, every = (
        name_or_grid(geometry, ties, "ties", TIES),
        as_orders(geometry, orders, "orders"),
    )
    firsts = as_starts(geometry, starts).tolist()
    lengths = np.empty((len(every), len(firsts)), np.int64)
    for number, (i, j) in enumerate(np.ndindex(lengths.shape)):
        rule = chosen, every[i].tolist(), _draw(word, number)
        lengths[i, j] = len(_walk(geometry, (firsts[j][0], firsts[j][1]), *rule, False)[0])
    return lengths.reshape(-1) if orders is None else lengths


def astar(
    board: BoardLike,
    start: SquareLike,
    goal: SquareLike,
    *,
    heuristic: "str | ArrayLike" = "euclidean",
    weight: float = 1.0,
) -> Search:
    geometry, weight = geometry_of(board), as_weight(weight)
    source, target = geometry.free_square(start, "start"), geometry.free_square(goal, "goal")
    chosen = name_or_grid(geometry, heuristic, "heuristic", HEURISTICS)
    bound = lower_bound(geometry, str(chosen))
    aim = target, kept_for_a_page(geometry, chosen) if weight else "zero", weight

    def estimate(square: Square) -> float:
        if not isinstance(chosen, str):
            return float(chosen[square]) if weight else 0
        return 0 if chosen == "zero" else bound(*gaps(geometry, square, target))

    fewest, parent, explored = {source: 0}, dict[Square, Square](), []
    open_list, leaps = [(0.0, 0, source)], moves_of(geometry.piece)
    while open_list:
        _, minus_moves, square = heapq.heappop(open_list)
        if -minus_moves > fewest[square]:
            continue  # it has been reached in fewer moves since
        explored.append(square)
        if square == target:
            path = [square]
            while path[-1] != source:
                path.append(parent[path[-1]])
            squares = np.array(path[::-1], np.int64)
            return Search(as_board(board), np.array(explored, np.int64), squares, aim)
        moves = fewest[square] + 1
        for child in neighbours(geometry, square, leaps):
            if moves < fewest.get(child, math.inf):
                fewest[child], parent[child] = moves, square
                heapq.heappush(open_list, (moves + weight * estimate(child), -moves, child))
    return Search(as_board(board), np.array(explored, np.int64), None, aim)
