"""Breadth-first search, on any board that is stored."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import squares_of
from ..._core.geometry import Leaps
from ..._kernels.paths.bfs import Spreader
from ..ends import Ends
from ..pool import Pool
from ..query import Answer, MapQuery, Query
from ..regions import check_searchable


def _spreaders(geometry: Leaps) -> Pool[Spreader]:
    check_searchable(geometry)
    return Pool(partial(Spreader, geometry.layout, geometry.mask, geometry.piece.lame))


def find(query: Query[Leaps]) -> Answer:
    pool = query.geometry.derived(_spreaders)
    spreader, explored = pool.borrow(), None
    found = spreader.find(query.starts, query.goals)
    if query.traces:
        explored = squares_of(spreader.explored(), query.geometry.layout[0][1])
    answer = Answer(found, spreader.expanded, explored)
    pool.give_back(spreader)
    return answer


def fill_map(query: MapQuery[Leaps]) -> NDArray[np.int32]:
    return query.geometry.derived(_spreaders).new().into_map(query.starts, query.backward)


def within(geometry: Leaps, starts: Ends, moves: int) -> NDArray[np.int64]:
    """The squares at most so many moves from the starts, nearest first."""
    pool = geometry.derived(_spreaders)
    spreader = pool.borrow()
    squares = squares_of(spreader.reach(starts, min(moves, 2**62)), geometry.layout[0][1])
    pool.give_back(spreader)
    return squares
