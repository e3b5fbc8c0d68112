"""Searches on a terrain: which kernel its costs allow, and the threads' workspaces."""

import os
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Geometry
from .._core.links import links_of
from .._core.pieces import KNIGHT, eight_moves
from .._kernels.paths import cells
from .._kernels.paths import costs as kernel
from .._kernels.paths.buckets import MOST_COST as MOST_SMALL_COST
from .._kernels.paths.buckets import BucketSearcher
from .ends import Ends
from .query import UNDECIDED, Found, Query

MOST_COST = 1e290  # so that no total overflows
BY_AVX2 = cells.HAS_AVX2 and os.environ.get("KNIGHTFAST_PORTABLE") != "1"
_LEAST_SIDE = 24  # of a board that fills enough of a cell
_MOST_CROSSING = 200_000  # a typical cost times the longer side, past which 16 bits seldom do
_Searcher = BucketSearcher | kernel.CostSearcher


class Survey(NamedTuple):
    links: NDArray[np.uint8]  # for each square, a bit for each move that can be made from it
    least: float
    typical: float
    whole: bool  # whether every cost is
    small: NDArray[np.uint8] | None  # the costs, if they suit the buckets


class CostSearches:
    """What the searches keep for one terrain. Each query borrows a workspace from a pool."""

    def __init__(self, geometry: Geometry, costs: NDArray[np.float64]) -> None:
        self.geometry, self.costs = geometry, costs
        self.pools: tuple[list[_Searcher], list[_Searcher]] = [], []  # the calendar, the buckets
        self.cells_gave_up = False  # they would most likely do so again

    @cached_property
    def survey(self) -> Survey:
        costs = self.costs.reshape(-1)
        small = np.empty(costs.size, np.uint8)
        least, most, whole = kernel.survey(costs, small)
        sample = np.sort(costs[:: 1 + costs.size // 1000 | 1])
        typical = sample[: np.searchsorted(sample, np.inf)][: 9 * len(sample) // 10 + 1].sum()
        fits = whole and most <= MOST_SMALL_COST
        links = np.empty(0, np.uint8) if self.geometry.piece.general else links_of(self.geometry)
        return Survey(links, least, typical / len(sample), whole, small if fits else None)

    @cached_property
    def tolls(self) -> NDArray[np.uint16]:
        assert self.survey.small is not None
        return cells.lay_out(self.survey.small, self.survey.links, *self.costs.shape)

    def new_searcher(self, by_buckets: bool) -> _Searcher:
        links, least, typical, whole, small = self.survey
        shape, piece = (len(self.costs), self.costs.shape[1]), self.geometry.piece
        moves = eight_moves(piece, shape)
        layout = shape[1], piece[:2] if any(moves[0]) else (1, 1), moves
        if by_buckets and small is not None:
            return BucketSearcher(links, small, *layout, int(least))
        return kernel.CostSearcher(links, self.costs.reshape(-1), *layout, least, typical, whole)

    def cost_of(self, squares: NDArray[np.int64]) -> float:
        """Summed in order, as the searches do."""
        total = 0.0
        for (span,) in parts((len(squares) - 1,)):
            landings = self.costs[squares[1:][span, 0], squares[1:][span, 1]]
            landings[:1] += total
            total = landings.cumsum().item(-1) if len(landings) else total
        return total


class CostQuery(Query):
    __slots__ = ("searches", "survey")

    def __init__(self, searches: CostSearches, starts: Ends, goals: Ends) -> None:
        super().__init__(searches.geometry, starts, goals)
        self.searches, self.survey = searches, searches.survey


def _find(query: CostQuery, buckets: bool) -> Found:
    pool = query.searches.pools[buckets]
    try:
        searcher = pool.pop()
    except IndexError:
        searcher = query.searches.new_searcher(buckets)
    found, query.expanded = searcher.find(query.starts, query.goals), searcher.expanded
    pool.append(searcher)  # only after a query that ends normally
    return found


def by_buckets(query: CostQuery) -> Found | None:
    """None if the path outgrows a label."""
    found = _find(query, buckets=True)
    return None if isinstance(found, int) and found == UNDECIDED else found


def by_calendar(query: CostQuery) -> Found:
    return _find(query, buckets=False)


def suits_cells(query: CostQuery) -> bool:
    searches, survey = query.searches, query.survey
    narrow, wide = sorted(searches.costs.shape)
    is_quick = narrow >= _LEAST_SIDE and survey.typical * wide <= _MOST_CROSSING
    is_able = BY_AVX2 and survey.small is not None and query.geometry.piece == KNIGHT
    return is_able and is_quick and not searches.cells_gave_up


def map_by_cells(query: CostQuery) -> NDArray[np.float64] | None:
    searches = query.searches
    found = cells.Cells(searches.tolls).cost_map(query.starts, searches.costs.shape[1])
    searches.cells_gave_up = found is None
    return found


def map_by_buckets(query: CostQuery) -> NDArray[np.float64] | None:
    return query.searches.new_searcher(True).into_map(query.starts)


def map_by_calendar(query: CostQuery) -> NDArray[np.float64] | None:
    return query.searches.new_searcher(False).into_map(query.starts)
