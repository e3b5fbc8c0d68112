"""Dijkstra's search, and A*, with a calendar queue: for any costs, on any board."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Flat, Leaps
from ..._core.pieces import span_of
from ..._kernels.paths.calendar import CostSearcher
from ..costs import CostQuery, Costs
from ..pool import Pool
from ..query import Answer
from ..regions import check_searchable


def searchers(geometry: Leaps, costs: Costs) -> Pool[CostSearcher]:
    check_searchable(geometry)
    span = span_of(geometry.piece)[:2] if geometry.moves else (1, 1)  # with none, any will do
    board = geometry.layout, geometry.piece.lame, isinstance(geometry, Flat), span
    return Pool(partial(CostSearcher, *board, costs.grid.reshape(-1), *costs.survey[:3]))


def find(query: CostQuery[Leaps]) -> Answer:
    pool = query.costs.derived(searchers, query.geometry)
    searcher = pool.borrow()
    answer = Answer(searcher.find(query.starts, query.goals), searcher.expanded)
    pool.give_back(searcher)
    return answer


def fill_map(query: CostQuery[Leaps]) -> NDArray[np.float64]:
    return query.costs.derived(searchers, query.geometry).new().into_map(query.starts)
