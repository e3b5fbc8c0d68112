"""The engines for a general board: one that wraps, or whose piece has several leaps."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import filled, squares_of
from .._core.geometry import Geometry
from .._core.pieces import span_of
from .._core.stopping import Watch
from .._kernels.paths.general import Search
from .._kernels.study import textbook
from ..errors import MAX_GENERAL, BoardTooLargeError
from .costs import CostQuery
from .ends import Ends
from .query import NO_PATH, Found, Query, Strategy

_ANY_NUMBER = 2**62


def _cols(geometry: Geometry) -> int:
    """Every search asks, so it is here that a board is refused."""
    shape = geometry.layout[0]
    if prod(shape) > MAX_GENERAL:
        raise BoardTooLargeError(
            f"a search of a board that wraps or has several leaps takes up to {MAX_GENERAL:,} "
            f"squares, which is the limit, and this one has {prod(shape):,}"
        )
    return shape[1]


def _search(query: Query, goals: Ends | None) -> Search:
    _cols(geometry := query.geometry)
    return Search(geometry.layout, geometry.mask, query.starts, goals, query.watch)


def _found(query: Query, explored: NDArray[Any] | None, path: NDArray[np.int64]) -> Found:
    cols = _cols(query.geometry)
    if query.traces and explored is not None:
        query.explored = squares_of(explored, cols)
    return squares_of(path, cols) if len(path) else NO_PATH


def suits_astar(query: Query) -> bool:
    is_one_pair = type(query.starts) is type(query.goals) is tuple
    return is_one_pair and query.strategy is not Strategy.BREADTH_FIRST


def by_astar(query: Query) -> Found:
    geometry, start, goal = query.geometry, query.starts, query.goals
    assert isinstance(start, tuple) and isinstance(goal, tuple)
    _cols(geometry)
    name = "euclidean" if query.strategy is Strategy.EUCLIDEAN else "reach"
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    board = geometry.layout, mask, False, span_of(geometry.piece)
    explored, back = textbook.search(
        *board, start, goal, textbook.HEURISTICS[name], None, 1, query.watch
    )
    query.expanded = len(explored) - bool(len(back))  # it lists the goal too
    return _found(query, explored[: query.expanded], back[::-1])


def by_spreading(query: Query) -> Found:
    search = _search(query, query.goals)
    explored = search.spread(_ANY_NUMBER)
    query.expanded = search.expanded
    return _found(query, explored, search.path())


def distance_map(query: Query) -> NDArray[np.int32]:
    """Every move can be reversed, so `query.backward` changes nothing."""
    search = _search(query, None)
    distances = filled(query.geometry.layout[0], -1, query.watch)
    search.fill_map(distances.reshape(-1))
    return distances


def within(geometry: Geometry, starts: Ends, moves: int, watch: Watch) -> NDArray[np.int64]:
    search = _search(Query(geometry, starts, starts, watch=watch), None)
    return squares_of(search.spread(min(moves, _ANY_NUMBER)), _cols(geometry))


def cheapest_path(query: CostQuery) -> Found:
    search = _search(query, query.goals)
    search.cheapest(query.searches.costs.reshape(-1), query.survey.typical, None)
    query.expanded = search.expanded
    return _found(query, None, search.path())


def cost_map(query: CostQuery) -> NDArray[np.float64]:
    search, costs = _search(query, None), query.searches.costs.reshape(-1)
    totals = filled(costs.shape, np.inf, query.watch, np.float64)
    search.cheapest(costs, query.survey.typical, totals)
    return totals
