"""Shortest paths: the public functions, which check their arguments and hand on."""

from collections.abc import Iterator
from contextlib import suppress
from logging import DEBUG
from math import prod

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import Integer, check_choice, check_flag, is_integer, show
from .._core.geometry import Flat
from .._core.squares import SquareLike, SquaresLike, as_pairs, check_not_transposed
from .._core.stopping import is_logging, log, thread_count
from .._kernels.paths.formula import at_once
from ..board import BoardLike, as_board, geometry_of
from ..errors import MAX_PATH_MOVES, check_storage
from . import batches, engines, listing, nearby, solve, table
from .costs import CostQuery
from .ends import as_ends, no_path
from .engines import formula
from .query import QUICKEST, Query, Strategy
from .result import ShortestPath
from .terrain import TerrainLike, parts_of

METHODS = ("auto", "astar", "bfs")
HEURISTICS = ("auto", "euclidean")
_AUTO = "auto"


def distance(board: BoardLike, start: SquaresLike, goal: SquaresLike) -> int:
    """The fewest moves from `start` to `goal`. Raises `NoPathError` if there is no path.

    Either may be a collection of squares, which means the nearest. For the knight on an empty
    board of any size, it takes constant time.

    >>> distance(8, "a1", "b2"), distance(None, (0, 0), (-1, -1))
    (4, 2)
    """
    moves: int | None = at_once(board, start, goal, 0)
    if moves is not None:
        if is_logging(DEBUG):
            log.debug("engine formula: answered")
        return moves
    geometry = geometry_of(board)
    ends = as_ends(geometry, start, "start"), as_ends(geometry, goal, "goal")
    moves = solve.distance(geometry, *ends)
    if moves < 0:
        raise no_path(geometry, *ends)
    return moves


def shortest_path(
    board: BoardLike,
    start: SquaresLike,
    goal: SquaresLike,
    *,
    method: str = "auto",
    heuristic: str = "auto",
    trace: bool = False,
) -> ShortestPath:
    """One shortest path from `start` to `goal`. Raises `NoPathError` if there is none.

    `method` is "auto", "astar" or "bfs". `heuristic` is "auto", the tightest bound known for
    the piece, or "euclidean". A query costs what it explores, not the board's area. With
    `trace=True` and any method or heuristic but "auto", `.explored` lists the squares expanded.

    >>> shortest_path(8, "b1", "c3").names()
    ['b1', 'c3']
    """
    is_default = method is heuristic is _AUTO and trace is False
    squares = at_once(board, start, goal, MAX_PATH_MOVES) if is_default else None
    if squares is not None:
        if is_logging(DEBUG):
            log.debug("engine formula: answered")
        return ShortestPath(as_board(board), squares, 0, None, None, "formula")
    geometry = geometry_of(board)
    starts, goals = as_ends(geometry, start, "start"), as_ends(geometry, goal, "goal")
    strategy = QUICKEST if is_default else _strategy(method, heuristic, trace)
    traces = bool(trace) and strategy is not QUICKEST
    answer, engine = solve.solve(Query(geometry, starts, goals, strategy, True, traces))
    if isinstance(answer.found, int):
        raise no_path(geometry, starts, goals)
    return ShortestPath(
        as_board(board), answer.found, answer.expanded, None, answer.explored, engine
    )


def _strategy(method: str, heuristic: str, trace: bool) -> Strategy:
    check_choice(method, "method", METHODS)
    check_choice(heuristic, "heuristic", HEURISTICS)
    check_flag(trace, "trace")
    if method == "bfs":
        return Strategy.BREADTH_FIRST
    if heuristic == "euclidean":
        return Strategy.EUCLIDEAN
    return Strategy.TIGHTEST if method == "astar" else Strategy.QUICKEST


def cheapest_path(terrain: TerrainLike, start: SquaresLike, goal: SquaresLike) -> ShortestPath:
    """A path of least cost. The start costs nothing.

    Where costs add up without rounding, as whole numbers do, it has the fewest moves of any such.
    `terrain` is a `Terrain`, which is worth keeping for the next query, or an array of costs.

    >>> path = cheapest_path([[1, 1, 1], [1, 1, 9], [1, 1, 1]], "a3", "c1")
    >>> path.names(), path.cost
    (['a3', 'b1', 'c3', 'a2', 'c1'], 4.0)
    """
    board, costs = parts_of(terrain)
    geometry = geometry_of(board)
    ends = as_ends(geometry, start, "start"), as_ends(geometry, goal, "goal")
    answer, engine = table.answer(engines.CHEAPEST_PATHS, CostQuery(geometry, costs, *ends))
    if isinstance(answer.found, int):
        raise no_path(geometry, *ends)
    return ShortestPath(
        board, answer.found, answer.expanded, costs.of_path(answer.found), None, engine
    )


def cost_map(terrain: TerrainLike, start: SquaresLike) -> NDArray[np.float64]:
    """The least cost from `start` to every square, with `inf` where blocked or out of reach.

    >>> cost_map([[1, 1, 1], [1, 1, 9]], "a2").tolist()
    [[0.0, inf, inf], [inf, inf, 9.0]]
    """
    board, costs = parts_of(terrain)
    geometry = geometry_of(board)
    starts = as_ends(geometry, start, "start")
    found, _ = table.answer(engines.COST_MAPS, CostQuery(geometry, costs, starts, starts))
    return found.reshape(costs.grid.shape)


def squares_within(board: BoardLike, start: SquaresLike, moves: Integer) -> NDArray[np.int64]:
    """The squares at most so many moves from `start`, nearest first, as an `(n, 2)` array.

    It takes time in proportion to their number, whatever the board's size.

    >>> squares_within(8, "a1", 1).tolist()
    [[7, 0], [5, 1], [6, 2]]
    """
    geometry = geometry_of(board)
    starts = as_ends(geometry, start, "start")
    if not is_integer(moves):
        raise TypeError(f"moves must be an integer, not {show(moves)}")
    if moves < 0:
        raise ValueError(f"moves must be 0 or more, not {show(moves)}")
    return nearby.within(geometry, starts, int(moves))


def _check_batch(starts: NDArray[np.integer], goals: NDArray[np.integer]) -> None:
    try:
        shape = np.broadcast_shapes(starts.shape, goals.shape)[:-1]
    except ValueError:
        raise ValueError(
            f"starts of shape {starts.shape} and goals of shape {goals.shape} do not broadcast"
        ) from None
    check_storage(prod(shape), "this batch", "split it into smaller ones")


def distances(
    board: BoardLike, starts: SquaresLike, goals: SquaresLike, *, workers: int = 1
) -> NDArray[np.int64]:
    """The distance of many pairs, with -1 where there is no path.

    `starts` and `goals` are `(..., 2)` integer arrays or lists of names, and broadcast.
    `workers` is the number of threads; -1 is one for each core.

    >>> distances(8, "a1", ["b2", "h8"]).tolist()
    [4, 6]
    """
    geometry = geometry_of(board)
    threads = thread_count(workers)
    check_not_transposed(starts, "starts")
    check_not_transposed(goals, "goals")
    sources = as_pairs(geometry.shape, starts, "starts")
    targets = as_pairs(geometry.shape, goals, "goals")
    _check_batch(sources, targets)

    def measured(sources: NDArray[np.int64], targets: NDArray[np.int64]) -> NDArray[np.int64]:
        firsts, lasts = np.broadcast_arrays(sources, targets)
        return table.answer(batches.BATCHES, batches.Batch(geometry, firsts, lasts, threads))[0]

    has_formula = isinstance(geometry, Flat) and formula.holds(geometry)
    if has_formula and geometry.shape and sources.dtype == targets.dtype == np.int64:
        with suppress(IndexError):  # the kernel met a bad square, and the checks below will name it
            return measured(sources, targets)
    sources = geometry.as_free_squares(sources, "starts")
    return measured(sources, geometry.as_free_squares(targets, "goals"))


def distance_map(board: BoardLike, start: SquaresLike) -> NDArray[np.int32]:
    """The distance from `start` to every square, with -1 where blocked or out of reach.

    It takes time in proportion to the board's area, from one start or from the nearest of many.

    >>> distance_map(3, "a1").tolist()
    [[2, 1, 4], [3, -1, 1], [0, 3, 2]]
    """
    geometry = geometry_of(board)
    if geometry.shape is None:
        raise ValueError(
            "board must have edges for a distance map; use distances() for Board(None)"
        )
    starts = as_ends(geometry, start, "start")
    area = geometry.shape[0] * geometry.shape[1]
    check_storage(area, "a distance map", "use distances() for the squares that you need")
    return solve.distance_map(geometry, starts)


def all_shortest_paths(
    board: BoardLike, start: SquareLike, goal: SquareLike
) -> Iterator[ShortestPath]:
    """Every shortest path, once, lazily. It is empty where there is no path.

    >>> sorted(path.names() for path in all_shortest_paths(8, "e2", "e4"))
    [['e2', 'c3', 'e4'], ['e2', 'g3', 'e4']]
    """
    geometry = geometry_of(board)
    ends = geometry.free_square(start, "start"), geometry.free_square(goal, "goal")
    board = as_board(board)
    return (ShortestPath(board, x, 0, engine="listing") for x in listing.all_paths(geometry, *ends))


def count_shortest_paths(board: BoardLike, start: SquareLike, goal: SquareLike) -> int:
    """How many shortest paths there are, exactly, without listing them.

    It takes time in proportion to the number of squares that lie on any of them.

    >>> count_shortest_paths(8, "a1", "h8")
    108
    """
    geometry = geometry_of(board)
    ends = geometry.free_square(start, "start"), geometry.free_square(goal, "goal")
    return listing.count_paths(geometry, *ends)
